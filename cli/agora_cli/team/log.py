"""What a team does, in sentences: its log, and each seat's present state for `team status`."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agora.errors import Error
from agora_cli.core import output
from agora_cli.harnesses import programs
from agora_cli.team.folder import TeamFolder

TEAM = "-"
"""In place of a seat, for the supervisor's own lines."""
STARTING, IDLE, WORKING, FAILING = "starting", "idle", "working", "failing"

_ROTATE_BYTES = 5_000_000
_LINE_CHARS = 1000
_FOLLOW_SECONDS = 0.2


class State(NamedTuple):
    word: str
    detail: str
    since: float


class TeamLog:
    """A failed write never stops the team."""

    def __init__(self, folder: TeamFolder, *, echo: bool = False) -> None:
        self._folder, self._echo = folder, echo
        self._lock = threading.Lock()
        self._states: dict[str, State] = {}

    def say(self, who: str, sentence: str) -> None:
        text = output.flat(programs.without_keys(sentence))[:_LINE_CHARS]
        line, file = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {who} {text}", self._folder.log
        with self._lock:
            with contextlib.suppress(OSError):
                if file.exists() and file.stat().st_size > _ROTATE_BYTES:
                    file.replace(_older(file))
                with file.open("a", encoding="utf-8", errors="replace") as log:
                    print(line, file=log)
            with contextlib.suppress(OSError, UnicodeError):
                if self._echo:
                    show(line)

    def set_state(self, who: str, word: str, detail: str = "") -> bool:
        """True if that is news."""
        detail = programs.without_keys(detail)
        with self._lock:
            if who in self._states and self._states[who][:2] == (word, detail):
                return False
            self._states[who] = State(word, detail, time.time())
            with contextlib.suppress(OSError, Error):
                self._folder.remember("states", self._states)
        return True


def states(folder: TeamFolder) -> dict[str, State]:
    return {who: State(*state) for who, state in folder.recall("states").items()}


def read(folder: TeamFolder, seat: str | None, last: int, *, follow: bool) -> Iterator[str]:
    def is_wanted(line: str) -> bool:
        return seat is None or line.split(" ", 3)[2:3] == [seat]

    older, place = _lines(_older(folder.log), 0)[0], 0
    newer, place = _lines(folder.log, place)
    yield from deque(filter(is_wanted, older + newer), maxlen=last or None)
    while follow:
        time.sleep(_FOLLOW_SECONDS)
        newer, place = _lines(folder.log, place)
        yield from filter(is_wanted, newer)


def show(line: str) -> None:
    day, moment, who, text = [*line.split(" ", 3), "", "", ""][:4]
    output.say(output.dim(f"{day} {moment}"), "  ", output.bold(who.ljust(11)), " ", text)


def _older(file: Path) -> Path:
    return file.with_suffix(".log.1")


def _lines(file: Path, place: int) -> tuple[list[str], int]:
    """The whole lines from that byte on, and where they end."""
    try:
        with file.open("rb") as log:
            start = log.seek(place if place <= file.stat().st_size else 0)
            whole, ending, _ = log.read().rpartition(b"\n")
    except FileNotFoundError:
        return [], 0
    return whole.decode(errors="replace").splitlines(), start + len(whole + ending)
