"""Lands approved tasks one at a time, and brings in the user's own commits.

Git is told first and the hub second. A supervisor that was killed in between finds the task's
commits on the team's branch, and only tells the hub.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from agora.backlog import OPEN_STATES
from agora_cli.core import output
from agora_cli.driving.backlog import Backlog
from agora_cli.team import seat_tree
from agora_cli.team.branches import AUTHOR
from agora_cli.team.changes import Changes
from agora_cli.team.log import IDLE, WORKING, TeamLog
from agora_cli.team.provision import owner_hub
from agora_cli.team.seat_tree import BASE_MERGE_KEY
from agora_cli.team.site import Site
from agora_generated.calls import tasks
from agora_generated.calls.holds import get_hold
from agora_generated.models.tasks import AssignTask, LandTask, NewTask, Task, TaskState

BASE_SECONDS = 5


class _Problem(NamedTuple):
    headline: str
    detail: str


class MergeQueue:
    def __init__(self, site: Site, log: TeamLog, meanwhile: Callable[[], None]) -> None:
        self._site, self._branches, self._team = site, site.branches, site.team
        self._log, self._meanwhile = log, meanwhile
        self._hub = site.hub(site.team.queue)
        self._owner = owner_hub(site)
        self._backlog = Backlog(self._hub, time.monotonic)
        self._changes = Changes(site, self._hub)
        self._base_due, self._base_seen = 0.0, ""

    def step(self) -> bool:
        """True if a task was dealt with, so that the next need not wait."""
        finished = self._site.tasks(self._hub, TaskState.review)
        unsaved = seat_tree.open_tasks(self._site) if finished else {}
        saved = [it for it in finished if it.id not in unsaved]
        self._changes.show(saved)
        task = next((it for it in saved if it.to_land), None)
        if (task or time.monotonic() >= self._base_due) and not self._is_paused():
            self._base_due = time.monotonic() + BASE_SECONDS
            self._follow_base()
            self._pass_on_work()
            if task:
                self._land(task)
                return True
        self._log.set_state(self._team.queue, IDLE)
        return False

    def _land(self, task: Task) -> None:
        branches = self._branches
        tip = self._work_to_land(task)
        outcome = self._merge(task, tip) if tip else self._without_work(task)
        if isinstance(outcome, _Problem):
            problem = f"{outcome.headline}.\n\n{outcome.detail}"
            report = LandTask(submission=task.submission, problem=problem)
            self._owner.send(tasks.land_task(task.id, report))
            self._say(f"sent {task.id} back to {task.holder}. {outcome.headline}")
        elif outcome:
            report = LandTask(submission=task.submission, commit=outcome)
            self._owner.send(tasks.land_task(task.id, report))
            self._say(f"landed {task.id} as {outcome[:8]}: {task.title}")
            with branches.lock:
                if tip and branches.tip(branches.of_task(task.id)) == tip:
                    branches.move(branches.of_task(task.id), None, tip)

    def _work_to_land(self, task: Task) -> str | None:
        """A task that changed nothing gets a commit that says so, and is not given another's."""
        branches, tip = self._branches, seat_tree.work_of(self._site, task)
        is_outsiders = task.holder not in self._site.folder.seats()
        if (is_outsiders and task.commit) or not (tip or is_outsiders):
            return tip
        with branches.lock:
            landed, name = branches.landed(), branches.of_task(task.id)
            if tip is None or (branches.holds(landed, tip) and not branches.landing_of(tip)):
                message = seat_tree.Work.of(task).message(f"{task.id} changed no file")
                tip = branches.commit(f"{landed}^{{tree}}", [landed], message)
                if (stale := branches.tip(name)) and not branches.holds(landed, stale):
                    branches.keep(task.id, stale)
                branches.move(name, tip, stale)
                self._say(f"found that {task.id} changed no file")
        return tip

    def _merge(self, task: Task, tip: str) -> str | _Problem | None:
        """The commit as which it has landed. None if it must be looked at again."""
        branches, landed = self._branches, self._branches.landed()
        if branches.holds(landed, tip):
            return branches.landing_of(tip) or tip
        branches.require_free(branches.trunk)  # before a check is spent on it
        self._log.set_state(self._team.queue, WORKING, f"{task.id}: {task.title}")
        name = branches.of_task(task.id)
        merge = branches.merge(name if branches.tip(name) == tip else tip, branches.trunk)
        if report := branches.conflict_report(merge):
            remedy = "Resolve these, keeping what both sides meant, and finish the task again."
            return _Problem(f"It conflicts with {branches.trunk}", f"{remedy}\n\n{report}")
        summary = self._hub.send(tasks.get_task(task.id)).summary
        message = f"{task.title}\n\n{summary}\n\nAgora-Task: {task.id}"
        commit = branches.commit(merge.tree, [landed, tip], message, task.holder or AUTHOR)
        if problem := self._check(task, commit):
            return problem
        now = self._hub.send(tasks.get_task(task.id))
        if not now.to_land or now.submission != task.submission or self._is_paused():
            return None
        with branches.lock:
            if (branches.landed(), seat_tree.work_of(self._site, task)) != (landed, tip):
                return None
            branches.move(branches.trunk, commit, landed)
        return commit

    def _without_work(self, task: Task) -> _Problem:
        if task.holder in self._site.folder.seats():
            detail = (
                "Your next turn has a work tree for it. Do its work there, and finish it again."
            )
            return _Problem("It was finished without a turn of its own", detail)
        detail = f"Fetch it into {self._site.checkout.root}, and finish the task again."
        return _Problem(f"The team's repository has no commit {task.commit}", detail)

    def _check(self, task: Task, commit: str) -> _Problem | None:
        if not (command := self._team.check):
            return None
        tree = self._site.check_tree()
        tree.make(self._branches.landed(), self._meanwhile)
        tree.clear()
        tree.show(commit, None)
        self._say(f"is checking {task.id}")
        ran = tree.run(command, self._team.check_minutes * 60, self._meanwhile)
        if ran.code == 0:
            return None
        remedy = "Mend that, and finish the task again."
        headline = f"Merged with {self._branches.trunk}, the check {ran.ending}"
        return _Problem(headline, f"{remedy}\n\n$ {command}\n{ran.output}")

    def _follow_base(self) -> None:
        branches, base = self._branches, self._site.base
        tip = branches.tip(base)
        if tip is None or tip == self._base_seen:
            return
        with branches.lock:
            landed = branches.landed()
            if branches.holds(landed, tip):
                self._base_seen = tip
                return
            merge = branches.merge(branches.trunk, tip)
            if not merge.conflicts:
                message, new = f"Merge {base} into {branches.trunk}", tip
                if not branches.holds(tip, landed):
                    new = branches.commit(merge.tree, [landed, tip], message)
                branches.move(branches.trunk, new, landed)
                self._say(f"brought {branches.trunk} up to {base} at {tip[:8]}")
                return
        self._have_merged(tip, merge.conflicts)

    def _have_merged(self, tip: str, conflicts: list[str]) -> None:
        """One such task at a time. Its branch starts from the user's commit."""
        for task in self._site.tasks(self._hub, *OPEN_STATES):
            if task.created_by == self._team.queue:
                return
        title = f"Merge {self._site.base} into {self._branches.trunk}"
        body = (
            f"New commits on {self._site.base} conflict with what has landed, in "
            f"{output.count(len(conflicts), 'file')}. Your work tree will have the markers. "
            "Resolve them, keeping what both sides meant."
        )
        new = NewTask(title=title, body=body, priority=0, key=BASE_MERGE_KEY + tip)
        added = self._hub.send(tasks.add_task(self._team.channel, new))
        self._base_seen = tip
        if added.created:
            self._say(f"added {added.task.id}, as {self._site.base} conflicts with what has landed")

    def _pass_on_work(self) -> None:
        """This seat is a program, so a task or a review that it is given would wait for ever."""
        mine = self._backlog.mine()
        for task in mine.to_review:
            self._backlog.decline_review(task.id, "The merge queue reviews nothing.")
        for task in mine.takeable:
            if task.assignee == self._team.queue:
                self._hub.send(tasks.assign_task(task.id, AssignTask(assignee="")))

    def _is_paused(self) -> bool:
        is_stopped = self._hub.send(get_hold()).state == "stopped"
        return is_stopped or self._hub.whoami().hub_state.state == "paused"

    def _say(self, sentence: str) -> None:
        self._log.say(self._team.queue, sentence)
