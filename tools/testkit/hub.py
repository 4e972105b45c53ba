"""A real hub in a thread, on a free loopback port, with a clock that the test moves."""

import asyncio
import json
import secrets
import socket
import threading
import time
from dataclasses import dataclass

import httpx
from websockets.sync.client import connect

import agora
from agora_server.core.clock import Clock, steady_seconds
from agora_server.core.settings import DIALECTS, Settings
from agora_server.hub import Hub
from agora_server.transport.app import create_app
from agora_server.transport.server import HubServer
from testkit import postgres
from testkit.contract import checked

PATIENCE_SECONDS = 60


class Refused(Exception):
    def __init__(self, response):
        self.status, self.problem, self.headers = (
            response.status_code,
            response.json(),
            response.headers,
        )
        self.code, self.detail = self.problem["code"], self.problem["detail"]
        super().__init__(f"{response.request.method} {response.request.url.path}: {self.problem}")


class Caller:
    """Plain HTTP with one key. A call returns the JSON answer or raises `Refused`."""

    def __init__(self, hub, key, seat_id=None):
        self.hub, self.key, self.id = hub, key, seat_id

    def send(self, method, path, headers=None, **options):
        """The httpx response, whatever its status."""
        key = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        return self.hub.http.request(method, path, headers=key | (headers or {}), **options)

    def call(self, method, path, body=None, headers=None, **query):
        response = self.send(method, path, headers, json=body, params=query or None)
        if response.status_code != 200:
            raise Refused(response)
        return response.json()

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def post(self, path, /, **body):
        return self.call("POST", path, body)

    def put(self, path, /, **body):
        return self.call("PUT", path, body)

    def delete(self, path, **query):
        return self.call("DELETE", path, **query)

    def say(self, channel, body="", **fields):
        return self.post(f"/channels/{channel}/messages", body=body, **fields)

    def ack_all(self):
        heads = {row["name"]: row["last_seq"] for row in self.get("/channels") if row["member"]}
        self.post("/inbox/ack", cursors=heads)

    def socket(self, **options):
        return Socket(self.hub.url.replace("http", "ws", 1) + "/ws", self.key, **options)


class Socket:
    def __init__(self, url, key, **options):
        headers = {"Authorization": f"Bearer {key}"}
        self._opening = connect(url, additional_headers=headers, proxy=None, **options)

    def __enter__(self):
        self.raw = self._opening.__enter__()
        return self

    def __exit__(self, *_):
        self.raw.close()

    def send(self, **frame):
        self.raw.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.raw.recv(timeout=PATIENCE_SECONDS))


@dataclass
class Time:
    """How a test has moved the clock. The processes of one hub share it."""

    skipped: float = 0.0
    stepped: float = 0.0


class RunningHub:
    def __init__(self, home, dialect="agora", admin_key=None, time=None, **settings):
        self.home = home
        self.admin_key = admin_key or secrets.token_hex(16)
        defaults = {"database": home / "agora.db", "notify_dir": home, "posts_per_minute": 1e6}
        if postgres.in_use and "database" not in settings:
            defaults["database"] = postgres.in_use.of_home(home)
        self.settings = Settings(
            admin_key=self.admin_key,
            version=agora.__version__,
            dialect=DIALECTS[dialect],
            **defaults | settings,
        )
        self.faults = []
        self.port = 0
        self.time = time or Time()
        self._thread = None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False
        )
        self.admin = Caller(self, self.admin_key)
        self.anonymous = Caller(self, None)

    def now(self):
        return time.time() + self.time.skipped + self.time.stepped

    def start(self):
        """After `stop`, this serves the same database on the same port."""
        self.hub = Hub(self.settings, Clock(self.now, lambda: steady_seconds() + self.time.skipped))
        listener = socket.create_server(("127.0.0.1", self.port), backlog=1024)
        self.port = listener.getsockname()[1]
        ready = threading.Event()

        def note_loop():
            self._loop = asyncio.get_running_loop()
            ready.set()

        app = checked(create_app(self.hub), self.faults)
        self._server = HubServer(self.hub, app, listener, note_loop)
        self._thread = threading.Thread(target=self._server.run_until_stopped, daemon=True)
        self._thread.start()
        wait_until(lambda: ready.wait(0.05) or not self._thread.is_alive())
        assert ready.is_set(), "the hub did not start"

    def stop(self):
        if self._thread:
            self._server.should_exit = True
            self._thread.join(PATIENCE_SECONDS)
            self._thread = None

    def restart(self):
        self.stop()
        self.start()

    def on_loop(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE_SECONDS)

    def advance(self, seconds):
        """Let time pass, and return when the sweeps that fell due have run."""

        async def skip():
            self.time.skipped += seconds
            await self.hub.run_due_sweeps()

        self.on_loop(skip())

    def step(self, seconds):
        """Set the wall clock ahead or back while no time passes. The hub may be stopped."""
        self.time.stepped += seconds
        if self._thread:
            self.advance(0)

    def transact(self, job):
        """Run a function of a transaction in the hub's writer."""

        async def write():
            return await self.hub.database.write(job)

        return self.on_loop(write())

    def wait_for_long_poll(self, seat_id):
        wait_until(lambda: seat_id in self.hub.fanout._polls)

    def has_a_stalled_connection(self):
        connections = list(self._server.server_state.connections)
        return any(connection.transport.get_write_buffer_size() for connection in connections)

    def seat(self, seat_id, **fields):
        return Caller(self, self.admin.post("/agents", id=seat_id, **fields)["api_key"], seat_id)

    def room(self, name, owner, *members, private=False):
        owner.post("/channels", name=name, private=private)
        for member in members:
            invite = owner.post(f"/channels/{name}/invites") if private else {}
            member.post(f"/channels/{name}/join", invite_token=invite.get("invite_token"))
        return name

    def notify_lines(self, seat_id):
        file = self.settings.notify_dir / f"{seat_id}-inbox.log"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


def wait_until(condition, seconds=PATIENCE_SECONDS):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value
