"""Keeps each seat's notify file, which a listener on the hub's machine follows without a key."""

import contextlib
import logging
import os
import stat
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

from agora.protocol.notify import notify_file_name, notify_line
from agora_server.core.events import Deliver, Event, Ring, Scrub
from agora_server.live.notify_scrubbing import PASSING_FAULTS, Scrubber

log = logging.getLogger(__name__)

TOTAL_IN_ROTATIONS = 32
"""All files together may take this many times the size at which one is rotated."""
_WEIGHED_EVERY = 2
"""In the same unit, how much is written between two looks at the total."""

FILES_IN_THE_WRITER = 32
"""Up to this many are appended to at once: a third thread's turns at the GIL would cost more."""

_APPEND = os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK
_ROTATED = ".1"

_Batch = tuple[list[Event], Callable[[], object]]


class NotifyFiles:
    """One thread appends and another scrubs, so that neither holds up the writer or the other.

    A failure fails no post.
    """

    def __init__(self, folder: Path | None, rotate_bytes: int) -> None:
        self._folder = folder
        self._rotate_bytes = rotate_bytes
        self._failing: set[str] = set()
        self._until_weighing = 0
        self._waiting: deque[_Batch] = deque()
        self._scrubber = Scrubber()
        self._unscrubbed: list[str] = []
        self._renaming = threading.Lock()
        self._appending = ThreadPoolExecutor(1, "notify")
        self._appended: Future[None] | None = None
        self._scrubbing = ThreadPoolExecutor(1, "scrub")

    def publish(self, events: list[Event], done: Callable[[], object]) -> None:
        """For the writer alone. Any thread may call `done`, once the files show these events."""
        if self._folder is None:
            done()
            return
        self._waiting.append((events, done))
        is_idle = self._appended is None or self._appended.done()
        if is_idle and _are_few(events):
            taken = self._write(self._folder)
            if self._is_weighing_due:  # it looks at every file
                self._appended = self._appending.submit(self._finish, self._folder, taken)
            else:
                self._finish(self._folder, taken)
        else:
            self._appended = self._appending.submit(self._write_and_finish, self._folder)

    def retry(self) -> None:
        """Finishes the scrubs that a passing fault broke off."""
        if self._folder and self._unscrubbed:
            self._scrubbing.submit(self._scrub, self._folder, [], lambda: None)

    def close(self) -> None:
        """Finishes what is queued first."""
        self._appending.shutdown()
        self._scrubbing.shutdown()

    @property
    def _is_weighing_due(self) -> bool:
        return bool(self._rotate_bytes) and self._until_weighing <= 0

    def _write_and_finish(self, folder: Path) -> None:
        self._finish(folder, self._write(folder))

    def _write(self, folder: Path) -> list[_Batch]:
        """Takes all that waits, since it is opening a file that costs, not a line more in it."""
        taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            self._flush(folder, _lines_of([event for events, _ in taken for event in events]))
        except Exception:
            log.exception("Could not write the notify files")
        return taken

    def _finish(self, folder: Path, taken: list[_Batch]) -> None:
        if self._is_weighing_due:
            self._until_weighing = _WEIGHED_EVERY * self._rotate_bytes
            try:
                self._trim(folder)
            except Exception:
                log.exception("Could not trim the notify files")
        for events, done in taken:
            if retracted := [it for e in events if isinstance(e, Scrub) for it in e.message_ids]:
                self._scrubbing.submit(self._scrub, folder, retracted, done)
            else:
                done()

    def _scrub(self, folder: Path, message_ids: list[str], done: Callable[[], object]) -> None:
        message_ids, self._unscrubbed = message_ids + self._unscrubbed, []
        try:
            with self._renaming:
                found = folder.glob(notify_file_name("*") + "*")
                names = {path.name.removesuffix(_ROTATED) for path in found}
            # In this order, a file that is rotated meanwhile is not missed.
            paths = (folder / (name + ending) for name in names for ending in ("", _ROTATED))
            self._scrubber.scrub(paths, message_ids)
        except Exception as error:
            log.exception("Could not remove retracted words from the notify files")
            if getattr(error, "errno", None) in PASSING_FAULTS:
                self._unscrubbed += message_ids
        done()

    def _flush(self, folder: Path, lines: dict[str, list[str]]) -> None:
        while lines:
            seat, pending = lines.popitem()
            try:
                self._append(folder, notify_file_name(seat), "".join(pending).encode())
            except OSError as error:
                if seat not in self._failing:
                    log.warning("Cannot write the notify file of %s: %s", seat, error)
                self._failing.add(seat)
            else:
                if seat in self._failing:
                    log.warning("The notify file of %s is being written again", seat)
                    self._failing.remove(seat)

    def _append(self, folder: Path, name: str, text: bytes) -> None:
        path = f"{folder}/{name}"
        try:
            descriptor = os.open(path, _APPEND, 0o600)
        except FileNotFoundError:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(path, _APPEND, 0o600)
        try:
            status = os.fstat(descriptor)
            if stat.S_IMODE(status.st_mode) != 0o600:
                os.fchmod(descriptor, 0o600)
            if 0 < self._rotate_bytes < status.st_size:
                self._rotate(path)
                self._append(folder, name, text)
            elif os.write(descriptor, text) < len(text):
                os.ftruncate(descriptor, status.st_size)  # readers need whole lines
                raise OSError("the disk is full")
            else:
                self._until_weighing -= len(text)
        finally:
            os.close(descriptor)

    def _rotate(self, path: str) -> None:
        with self._renaming:
            Path(path).replace(path + _ROTATED)

    def _trim(self, folder: Path) -> None:
        """Live files get half of the total, and rotated ones the other, so no line goes at once."""
        half = (TOTAL_IN_ROTATIONS - _WEIGHED_EVERY) * self._rotate_bytes // 2
        live = _statuses(folder, "")
        for path in _beyond(half, live, keep_first=lambda it: it.st_size):
            self._rotate(str(path))
            self._append(folder, path.name, b"")  # a listener starts only on a file that is there
        rotated = _statuses(folder, _ROTATED)
        # A rename sets ctime, so those that were just rotated stay.
        for path in _beyond(half, rotated, keep_first=lambda it: -it.st_ctime_ns):
            path.unlink(missing_ok=True)


def _are_few(events: list[Event]) -> bool:
    seats: set[str] = set()
    for event in events:
        if isinstance(event, Deliver):
            seats.update(event.seats)
            if len(seats) > FILES_IN_THE_WRITER:
                return False
    return True


def _lines_of(events: list[Event]) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = defaultdict(list)
    for event in events:
        match event:
            case Deliver(envelope, seats):
                line, sender = notify_line(envelope), envelope.sender
                for seat in seats:
                    if seat != sender:
                        lines[seat].append(line)
            case Ring(seat, envelope):
                lines[seat].append(notify_line(envelope))
    return lines


def _statuses(folder: Path, ending: str) -> dict[Path, os.stat_result]:
    found = {}
    for path in folder.glob(notify_file_name("*") + ending):
        with contextlib.suppress(FileNotFoundError):
            found[path] = path.lstat()
    return {path: status for path, status in found.items() if stat.S_ISREG(status.st_mode)}


def _beyond(
    room: int, files: dict[Path, os.stat_result], keep_first: Callable[[os.stat_result], int]
) -> list[Path]:
    """The files for which there is no room left."""
    ranked = sorted(files, key=lambda path: keep_first(files[path]))
    totals = accumulate(files[path].st_size for path in ranked)
    return [path for path, total in zip(ranked, totals, strict=True) if total > room]
