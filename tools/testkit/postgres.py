"""A PostgreSQL server of the tests' own, and databases on it.

With AGORA_TEST_POSTGRES set to a scratch server's URL, the tests' hubs are on that server.
`python -m testkit.postgres COMMAND` starts one, and runs the command with that variable. In it,
`{agora}` stands for an `agora` that takes a new database there in the place of any file.
"""

import argparse
import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from agora_server.core.postgres_address import Address
from testkit.ports import free_port

VARIABLE = "AGORA_TEST_POSTGRES"
PASSWORD = "made-up-for-tests"


def programs():
    """The folder of `initdb`: on the PATH, as conda-forge has it, or else where Debian has it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda it: float(it.parent.name))


class Server:
    """On a free loopback port, with its data in a scratch folder. Use it in a `with`."""

    def __init__(self, *, durable=True, folder=None):
        """A `folder` is kept, and used again."""
        self._folder, self._durable = folder, durable
        # It refuses to run as root.
        self._user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            folder = self._folder or stack.enter_context(tempfile.TemporaryDirectory(prefix="pg-"))
            self.data = Path(folder, "data")
            if not self.data.exists():
                self._create()
            self.port = free_port()
            self.url = f"postgresql://agora:{PASSWORD}@127.0.0.1:{self.port}/postgres"
            self.start()
            stack.callback(self.stop)
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_):
        self._close()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "-l", self.data.parent / "log", "-o", options)

    def stop(self, mode="fast"):
        """`immediate` is a crash: the next start has to replay the write-ahead log."""
        if (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def _create(self):
        self.data.parent.mkdir(parents=True, exist_ok=True)
        (password := self.data.parent / "password").write_text(PASSWORD)
        if self._user:
            for path in self.data.parent, password:
                shutil.chown(path, "nobody")
        # A locale in which texts do not sort by their bytes, as on most servers.
        locale = ("--locale=C", "--locale-provider=icu", "--icu-locale=en")
        user = ("-U", "agora", "--auth=scram-sha-256", f"--pwfile={password}")
        self._run("initdb", "--no-sync", "-E", "UTF8", *locale, *user)

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.data, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd="/", **self._user)
        assert done.returncode == 0, done.stdout + done.stderr


def run(url, sql):
    """Returns the rows, if there are any."""
    import psycopg

    with psycopg.connect(str(url), autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


class Databases:
    """Empty ones on a server."""

    def __init__(self, server_url):
        self._server_url, self._names, self._by_home = server_url, [], {}

    def new(self):
        self._names.append(name := f"test_{secrets.token_hex(6)}")
        run(self._server_url, f"CREATE DATABASE {name}")
        return Address(f"{self._server_url.rpartition('/')[0]}/{name}")

    def of_home(self, home):
        """It begins with what the home's file holds, if it has one."""
        from agora_server.offline.on_postgres import move_to_server

        if home not in self._by_home:
            self._by_home[home] = self.new()
            if (home / "agora.db").exists():
                move_to_server(home / "agora.db", self._by_home[home], lambda _: None)
        return self._by_home[home]

    def drop_unused(self):
        if self._names:
            used = run(self._server_url, "SELECT datname FROM pg_stat_activity")
            for name in set(self._names) - {name for (name,) in used}:
                run(self._server_url, f"DROP DATABASE {name} WITH (FORCE)")
                self._names.remove(name)


in_use = Databases(os.environ[VARIABLE]) if os.environ.get(VARIABLE) else None
"""The `Databases` that hubs are put on, unless they are to be on SQLite."""

_AGORA = """#!/bin/sh
"{psql}" -qc "CREATE DATABASE hub_$$" "{url}"
for word; do
    shift
    case $word in *.db) word="{server}/hub_$$" ;; esac
    set -- "$@" "$word"
done
exec "{agora}" "$@"
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", help="a folder for a server that syncs, and is used again")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    with (
        Server(durable=bool(options.keep), folder=options.keep) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        places = {"psql": programs() / "psql", "agora": Path(sys.executable).with_name("agora")}
        script = _AGORA.format(url=server.url, server=server.url.rpartition("/")[0], **places)
        (agora := Path(folder, "agora")).write_text(script)
        agora.chmod(0o700)
        command = [word.replace("{agora}", str(agora)) for word in options.command]
        return subprocess.run(command, env=os.environ | {VARIABLE: server.url}).returncode


if __name__ == "__main__":
    sys.exit(main())
