"""Commits what a turn changed, for a seat whose sandbox keeps it out of git."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from agora.protocol.text import first_few
from agora_cli.core.failures import Failure, followed_by
from agora_cli.driving.git import Repository
from agora_cli.driving.journal import Journal
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.reception import state_files, stopping

_NAMED_PATHS = 5

_Stamps = dict[str, tuple[int, int] | None]


class Committer:
    """It never changes a file. What it cannot commit stays, and is tried after the next turn."""

    def __init__(self, seat: LocalSeat, repository: Repository, journal: Journal) -> None:
        self._seat, self._repository, self._journal = seat, repository, journal
        self._filters = repository.filters()
        self._waiting: set[str] = set()
        self._uncovered_file = seat.file("drive", "uncovered.json")

    def announce(self) -> None:
        """Refuses a repository that can take no commit, before a turn is paid for."""
        self._repository.branch()
        if earlier := set(self._stamps()):
            detail = f"A commit takes these only once a turn changes them: {_some(earlier)}."
            self._journal.warn("uncommitted", detail)

    @contextlib.contextmanager
    def watching(self, kind: str) -> Iterator[None]:
        """Also commits after a turn that failed or was stopped."""
        before, ignored = None, set[str]()
        with self._reporting():
            stamps = self._stamps()
            # An ignored file is often a secret, which a turn uncovers by editing .gitignore.
            uncovered = state_files.read_object(self._uncovered_file).keys() & stamps.keys()
            ignored = self._repository.ignored(self._seat.workspace) | uncovered
            before = stamps
        try:
            yield
        finally:
            if before is not None:
                with stopping.deferred(), self._reporting():
                    self._commit(before, ignored, kind)

    def _commit(self, before: _Stamps, ignored: set[str], kind: str) -> None:
        repository, after = self._repository, self._stamps()
        if uncovered := ignored & after.keys():
            state_files.write_object(self._uncovered_file, dict.fromkeys(uncovered))
        else:
            self._uncovered_file.unlink(missing_ok=True)
        touched = {path for path, stamp in after.items() if (path, stamp) not in before.items()}
        paths = self._waiting = touched | (self._waiting & after.keys())
        if not paths:
            return
        nested = {path for path in paths if path.endswith("/")}
        filtered = repository.filtered(paths - nested, self._filters)
        for left, why in (
            (nested, "is a repository"),
            (filtered, "needs a git filter"),
            (paths & uncovered, "git ignored before the turn"),
        ):
            if left:
                detail = f"Commit by hand what {why}: {_some(left)}."
                self._journal.warn("not-committed", detail)
        paths = self._waiting = paths - nested - filtered - uncovered
        message = f"Change {_some(paths)}\n\nAgora-Turn: {kind}\n"
        if commit := repository.commit(paths, self._seat.id, message):
            self._journal.say("event=commit status=ok", commit=commit[:12], files=len(paths))
        self._waiting = set()

    def _stamps(self) -> _Stamps:
        changed = self._repository.changes(self._seat.workspace)
        return {path: _stamp(self._repository.root / path) for path in changed}

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Failure, OSError) as error:
            detail = followed_by(str(error), "The turn's edits stay in the work tree.")
            self._journal.say("event=commit status=error", detail=detail)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.lstat()
    except OSError:
        return None
    return status.st_ctime_ns, status.st_size


def _some(paths: set[str]) -> str:
    return first_few([it if it.isprintable() else ascii(it) for it in sorted(paths)], _NAMED_PATHS)
