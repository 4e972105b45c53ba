"""Runs one harness process in a group of its own, and leaves nothing of it behind."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

import psutil

from agora import config
from agora_cli.harnesses import programs
from agora_cli.harnesses.turns import Invocation
from agora_cli.reception import stopping

GRACE_SECONDS = 5
_WATCH_SECONDS = 1.0
CANNOT_START = 127


def run(
    invocation: Invocation,
    workspace: Path,
    seconds: float,
    streams: tuple[IO[bytes], IO[bytes]],
    meanwhile: Callable[[], None],
) -> int | None:
    """The exit code, or None after a time-out. Output goes to files, which cannot fill up."""
    for path, text in invocation.files.items():
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.unlink(missing_ok=True) if text is None else config.write_private(path, text)
    env = programs.clean_environment() | {"PWD": str(workspace), **invocation.env}
    turn: _Turn | None = None
    try:
        with stopping.deferred():
            try:
                turn = _Turn(invocation.argv, workspace, env, streams)
            except OSError as error:
                os.write(streams[1].fileno(), f"Cannot start the harness: {error}".encode())
                return CANNOT_START
        return turn.wait(seconds, meanwhile)
    finally:
        with stopping.deferred():
            if turn:
                turn.end()


class _Turn:
    def __init__(
        self, argv: list[str], folder: Path, env: dict[str, str], out: tuple[IO[bytes], IO[bytes]]
    ) -> None:
        self._child = subprocess.Popen(
            argv,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=out[0],
            stderr=out[1],
            start_new_session=True,
        )
        self._descendants: set[psutil.Process] = set()

    def wait(self, seconds: float, meanwhile: Callable[[], None]) -> int | None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return self._child.wait(min(left, _WATCH_SECONDS))
            self._note_descendants()
            meanwhile()
        return None

    def end(self) -> None:
        self._note_descendants()
        for number in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, number)
            for process in self._descendants:
                with contextlib.suppress(psutil.Error):
                    process.send_signal(number)  # psutil refuses a pid that has been reused
            deadline = time.monotonic() + GRACE_SECONDS
            while self._any_alive() and time.monotonic() < deadline:
                time.sleep(0.02)

    def _note_descendants(self) -> None:
        """Harnesses put tool commands into groups of their own, which a crash would orphan."""
        self._descendants = set(filter(_is_alive, self._descendants))
        if self._child.returncode is None:
            with contextlib.suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._child.pid).children(recursive=True))

    def _any_alive(self) -> bool:
        return self._child.poll() is None or any(map(_is_alive, self._descendants))


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
