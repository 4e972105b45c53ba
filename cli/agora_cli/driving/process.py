"""Starts one harness process under a reaper, and waits for it."""

import contextlib
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from agora import config
from agora_cli.harnesses import programs
from agora_cli.harnesses.turns import Invocation, Transcript
from agora_cli.reception import stopping

LINGER_SECONDS = 10.0
"""A harness that has printed its result gets this long to save its conversation and exit."""

_CHORE_SECONDS = 1.0
# -P keeps a folder that the turn can write to off the import path.
_REAPER = (sys.executable, "-P", str(Path(__file__).with_name("reaper.py")))


class Halted(Exception):
    """Raised by `meanwhile`: an operator wants the turn ended now."""


class _Output:
    """Tells a harness that lingers after its result from one that is quietly at work."""

    def __init__(self, file: IO[bytes], read: Callable[[Iterable[str]], Transcript]) -> None:
        self._descriptor, self._read = file.fileno(), read
        self._size, self._look_at = 0, math.inf

    def is_complete(self) -> bool:
        size = os.fstat(self._descriptor).st_size
        if size != self._size:
            self._size, self._look_at = size, time.monotonic() + LINGER_SECONDS
        if time.monotonic() < self._look_at:
            return False
        self._look_at = math.inf
        # The harness shares this file's offset, so a seek would make it write over its own lines.
        printed = os.pread(self._descriptor, size, 0).decode(errors="replace")
        return self._read(printed.split("\n")).finished


def run(
    invocation: Invocation,
    workspace: Path,
    seconds: float,
    streams: tuple[IO[bytes], IO[bytes]],
    meanwhile: Callable[[], None],
    read: Callable[[Iterable[str]], Transcript] = lambda _: Transcript(),
) -> int | None:
    """The exit code: None after a time-out, and 0 for a harness that lingered after its result.

    Output goes to files, which cannot fill up.
    """
    output = _Output(streams[0], read)
    for path, text in invocation.files.items():
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.unlink(missing_ok=True) if text is None else config.write_private(path, text)
    reaper = subprocess.Popen(
        [*_REAPER, *invocation.argv],
        cwd=workspace,
        env=programs.clean_environment() | {"PWD": str(workspace), **invocation.env},
        stdin=subprocess.PIPE,
        stdout=streams[0],
        stderr=streams[1],
        start_new_session=True,
    )
    hurry = b""
    try:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return reaper.wait(min(left, _CHORE_SECONDS))
            if output.is_complete():
                return 0
            meanwhile()
        return None
    except Halted:
        hurry = b"!"
        raise
    finally:
        with stopping.deferred():
            reaper.communicate(hurry)  # closes its stdin, which ends the turn, and waits for that


def tail(file: IO[bytes], most_bytes: int) -> str:
    file.seek(max(file.seek(0, os.SEEK_END) - most_bytes, 0))
    return file.read().decode(errors="replace")
