"""Runs one turn: resumes its session, starts the harness, reads what it printed, and reports."""

import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from agora.errors import Error
from agora_cli.core.failures import Failure
from agora_cli.core.seat_hub import SeatHub
from agora_cli.driving import process, prompts, verdicts
from agora_cli.driving.bill import Bill
from agora_cli.driving.brake import Brake
from agora_cli.driving.commits import Committer
from agora_cli.driving.footprint import Footprint
from agora_cli.driving.journal import Journal
from agora_cli.driving.process import Halted
from agora_cli.driving.session import Session
from agora_cli.driving.verdicts import Fault, Then
from agora_cli.harnesses.harness import Harness
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.harnesses.turns import Options, Transcript, Turn
from agora_cli.reception import state_files
from agora_cli.reception.listener import Every
from agora_cli.reception.stdout_lines import identifier
from agora_cli.reception.stopping import Stopped
from agora_generated.models.usage import RecordTurn, TurnOutcome

STILL_RUNNING_SECONDS = 600
_STDERR_BYTES = 65536


@dataclass(frozen=True)
class Job:
    kind: str
    instruction: str
    session: Session
    seconds: float
    must_call: str | None = None
    verify: Callable[[Transcript], Fault | None] = lambda _: None
    """Asks the hub whether the turn did what it was told."""
    task_id: str | None = None
    """The hub's task that the turn is about."""
    channel: str | None = None
    cause: str = "work"


AroundTurn = Callable[[Job, Callable[[], None]], contextlib.AbstractContextManager[Job]]
"""Readies the workspace, gives the job, and commits it. While it waits, it calls the function."""


def as_it_is(job: Job, _: Callable[[], None]) -> contextlib.AbstractContextManager[Job]:
    return contextlib.nullcontext(job)


class _Ran(NamedTuple):
    code: int | None
    stderr: str
    transcript: Transcript
    cut_by: Halted | Stopped | None


@dataclass(frozen=True)
class Outcome:
    fault: Fault | None
    transcript: Transcript
    changed_files: bool = False
    task_id: str | None = None


@dataclass(frozen=True)
class Runner:
    seat: LocalSeat
    harness: Harness
    options: Options
    journal: Journal
    chores: list[Every] = field(default_factory=list)
    committer: Committer | None = None
    footprint: Footprint | None = None
    around_turn: AroundTurn = as_it_is
    bill: Bill | None = None
    brake: Brake | None = None

    @property
    def commits(self) -> bool:
        return bool(self.committer) or self.around_turn is not as_it_is

    def run(self, job: Job) -> Outcome:
        with self.around_turn(job, self._do_chores) as prepared:
            return self._run(prepared)

    def _run(self, job: Job) -> Outcome:
        resumed = job.session.id
        turn = self._turn(job, resumed)
        about = {"harness": self.harness.name, "kind": job.kind}
        self.journal.log("turn_start", **about, session=resumed, model=self.options.model)
        self.journal.say("turn-start", **about)
        entry = self.bill.open(self._record(job)) if self.bill else None
        before, started = self._files_now(), time.monotonic()
        with self.committer.watching(job.kind) if self.committer else contextlib.nullcontext():
            ran = self._spawn(turn, job)
        seconds, seen = round(time.monotonic() - started, 1), ran.transcript
        if not self.harness.names_sessions:
            seen.session = turn.conversation
        fault = self._judge(job, ran)
        outcome = Outcome(fault, seen, self._files_now() != before, job.task_id)
        if self.bill and entry:
            spent, ending = job.session.spent_in(seen, resumed), _ending(ran, fault)
            self.bill.close(entry, ending, seen, spent, changed_files=outcome.changed_files)
        if isinstance(ran.cut_by, Stopped):
            raise ran.cut_by
        if fault and fault.then is Then.RETRY_IN_NEW_SESSION:
            job.session.drop()
        elif not fault or fault.then is Then.REPORT:
            job.session.note_told(turn.instructions)
            job.session.note_turn(seen.session or resumed)
        self._report(job.kind, outcome, ran.code, seconds)
        return outcome

    def _record(self, job: Job) -> RecordTurn:
        return RecordTurn(
            cause=job.cause,
            channel=job.channel,
            task=job.task_id,
            harness=self.harness.name,
            model=self.options.model,
            started_at=time.time(),
            seconds=0,
            outcome=TurnOutcome.stopped,
        )

    def _do_chores(self) -> None:
        for chore in self.chores:
            chore.run_if_due()

    def mission(self) -> str:
        """The hub's word, or while it cannot be asked, the last that it gave."""
        file = self.seat.file("drive", "mission")
        with (
            contextlib.suppress(Error, Failure),
            contextlib.closing(SeatHub.of_home(self.seat.url, self.seat.id)) as hub,
        ):
            state_files.write_text(file, hub.whoami().mission)
        return state_files.read_text(file)

    def _files_now(self) -> str:
        return self.footprint.take() if self.footprint else ""

    def _turn(self, job: Job, resumed: str | None) -> Turn:
        session = job.session
        text = prompts.standing(self.seat.id, self.mission(), commits=self.commits)
        # A resumed conversation may keep the system prompt that it began with.
        is_told = session.was_told(text) if resumed else self.harness.takes_instructions
        prompt = prompts.framed(job.instruction, first=not resumed, news=None if is_told else text)
        return Turn(
            self.seat, self.options, prompt, job.seconds, resumed, session.files, instructions=text
        )

    def _spawn(self, turn: Turn, job: Job) -> _Ran:
        sign = Every(STILL_RUNNING_SECONDS, lambda: self.journal.say("turn-running", kind=job.kind))
        watching = (
            self.brake.watch(job.task_id) if self.brake else contextlib.nullcontext(lambda: None)
        )

        def meanwhile() -> None:
            sign.run_if_due()
            self._do_chores()
            check()

        code, cut_by = None, None
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, watching as check:
            try:
                invocation = self.harness.invocation(turn)
                workspace, read = self.seat.workspace, self.harness.read
                code = process.run(invocation, workspace, turn.seconds, (out, err), meanwhile, read)
            except (Halted, Stopped) as cut:
                cut_by = cut
            finally:
                self.journal.log_lines(_lines(out))
                if stderr := process.tail(err, _STDERR_BYTES):
                    self.journal.log("turn_stderr", text=stderr)
            return _Ran(code, stderr, self.harness.read(_lines(out)), cut_by)

    def _judge(self, job: Job, ran: _Ran) -> Fault | None:
        code, stderr, seen, cut_by = ran
        if cut_by:
            return Fault("operator", "stopped", str(cut_by), Then.RESUME)
        if fault := verdicts.of_process(code, stderr, seen):
            return fault
        fault = verdicts.of_events(seen, job.must_call) if self.harness.reports_tools else None
        return fault or job.verify(seen)

    def _report(self, kind: str, outcome: Outcome, code: int | None, seconds: float) -> None:
        journal, fault, seen = self.journal, outcome.fault, outcome.transcript
        for warning in seen.warnings:
            journal.warn("harness", warning)
        for tool in seen.refused:
            journal.warn("harness-refused-tool", f"{tool}, at level {self.options.permissions}")
        about = {"harness": self.harness.name, "kind": kind}
        why = (
            {"stage": fault.stage, "reason": fault.reason, "detail": fault.detail} if fault else {}
        )
        facts = {"rc": code, "mcp_tools": seen.succeeded, "dur_s": seconds, "session": seen.session}
        journal.log("turn_end", **about, ok=not fault, **facts, **why)
        journal.note_turn(kind, ok=not fault)
        if fault:
            journal.note_failure(**about, **why)
            journal.say("event=turn_end status=error", **about, **why, rc=code)
        else:
            tools = ",".join(map(identifier, seen.succeeded)) or "-"
            session = identifier(seen.session or "-")
            journal.say(
                "event=turn_end status=ok",
                **about,
                dur=f"{seconds}s",
                session=session,
                mcp_tools=tools,
            )


def _ending(ran: _Ran, fault: Fault | None) -> str:
    if ran.cut_by or ran.code is None:
        return "stopped" if ran.cut_by else "timeout"
    return "failed" if fault and fault.then is not Then.REPORT else "ok"


def _lines(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    return (line.decode(errors="replace") for line in file)
