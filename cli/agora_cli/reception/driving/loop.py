"""The driver's loop. Each pass prints its state, then either waits or runs one turn."""

import contextlib
import math
import time
from dataclasses import dataclass
from functools import partial

from agora.errors import AgoraError, Error
from agora_cli.failures import Failure
from agora_cli.harnesses.turns import Transcript
from agora_cli.reception import debts, sentinels
from agora_cli.reception.driving import duties, prompts
from agora_cli.reception.driving.duties import BROADCAST, OBLIGATION, Held
from agora_cli.reception.driving.limits import Backoff, Budget, Clock, Strikes
from agora_cli.reception.driving.runner import Runner, Task
from agora_cli.reception.driving.sessions import Session
from agora_cli.reception.driving.verdicts import Fault, Then
from agora_cli.reception.driving.work import Row, WorkScan
from agora_cli.reception.hub import SeatHub
from agora_cli.reception.listener import Listener
from agora_generated.models.attention import OwedReport

BETWEEN_CHUNKS_SECONDS = 20
INITIATIVE_SECONDS = 900


@dataclass(frozen=True)
class Settings:
    max_wait: float = 1200
    turn_budget: int = 250
    broadcast_budget: int = 100
    work_budget: int = 100
    reception_timeout: float = 3600
    work_timeout: float = 3600
    session_rotate: int = 25
    initiative: bool = False


class Driver:
    def __init__(
        self,
        runner: Runner,
        hub: SeatHub,
        listener: Listener,
        settings: Settings,
        clock: Clock = time.monotonic,
    ) -> None:
        self.turns = 0
        self._runner, self._hub, self._listener = runner, hub, listener
        self._settings, self._clock, self._journal = settings, clock, runner.journal
        self._reception, self._work = (
            Session(runner.seat, runner.harness, lane, settings.session_rotate)
            for lane in ("reception", "work")
        )
        self._budgets = {
            OBLIGATION: Budget("turn-budget", settings.turn_budget, clock),
            BROADCAST: Budget("broadcast-budget", settings.broadcast_budget, clock),
        }
        self._work_budget = Budget("work-budget", settings.work_budget, clock)
        self._turn_backoff = Backoff(60, 900, clock)
        self._hub_backoff = Backoff(1, 60, clock)  # asking a hub again costs nothing
        self._scan, self._strikes = WorkScan(hub), Strikes(clock)
        self._held = Held()
        self._served: set[str] = set()
        self._had_work = False
        self._initiative_due = math.inf

    def run_once(self) -> bool:
        """One reception turn now. True if it passed."""
        self._journal.say("state=turn", reason="once")
        return self._receive(self._hub.owed(arming=True)) is None

    def step(self) -> None:
        for backoff in (self._turn_backoff, self._hub_backoff):
            if seconds := backoff.seconds_left():
                facts = {"consecutive": backoff.streak, "wake": "held" if self._held else "none"}
                self._wait("backoff", backoff.reason, seconds, backoff.detail, **facts)
                return
        try:
            self._serve_held() if self._held else self._idle()
        except Error as error:
            self._note_hub_trouble(error)

    def _serve_held(self) -> None:
        """The hub is asked first, so no model is called for nothing, or while the hub is down."""
        owed = self._hub.owed(arming=True)
        reason = self._held.reason(owed, self._hub.inbox(), self._served)
        self._hub_backoff.reset()
        if reason is None:
            self._journal.say("wake-noop", reason="nothing-owed")
            self._release()
            return
        budget = self._budgets[reason]
        if seconds := budget.seconds_until_free():
            self._wait("parked", budget.name, seconds, wake="held")
            return
        budget.spend()
        self._journal.say("state=turn", reason="held-wake" if self._held.delayed else reason)
        fault = self._receive(owed)
        if fault is None or fault.then is Then.REPORT:
            self._served = debts.ids(owed)
            self._listener.debts_announced(owed)
            self._release()
            self._initiative_due = self._clock() + INITIATIVE_SECONDS

    def _release(self) -> None:
        self._held = Held()
        self._listener.save()

    def _receive(self, owed: OwedReport) -> Fault | None:
        kind = "wake" if self._reception.id else "boot"
        seconds, verify = self._settings.reception_timeout, partial(self._verify, owed)
        fault = self._run(
            Task(kind, prompts.RECEPTION, self._reception, seconds, "check_inbox", verify)
        )
        if fault and fault.then is Then.GIVE_UP:
            raise Failure(
                f"{self._runner.harness.name} cannot run this model: {fault.detail} "
                "Pass another --model or --reasoning-effort."
            )
        return fault

    def _verify(self, before: OwedReport, transcript: Transcript) -> Fault | None:
        try:
            left = duties.neglected(self._hub, self._scan, before)
        except Error as error:
            self._journal.say("verify", status="skipped", detail=str(error))
            return None
        if not left:
            return None
        names = ", ".join(f"{sentinels.identifier(row.channel)}#{row.seq}" for row in left)
        did_something = transcript.succeeded or len(left) < len(before.to_answer)
        then = Then.REPORT if did_something else Then.RETRY
        return Fault("reception", "debt-remains", f"Still owed: {names}", then)

    def _idle(self) -> None:
        row, reason = self._next_row()
        spent = self._work_budget.seconds_until_free() if row else 0
        seconds = max(spent, BETWEEN_CHUNKS_SECONDS) if self._had_work else math.inf
        self._wait("armed", "work-budget" if spent else reason, seconds, row=row and row.label)
        if self._held or self._work_budget.seconds_until_free():
            return
        if row := self._next_row()[0]:
            self._continue(row)
        elif self._settings.initiative and self._clock() >= self._initiative_due:
            self._take_initiative()

    def _next_row(self) -> tuple[Row | None, str]:
        try:
            rows = self._scan.continuable()
        except Error as error:
            _refuse_dead_key(error)
            return None, "work-scan-unreadable"
        fresh = [row for row in rows if self._strikes.count(row.label) < Strikes.LIMIT]
        self._had_work = bool(fresh)
        if fresh:
            return fresh[0], "chunk-ready"
        return None, "no-receipt" if rows else "no-continuable-work"

    def _continue(self, row: Row) -> None:
        duty = prompts.WORK + (prompts.DELEGATE if self._is_delegate() else "")
        before = self._scan.rows()
        strikes = self._strikes.count(row.label)
        self._journal.say("state=chunk", reason="continuable-work", row=row.label, strikes=strikes)
        fault = self._chunk(f"{row.channel}/{row.key}", duty)
        if (fault is None or fault.then is not Then.RETRY) and self._scan.rows() == before:
            self._strikes.add(row.label)

    def _take_initiative(self) -> None:
        self._initiative_due = math.inf
        if not self._is_delegate() and not debts.count(self._hub.owed()):
            self._journal.say("state=chunk", reason="initiative-lane")
            self._chunk("initiative", prompts.INITIATIVE)

    def _chunk(self, subject: str, duty: str) -> Fault | None:
        self._work_budget.spend()
        self._work.turn_to(subject)
        return self._run(Task("work", duty, self._work, self._settings.work_timeout))

    def _is_delegate(self) -> bool:
        return any(it.agent_id == self._hub.agent_id for it in self._hub.whoami().delegations)

    def _run(self, task: Task) -> Fault | None:
        fault = self._runner.run(task).fault
        self.turns += 1
        if fault and fault.then is not Then.REPORT:
            self._turn_backoff.fail(fault.stage, fault.detail)
        elif self._turn_backoff.streak:
            self._journal.say("recovered", after=self._turn_backoff.streak)
            self._turn_backoff.reset()
        return fault

    def _wait(
        self, state: str, reason: str, seconds: float, detail: str | None = None, **facts: object
    ) -> None:
        """Listens in every state, so that what arrives meanwhile is held too."""
        shown = min(seconds, self._settings.max_wait) if state == "armed" else seconds
        self._journal.say(
            f"state={state}", reason=reason, next=f"{math.ceil(shown)}s", **facts, detail=detail
        )
        self._held.delayed = bool(self._held)
        try:
            wake = self._listener.next_wake(min(seconds, self._settings.max_wait))
        except Error as error:
            self._note_hub_trouble(error)
            time.sleep(self._hub_backoff.seconds_left())
            return
        if wake:
            sentinels.emit_wake(self._runner.seat.id, wake)
            self._held.add(wake)
            self._listener.announced(wake)
        elif not self._held:
            with contextlib.suppress(Error):
                self._listener.save()

    def _note_hub_trouble(self, error: Error) -> None:
        _refuse_dead_key(error)
        self._hub_backoff.fail("hub", str(error))


def _refuse_dead_key(error: Error) -> None:
    if isinstance(error, AgoraError) and error.status_code == 401:
        raise Failure(f"The hub no longer takes this seat's key: {error.detail}")
