"""The driver's loop. Each pass prints its state, then either waits or runs one turn."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from agora.errors import Error
from agora_cli.core.failures import Failure, followed_by
from agora_cli.core.seat_hub import SeatHub, is_dead_key
from agora_cli.driving import obligations, prompts
from agora_cli.driving.bill import Bill
from agora_cli.driving.brake import Brake, Hold
from agora_cli.driving.chunks import Chunk, WorkLane
from agora_cli.driving.limits import Backoff, Budget, Clock, Settings
from agora_cli.driving.obligations import BROADCAST, OBLIGATION, Held
from agora_cli.driving.runner import Job, Outcome, Runner
from agora_cli.driving.session import Session
from agora_cli.driving.verdicts import Fault, Then
from agora_cli.harnesses.turns import Transcript
from agora_cli.reception.listener import Listener
from agora_generated.models.attention import OwedReport

HOLD_CHECK_SECONDS = 5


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
        bill = Bill(runner.seat, hub, settings.loop_limit)
        self._brake = Brake(hub, bill, settings.loop_limit)
        self._runner = replace(runner, bill=bill, brake=self._brake)
        self._hub, self._listener = hub, listener
        self._settings, self._journal = settings, runner.journal
        self._session = Session(runner.seat, runner.harness, "reception", settings.session_rotate)
        self._work = WorkLane(runner, hub, settings, clock)
        runner.chores.append(self._work.backlog.renewal)
        listener.chores.append(self._work.backlog.renewal)
        self._budgets = {
            OBLIGATION: Budget("turn-budget", settings.turn_budget, clock),
            BROADCAST: Budget("broadcast-budget", settings.broadcast_budget, clock),
        }
        self._turn_backoff = Backoff(60, 900, clock)
        self._hub_backoff = Backoff(1, 60, clock)  # asking a hub again costs nothing
        self._held = Held()
        self._set_aside = Held()
        """Wakes that owe nothing, while the loop breaker holds the seat."""

    def run_once(self) -> bool:
        """One reception turn now. True if it passed."""
        if self._hub.is_paused():
            raise Failure("The hub is paused, so no turn starts. `agora resume` ends the pause.")
        if (hold := self._brake.hold()).bars_every_turn:
            raise Failure(f"No turn starts. {hold.detail}")
        return self._receive("once", self._hub.owed(arming=True)) is None

    def step(self) -> None:
        for backoff in (self._turn_backoff, self._hub_backoff):
            if seconds := backoff.seconds_left():
                facts = {"consecutive": backoff.streak, "wake": "held" if self._held else "none"}
                self._wait("backoff", backoff.reason, seconds, **facts, detail=backoff.detail)
                return
        try:
            self._serve_held() if self._held else self._idle()
        except Error as error:
            self._note_hub_trouble(error)

    def _serve_held(self) -> None:
        """The hub is asked first, so no model is called for nothing, or while the hub is down."""
        owed = self._hub.owed(arming=True)
        inbox, is_paused = self._hub.inbox(), self._hub.is_paused()
        reason, dms = self._held.reason(owed, inbox), self._held.operators_dms(inbox)
        self._hub_backoff.reset()
        if reason is None:
            self._journal.say("wake-noop", reason="nothing-owed")
            self._release()
            return
        hold = self._brake.hold()
        if hold.bars_every_turn:
            self._sit_out(hold, self._settings.max_wait)
        elif is_paused and not dms:
            self._journal.state("parked", "hub-paused", self._settings.max_wait, wake="held")
            self._listen_while(self._hub.is_paused, self._settings.max_wait)
        elif hold.is_loop and not self._held.is_owed(owed):
            self._set_aside.absorb(self._held)
            self._held = Held()
        else:
            self._serve(reason, owed, dms if is_paused else set())

    def _serve(self, reason: str, owed: OwedReport, dms: set[str]) -> None:
        """`dms` are all that may be answered, if the hub is paused."""
        budget, is_paused = self._budgets[reason], bool(dms)
        if seconds := budget.seconds_until_free():
            self._wait("parked", budget.name, seconds, wake="held")
            return
        budget.spend()
        if is_paused:
            answerable = [row for row in owed.to_answer if row.id in dms]
            only_dms = owed.model_copy(update={"to_answer": answerable})
            fault = self._receive("operator-dm", only_dms, prompts.PAUSED)
        else:
            fault = self._receive("held-wake" if self._held.delayed else reason, owed)
        if fault and fault.then is not Then.REPORT:
            return
        if is_paused or self._was_paused_meanwhile():
            self._held.drop(dms)  # the hub refused any other answer, so the rest is still to do
        else:
            self._listener.debts_announced(owed)
            self._release()
            self._work.note_reception()

    def _was_paused_meanwhile(self) -> bool:
        with contextlib.suppress(Error):
            return self._hub.is_paused()
        return False

    def _sit_out(self, hold: Hold, seconds: float) -> None:
        self._journal.state("parked", hold.kind, seconds, detail=hold.detail)
        self._listen_while(lambda: self._brake.hold().kind == hold.kind, seconds)

    def _listen_while(self, lasts: Callable[[], bool], seconds: float) -> None:
        """The end of a pause or a hold wakes nobody, so the hub is asked."""
        while not self._listen(min(seconds, HOLD_CHECK_SECONDS)):
            seconds -= HOLD_CHECK_SECONDS
            if seconds <= 0 or not lasts():
                return

    def _release(self) -> None:
        self._held = Held()
        self._listener.save()

    def _receive(
        self, reason: str, owed: OwedReport, instruction: str = prompts.RECEPTION
    ) -> Fault | None:
        kind = "wake" if self._session.id else "boot"
        seconds, verify = self._settings.reception_timeout, partial(self._verify, owed)
        self._journal.state("turn", reason, seconds)
        return self._run(
            Job(kind, instruction, self._session, seconds, "check_inbox", verify, cause=reason)
        ).fault

    def _verify(self, before: OwedReport, transcript: Transcript) -> Fault | None:
        try:
            return obligations.neglect(self._hub, self._work.scan, before, transcript)
        except Error as error:
            self._journal.say("verify", status="skipped", detail=str(error))
            return None

    def _idle(self) -> None:
        hold = self._known_hold()
        if self._set_aside and not hold.is_loop:
            self._held, self._set_aside = self._set_aside, Held()
            return
        if hold.bars_every_turn:
            self._sit_out(hold, self._settings.max_wait)
            return
        reason, seconds, piece = self._work.outlook(only_tasks=hold.is_loop)
        seconds = min(seconds, self._settings.max_wait)
        if hold.is_loop and seconds:
            self._sit_out(hold, seconds)
        else:
            self._wait("armed", reason, seconds, row=piece and piece.label)
        if not self._held and (chunk := self._next_chunk()):
            self._work.finish(chunk, self._run(chunk.job))

    def _known_hold(self) -> Hold:
        """An idle driver listens on while the hub is away."""
        try:
            return self._brake.hold()
        except Error as error:
            if is_dead_key(error):
                raise
            return Hold()

    def _next_chunk(self) -> Chunk | None:
        if not self._work.may_have_work():
            return None
        hold = self._brake.hold()
        return None if hold.bars_every_turn else self._work.begin(only_tasks=hold.is_loop)

    def _run(self, job: Job) -> Outcome:
        outcome = self._runner.run(job)
        fault = outcome.fault
        self._work.note_turn(outcome)
        self.turns += 1
        if fault and fault.then is Then.GIVE_UP:
            cause = f"{self._runner.harness.name} cannot run like this: {fault.detail}"
            raise Failure(followed_by(cause, fault.remedy))
        if fault and fault.then not in (Then.REPORT, Then.RESUME):
            self._turn_backoff.fail(fault.stage, fault.detail, fault.lasts_seconds)
        elif self._turn_backoff.streak:
            self._journal.say("recovered", after=self._turn_backoff.streak)
            self._turn_backoff.reset()
        return outcome

    def _wait(self, state: str, reason: str, seconds: float, **facts: object) -> None:
        """Listens in every state, so that what arrives meanwhile is held too."""
        self._journal.state(state, reason, seconds, **facts)
        self._listen(min(seconds, self._settings.max_wait))

    def _listen(self, seconds: float) -> bool:
        """True if a wake came."""
        self._held.delayed = bool(self._held)
        try:
            wake = self._listener.next_wake(seconds)
        except Error as error:
            self._note_hub_trouble(error)
            self._listener.rest(self._hub_backoff.seconds_left())
            return False
        if wake:
            self._journal.wake(wake)
            self._held.add(wake)
            self._listener.announced(wake)
        elif not self._held:
            with contextlib.suppress(Error):
                self._listener.save()
        return wake is not None

    def _note_hub_trouble(self, error: Error) -> None:
        if is_dead_key(error):
            cause = f"The hub no longer takes this seat's key: {error}"
            remedy = f"Store a new one with `agora setup {self._hub.agent_id} --key KEY`."
            raise Failure(followed_by(cause, remedy))
        self._hub_backoff.fail("hub", str(error))
