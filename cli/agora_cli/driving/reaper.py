"""A program that runs one harness process, and ends with it everything that it started.

The turn is over when the harness exits, or when this program's stdin closes. The driver holds the
other end, so even a driver that is killed leaves no turn behind.
"""

import contextlib
import ctypes
import os
import select
import signal
import subprocess
import sys
import time

import psutil

GRACE_SECONDS = 5
HURRIED_SECONDS = 2
"""In place of the grace, if the driver writes to stdin before it closes it."""
CANNOT_START = 127
_LOOK_SECONDS = 0.05
_CENSUS_SECONDS = 1.0
_PR_SET_CHILD_SUBREAPER = 36


class _Turn:
    def __init__(self, argv: list[str]) -> None:
        self._harness = subprocess.Popen(argv, stdin=subprocess.DEVNULL, start_new_session=True)
        self._descendants: set[psutil.Process] = set()

    def wait(self) -> None:
        census_due = 0.0
        while self._harness.returncode is None and not select.select([0], [], [], _LOOK_SECONDS)[0]:
            self._reap()
            if time.monotonic() >= census_due:
                census_due = time.monotonic() + _CENSUS_SECONDS
                self._census()

    def end(self) -> int:
        """The harness's exit code, as a shell would give it."""
        is_hurried = select.select([0], [], [], 0)[0] and os.read(0, 1)
        for number in (signal.SIGTERM, signal.SIGKILL):
            alive = self._census()
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._harness.pid, number)
            for process in alive:
                with contextlib.suppress(psutil.Error):
                    process.send_signal(number)  # psutil refuses a pid that has been reused
            deadline = time.monotonic() + (HURRIED_SECONDS if is_hurried else GRACE_SECONDS)
            while self._census() and time.monotonic() < deadline:
                time.sleep(_LOOK_SECONDS)
        self._reap()
        code = -signal.SIGKILL if self._harness.returncode is None else self._harness.returncode
        return code if code >= 0 else 128 - code

    def _census(self) -> set[psutil.Process]:
        """Harnesses give tool commands groups of their own, which a signal to the group misses."""
        found = {*self._descendants, *psutil.Process().children(recursive=True)}
        self._descendants = set(filter(is_alive, found))
        return self._descendants

    def _reap(self) -> None:
        """Adopted processes too, or a turn that stops one would go on seeing it."""
        with contextlib.suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._harness.pid:
                    self._harness.returncode = os.waitstatus_to_exitcode(ended[1])


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _adopt_orphans() -> None:
    """Elsewhere than on Linux, a process that is orphaned between two censuses gets away."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def main(argv: list[str]) -> int:
    # A service manager signals every process. The driver gets it too, and closes our stdin.
    signal.signal(signal.SIGTERM, lambda *_: None)
    _adopt_orphans()
    try:
        turn = _Turn(argv)
    except OSError as error:
        print(f"Cannot start the harness: {error}", file=sys.stderr)
        return CANNOT_START
    turn.wait()
    return turn.end()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
