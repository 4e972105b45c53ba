"""agorahub's own hub as a process, for the named sessions that have it installed."""

import json
import os
import subprocess

import httpx

from testkit.hub import PATIENCE_SECONDS, Caller, RunningHub, wait_until
from testkit.ports import free_port


class PeerCaller(Caller):
    """agorahub's refusals have no code."""

    def call(self, method, path, body=None, headers=None, **query):
        response = self.send(method, path, headers, json=body, params=query or None)
        assert response.status_code == 200, f"{method} {path}: {response.text}"
        return response.json()


class PeerHub:
    """Use it in a `with`. It has the `admin`, `seat` and `room` of a `RunningHub`."""

    room = RunningHub.room

    def __init__(self, home):
        self.home, self.database = home, home / "agora.db"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False
        )
        self.start()
        self.admin_key = json.loads((self.home / "config.json").read_text())["admin_key"]
        self.admin = PeerCaller(self, self.admin_key)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def seat(self, seat_id, **fields):
        key = self.admin.post("/agents", id=seat_id, **fields)["api_key"]
        return PeerCaller(self, key, seat_id)

    def start(self):
        flags = ["--port", str(self.port), "--rate-per-minute", "1000000"]
        with (self.home.parent / "agorahub.log").open("w") as log:
            self.process = subprocess.Popen(
                [os.environ["AGORA_TEST_PEER"], "up", *flags],
                env=os.environ | {"AGORA_HOME": str(self.home)},
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers)
        except BaseException:
            self.stop()
            raise

    def stop(self):
        """Abruptly, so that its newest rows stay in the write-ahead log."""
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, (self.home.parent / "agorahub.log").read_text()
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False
