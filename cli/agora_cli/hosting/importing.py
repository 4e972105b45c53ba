"""`agora import`."""

import os
import shlex
from pathlib import Path
from urllib.parse import urlsplit

from agora import config
from agora.paths import user_path
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.options import option
from agora_cli.hosting import locating
from agora_cli.hosting.backup import DatabaseVerb, counts
from agora_cli.hosting.ports import DEFAULT_PORT
from agora_server.core.storage import UnusableDatabase
from agora_server.offline.importing import source
from agora_server.offline.importing.run import import_database


class Import(DatabaseVerb):
    """Bring an agorahub database over: seats and keys, history, debts, files and all.

    PEER_DB is its agora.db or a backup of it, and is only read. Stop agorahub first: what it
    writes afterwards is not brought. The import is all or nothing, and names what it leaves out.

    The home's config.json then names the new database, and the dialect `agorahub` unless it has
    one, so `agora up` serves the same seats with the same keys.
    """

    db = option("--db", "PATH", "The database to create (default: a new one in the home)")

    def main(self, peer_db: str) -> None:
        origin = user_path(peer_db).absolute()
        if not origin.is_file():
            raise Failure(f"There is no file {origin}. agorahub's is usually ~/.agora/agora.db.")
        saved, target = config.load_config(), self._target()
        try:
            imported = import_database(origin, target, _progress)
        except (source.CannotImport, UnusableDatabase) as error:
            raise Failure(str(error)) from None
        finally:
            output.progress("")
        dialect = saved.get("dialect") or "agorahub"
        config.update_config(db_path=str(target), dialect=dialect)
        line = f"Imported into {target}: {counts(imported.contents)}"
        remarks = [output.flat(remark) for remark in imported.remarks]
        self.report(target, imported.contents, line, *remarks, remarks=remarks)
        output.note(f"config.json now names that database, and the dialect {dialect}.")
        output.note(f"{origin} is unchanged. What agorahub writes to it from now on stays there.")
        output.note(f"Stop agorahub if it runs, then start this hub: {_up(saved, target)}")

    def _target(self) -> Path:
        home, target = config.home(), locating.locate(self.db).path
        if not self.db and source.is_agorahubs(target):
            target = home / "imported.db"
        locating.check_writable(target)
        return target


def _progress(table: str, fraction: float) -> None:
    output.progress(f"Importing {table}: {fraction:.0%}")


def _up(saved: dict[str, object], target: Path) -> str:
    """Saved keys belong to a URL, so the port must stay."""
    _, colon, port = urlsplit(str(saved.get("url") or "")).netloc.rpartition(":")
    words = ["agora", "up"]
    if colon and port.isdecimal() and int(port) != DEFAULT_PORT:
        words += ["--port", port]
    if os.environ.get("AGORA_DB"):
        words += ["--db", str(target)]
    return shlex.join(words)
