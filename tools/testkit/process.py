"""A hub that is a real `agora up` process."""

import json
import os
import re
import subprocess
from pathlib import Path

import httpx

from testkit import postgres
from testkit.cli import AGORA
from testkit.hub import PATIENCE_SECONDS, Caller, RunningHub, wait_until


class HubProcess:
    """Use it in a `with`. It has the `admin`, `seat` and `room` of a `RunningHub`."""

    seat, room = RunningHub.seat, RunningHub.room

    def __init__(self, *flags, program=AGORA, **popen):
        self.home = Path(os.environ["AGORA_HOME"])
        self.log = self.home.parent / f"hub-{id(self)}.log"
        self._command = [program, "up", "--rate-per-minute", "1000000", *map(str, flags)]
        if postgres.in_use and "--db" not in flags:
            self._command += ["--db", postgres.in_use.of_home(self.home).url]
        self._popen = popen
        self.port = 0

    def __enter__(self):
        self.start()
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False
        )
        self.admin_key = json.loads((self.home / "config.json").read_text())["admin_key"]
        self.admin, self.anonymous = Caller(self, self.admin_key), Caller(self, None)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.kill()

    def start(self):
        """A second start takes the same port."""
        command = self._command + ([] if "--port" in self._command else ["--port", str(self.port)])
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._popen)
        try:
            ready = wait_until(self._ready_line)
        except BaseException:
            self.kill()
            raise
        self.url, self.port = ready[1], int(ready[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _ready_line(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"ready at (http://\S+:(\d+)) ", self.log.read_text())
