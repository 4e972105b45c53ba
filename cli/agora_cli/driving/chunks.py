"""The work lane: what a seat goes on with between messages, one chunk at a time."""

import math
from collections import Counter
from typing import NamedTuple

from agora.errors import Error
from agora_cli.core.seat_hub import SeatHub, is_dead_key
from agora_cli.driving import prompts
from agora_cli.driving.backlog import Backlog, MustRead
from agora_cli.driving.limits import Budget, Clock, Settings, Strikes
from agora_cli.driving.runner import Job, Outcome, Runner
from agora_cli.driving.session import Session
from agora_cli.driving.verdicts import Then
from agora_cli.reception import debts
from agora_cli.reception.stdout_lines import identifier
from agora_cli.reception.work import Row, WorkScan
from agora_generated.models.tasks import Task

BETWEEN_CHUNKS_SECONDS = 20
INITIATIVE_SECONDS = 900
LONG_OUTAGE_SECONDS = 1800
BARE_FINISHES = 3


class Piece(NamedTuple):
    """Something to work at: a row that the seat holds, or a task that it has to review."""

    label: str
    """It changes whenever the piece moves."""
    subject: str
    task_id: str | None = None
    channel: str | None = None
    is_review: bool = False

    @classmethod
    def of_row(cls, row: Row) -> "Piece":
        return cls(row.label, f"{row.channel}/{row.key}", row.task_id, row.channel)

    @classmethod
    def of_review(cls, task: Task) -> "Piece":
        subject = f"review/{identifier(task.id)}"
        return cls(f"{subject}@{task.submission}", subject, task.id, task.channel, is_review=True)


class Outlook(NamedTuple):
    """How long to listen before the next chunk, and why."""

    reason: str
    seconds: float
    piece: Piece | None = None


class Chunk(NamedTuple):
    job: Job
    piece: Piece | None = None
    labels_before: frozenset[str] = frozenset()


class WorkLane:
    def __init__(self, runner: Runner, hub: SeatHub, settings: Settings, clock: Clock) -> None:
        self.scan, self.backlog = WorkScan(hub), Backlog(hub, clock, settings.channel)
        self._hub, self._journal = hub, runner.journal
        self._settings, self._clock = settings, clock
        self._session = Session(runner.seat, runner.harness, "work", settings.session_rotate)
        self._budget = Budget("work-budget", settings.work_budget, clock)
        self._strikes = Strikes(clock)
        self._had_work = False
        self._last_label = ""
        self._bare_finishes: Counter[str] = Counter()
        self._initiative_due = math.inf

    def note_reception(self) -> None:
        if self._settings.initiative:
            self._initiative_due = self._clock() + INITIATIVE_SECONDS

    def note_turn(self, outcome: Outcome) -> None:
        """A task that is handed in again and again as it was is going in circles."""
        if outcome.task_id and outcome.changed_files:
            del self._bare_finishes[outcome.task_id]
        elif outcome.task_id and "finish_task" in outcome.transcript.succeeded:
            self._bare_finishes[outcome.task_id] += 1

    def may_have_work(self) -> bool:
        return self._clock() >= self._initiative_due or self._look().reason.endswith("-ready")

    def outlook(self, *, only_tasks: bool) -> Outlook:
        found = self._look(only_tasks)
        if found.reason in ("chunk-ready", "task-ready") and (
            spent := self._budget.seconds_until_free()
        ):
            return Outlook(self._budget.name, max(spent, BETWEEN_CHUNKS_SECONDS), found.piece)
        return found

    def begin(self, *, only_tasks: bool) -> Chunk | None:
        """The chunk to run now, already announced and paid for."""
        if self._budget.seconds_until_free():
            return None
        found = self._look(only_tasks)
        if found.reason == "task-ready" and not found.seconds:
            try:
                task = self.backlog.take()
            except MustRead:
                return Chunk(self._job("charter-unread", Piece("", "charter"), prompts.READ_FIRST))
            if task:
                self._journal.say("event=task status=taken", task=identifier(task.id))
                found = self._look(only_tasks)
        if (piece := found.piece) and self._bare_finishes[piece.task_id or ""] >= BARE_FINISHES:
            del self._bare_finishes[task_id := str(piece.task_id)]
            self._release(task_id, "It came back several times, and no file was changed.")
        elif piece:
            before, self._last_label = self._labels(), piece.label
            facts = {"row": piece.label, "strikes": self._strikes.count(piece.label)}
            job = self._job("continuable-work", piece, self._instruction(piece), **facts)
            return Chunk(job, piece, before)
        if self._clock() >= self._initiative_due and not self._hub.is_paused():
            self._initiative_due = math.inf
            if not (only_tasks or self._is_delegate()) and not debts.count(self._hub.owed()):
                return Chunk(
                    self._job("initiative-lane", Piece("", "initiative"), prompts.INITIATIVE)
                )
        return None

    def finish(self, chunk: Chunk, outcome: Outcome) -> None:
        """A chunk that had its chance and moved none of the seat's work is a strike."""
        piece, fault = chunk.piece, outcome.fault
        if piece is None or self._labels() != chunk.labels_before or self._hub.is_paused():
            return  # during a pause, the row could not be written
        held = None if piece.is_review else piece.task_id
        if fault and fault.then in (Then.RETRY, Then.RESUME):
            self._last_label = ""  # the hold or the back-off is pause enough
            if held and fault.lasts_seconds > LONG_OUTAGE_SECONDS:
                self._release(held, "Its harness has reached a usage limit.", failed=False)
        elif held and outcome.changed_files:
            self._strikes.forget(piece.label)
        else:
            self._strikes.add(piece.label)
            if held and self._strikes.is_out(piece.label):
                why = f" The last ended with: {fault.reason}." if fault else ""
                self._release(held, f"Several turns changed no file, and did not finish it.{why}")
            elif piece.task_id and self._strikes.is_out(piece.label):
                self.backlog.decline_review(piece.task_id, "Several turns gave no verdict.")
            elif self._strikes.is_out(piece.label):
                self._journal.say("initiative=retired", row=piece.label)

    def _release(self, task_id: str, reason: str, *, failed: bool = True) -> None:
        self.backlog.release(task_id, reason, failed=failed)
        self._journal.say("event=task status=released", task=identifier(task_id), detail=reason)

    def _labels(self) -> frozenset[str]:
        """Writing a row's value again moves its time, but not its version."""
        reviews = map(Piece.of_review, self.backlog.mine().to_review)
        return frozenset(it.label for it in (*map(Piece.of_row, self.scan.rows()), *reviews))

    def _look(self, only_tasks: bool = False) -> Outlook:
        try:
            mine, rows = self.backlog.mine(), self.scan.continuable()
            # Other seats wait for a review, and for a task.
            rows.sort(key=lambda row: row.task_id is None)
            pieces = [*map(Piece.of_review, mine.to_review), *map(Piece.of_row, rows)]
            is_paused = bool(pieces or mine.takeable) and self._hub.is_paused()
        except Error as error:
            if is_dead_key(error):
                raise
            seconds = BETWEEN_CHUNKS_SECONDS if self._had_work else math.inf
            return Outlook("work-scan-unreadable", seconds)
        self._strikes.keep_only({piece.label for piece in pieces})
        fresh = [piece for piece in pieces if not self._strikes.is_out(piece.label)]
        fresh = [piece for piece in fresh if piece.task_id or not only_tasks]
        self._had_work = bool(fresh or mine.takeable)
        if self._had_work and is_paused:
            return Outlook("hub-paused", BETWEEN_CHUNKS_SECONDS)
        if fresh:
            is_new_task = fresh[0].task_id and fresh[0].label != self._last_label
            return Outlook("chunk-ready", 0 if is_new_task else BETWEEN_CHUNKS_SECONDS, fresh[0])
        if mine.takeable:
            return Outlook("task-ready", self.backlog.seconds_until_taking())
        return Outlook("no-receipt" if pieces else "no-continuable-work", math.inf)

    def _instruction(self, piece: Piece) -> str:
        if piece.task_id:
            text = prompts.REVIEW if piece.is_review else prompts.TASK
            return text.format(task_id=identifier(piece.task_id))
        return prompts.WORK + (prompts.DELEGATE if self._is_delegate() else "")

    def _job(self, reason: str, piece: Piece, instruction: str, **facts: object) -> Job:
        seconds = self._settings.work_timeout
        self._journal.state("chunk", reason, seconds, **facts)
        self._budget.spend()
        self._session.turn_to(piece.subject)
        return Job(
            "work",
            instruction,
            self._session,
            seconds,
            task_id=piece.task_id,
            channel=piece.channel,
            cause="review" if piece.is_review else "work",
        )

    def _is_delegate(self) -> bool:
        return any(it.agent_id == self._hub.agent_id for it in self._hub.whoami().delegations)
