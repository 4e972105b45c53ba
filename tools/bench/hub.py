"""A hub process of any implementation, in a scratch home and on a free loopback port."""

import asyncio
import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from time import perf_counter

import aiohttp
import psutil

from bench.client import Client, WrongAnswer, require

AGORA = str(Path(sys.executable).with_name("agora"))
PATIENCE_SECONDS = 300


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Hub(Client):
    process: psutil.Popen
    database_url: str | None = None
    """In the place of the file."""

    def __init__(self, session: aiohttp.ClientSession, program: str, home: Path) -> None:
        super().__init__(session, secrets.token_hex(24))
        self.program, self.home, self.database = program, home, home / "agora.db"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._env = {"PATH": os.defpath, "HOME": str(home), "AGORA_HOME": str(home)}
        self._env |= {"AGORA_URL": self.url}

    async def start(self, *more_flags: object) -> float:
        """Returns the seconds until it answered."""
        flags: tuple[object, ...]
        database = self.database_url or self.database
        flags = ("--port", self.port, "--db", database, "--rate-per-minute", 10**8)
        flags += more_flags
        log, began = self.home / "hub.log", perf_counter()
        self.process = self.launch("up", *flags, output=log, AGORA_ADMIN_KEY=self.admin.key)
        while self.process.poll() is None and perf_counter() - began < PATIENCE_SECONDS:
            with contextlib.suppress(aiohttp.ClientError):
                self.version = (await self.call(self.admin, "GET", "/healthz"))["version"]
                return perf_counter() - began
            await asyncio.sleep(0.005)
        raise WrongAnswer(f"The hub did not start: {log.read_text()[-400:]}")

    async def restart(self) -> float:
        self.process.terminate()
        await asyncio.to_thread(self.process.wait)
        return await self.start()

    def launch(self, *arguments: object, output: Path, **env: str) -> psutil.Popen:
        with output.open("wb") as file:
            return psutil.Popen(
                [self.program, *map(str, arguments)],
                env=self._env | env,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )

    @contextlib.asynccontextmanager
    async def command(self, *arguments: object, prints: str) -> AsyncIterator[psutil.Popen]:
        """Run the hub's own command line, and on leaving wait for it to succeed."""
        output = self.home / "command.log"
        process = self.launch(*arguments, output=output)
        try:
            yield process
            await asyncio.to_thread(process.communicate)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        said = output.read_text()
        require(process.returncode == 0 and prints in said, f"{arguments[0]}: {said[-400:]}")

    async def settle(self) -> float:
        """Wait up to five seconds for deferred work to end. Returns the CPU seconds so far."""
        spent = sum(self.process.cpu_times()[:4])
        for _ in range(20):
            await asyncio.sleep(0.25)
            before, spent = spent, sum(self.process.cpu_times()[:4])
            if spent == before:
                break
        return spent


@contextlib.asynccontextmanager
async def scratch_hub(program: str, database: Path | None = None) -> AsyncIterator[Hub]:
    """Not yet started. It gets a copy of the database, if one is given."""
    # Idle connections are dropped before a server would, so that none closes under a request.
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    timeout = aiohttp.ClientTimeout(total=PATIENCE_SECONDS)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
        with tempfile.TemporaryDirectory(prefix="agora-bench-") as home:
            hub = Hub(session, program, Path(home))
            if database:
                shutil.copy(database, hub.database)
                with hub.database.open("rb") as copy:
                    os.fsync(copy.fileno())  # or the hub's first commits would wait for it
            try:
                yield hub
            finally:
                if hasattr(hub, "process") and hub.process.poll() is None:
                    hub.process.kill()
                    hub.process.wait()
