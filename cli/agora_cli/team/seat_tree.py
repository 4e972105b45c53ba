"""Moves work between a seat's tree and the branches: out before a turn, and back after it.

A file says which task a tree is open on, so a supervisor that was killed commits that turn's edits
when it is back. Until then the task is neither reviewed nor landed.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from agora_cli.team.site import Site
from agora_generated.models.tasks import Task

BASE_MERGE_KEY = "agora-merge:"
"""With a commit, the key of a task that merges the user's own branch."""
_TRAILER = "Agora-Work"


@dataclass(frozen=True)
class Work:
    """A task, as git knows it."""

    id: str
    title: str
    mark: str
    """Tells it from a task of the same id on an earlier hub."""

    @classmethod
    def of(cls, task: Task) -> "Work":
        return cls(task.id, task.title, f"{task.id} {task.created_at:.0f}")

    def message(self, subject: str) -> str:
        return f"{subject}\n\n{_TRAILER}: {self.mark}"


class Saved(NamedTuple):
    branch: str | None = None
    files: int = 0
    is_stray: bool = False
    """They belong to no task, and will not land."""
    set_aside: Path | None = None
    """Holds what git cannot store from here."""


def open_tasks(site: Site) -> dict[str, str]:
    """The seat whose tree holds uncommitted work, for each task that has one."""
    found = {seat: site.folder.recall(f"open-{seat}") for seat in site.folder.seats()}
    return {it["work"]["id"]: seat for seat, it in found.items() if it}


def work_of(site: Site, task: Task) -> str | None:
    """The commit to review and land. Somebody outside the team names theirs when they finish."""
    if task.holder not in site.folder.seats() and task.commit:
        return site.checkout.tip(task.commit)
    tip = site.branches.tip(site.branches.of_task(task.id))
    return tip if tip and _is_for(site, tip, task) else None


def _is_for(site: Site, tip: str, task: Task) -> bool:
    marks = site.branches.trailers(tip, _TRAILER)
    return not marks or Work.of(task).mark in marks


class SeatTree:
    def __init__(self, site: Site, seat: str) -> None:
        self.tree = site.tree(seat)
        self._site, self._seat, self._branches = site, seat, site.branches
        self._note = f"open-{seat}"

    def show(self, commit: str) -> None:
        self.tree.show(commit, self._branches.of_seat(self._seat))

    def open(self, task: Task) -> str:
        """Shows its branch, with what has landed merged in. Returns the conflicts, if any."""
        branches, work = self._branches, Work.of(task)
        with branches.lock:
            name, landed = branches.of_task(task.id), branches.landed()
            tip, report = self._tip(task), ""
            if branches.holds(landed, tip):
                new = landed
            else:
                merge, new = branches.merge(name, branches.trunk), tip
                report = branches.conflict_report(merge)
                if not branches.holds(tip, landed):
                    message = work.message(f"Merge {branches.trunk} into {task.id}")
                    new = branches.commit(merge.tree, [tip, landed], message)
            branches.move(name, new, tip)
            self.show(new)
            self.assign(work, new)
        return report

    def assign(self, work: Work, since: str) -> None:
        """What has changed since that commit will be saved to this task."""
        self._site.folder.remember(self._note, {"work": asdict(work), "since": since})

    def save(self, since: str | None = None) -> Saved:
        """Leaves the tree clean, and no task open. It can be repeated from wherever it ended."""
        with self._branches.lock:
            opened = self._site.folder.recall(self._note)
            work = Work(**opened["work"]) if opened else None
            saved = self._save(work, opened.get("since") or since)
            self._site.folder.forget(self._note)
        return saved

    def _tip(self, task: Task) -> str:
        branches, name = self._branches, self._branches.of_task(task.id)
        tip = branches.tip(name)
        if tip and _is_for(self._site, tip, task):
            return tip
        if tip:
            branches.keep(task.id, tip)
        start = None
        if task.created_by == self._site.team.queue and task.key:
            start = self._site.checkout.tip(task.key.removeprefix(BASE_MERGE_KEY))
        start = start or branches.landed()
        branches.move(name, start, tip)
        return start

    def _save(self, work: Work | None, since: str | None) -> Saved:
        tree, branches = self.tree, self._branches
        head = tree.git.tip() or since or branches.landed()
        since, edits = since or head, tree.edits()
        if not edits and head == since:
            return Saved()
        paths, aside = tree.committable(edits), None
        if edits - paths:
            aside = tree.set_aside(edits - paths, self._site.folder.path / "set-aside")
        on_disk = tree.git.tree_with(head, paths)
        # A turn that may run git can have committed, or gone elsewhere.
        commit = head if branches.holds(head, since) else since
        if branches.changed(commit, on_disk):
            subject = f"{work.id}: {work.title}" if work else f"Edits by {self._seat}, on no task"
            message = work.message(subject) if work else subject
            commit = branches.commit(on_disk, [commit], message, self._seat)
        saved = Saved(set_aside=aside)
        if commit != since:
            files = len(branches.changed(since, commit))
            name = work and self._advance(work, commit)
            saved = Saved(name or branches.keep(self._seat, commit), files, not name, aside)
        tree.show(commit, branches.of_seat(self._seat), also_drop=commit)
        return saved

    def _advance(self, work: Work, commit: str) -> str | None:
        """The task's branch, unless somebody else has moved it meanwhile."""
        branches, name = self._branches, self._branches.of_task(work.id)
        tip = branches.tip(name)
        if tip is None or branches.holds(commit, tip):
            branches.move(name, commit, tip)
        elif branches.changed(tip, commit):
            return None
        return name
