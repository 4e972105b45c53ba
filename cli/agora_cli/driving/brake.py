"""What holds a seat: an operator's stop, a pause of all turns, a spent budget, or a loop."""

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agora.errors import AgoraError, Error
from agora_cli.core.seat_hub import SeatHub
from agora_cli.driving.bill import Bill
from agora_cli.driving.process import Halted
from agora_cli.reception.listener import Every
from agora_generated.calls.holds import get_hold
from agora_generated.calls.presence import set_presence
from agora_generated.calls.tasks import get_task
from agora_generated.models.presence import DeclaredState, SetPresence

WORKING_SIGN_SECONDS = 10


class Hold(NamedTuple):
    kind: str = "free"
    detail: str = ""

    @property
    def is_loop(self) -> bool:
        return self.kind == "looping"

    @property
    def bars_every_turn(self) -> bool:
        return self.kind not in ("free", "looping")


class Brake:
    def __init__(self, hub: SeatHub, bill: Bill, loop_limit: int) -> None:
        self._hub, self._bill, self._loop_limit = hub, bill, loop_limit
        self._hub_keeps_holds = True

    def hold(self) -> Hold:
        """As it stands before a turn."""
        self._bill.send()
        return self._ask()

    @contextlib.contextmanager
    def watch(self, task_id: str | None) -> Iterator[Callable[[], None]]:
        """Shows the seat as working, and gives a check for each second of the turn.

        That raises `Halted`, but never for a hub that is away.
        """
        has_held = False
        sign = Every(WORKING_SIGN_SECONDS, lambda: self._declare(DeclaredState.working))

        def check() -> None:
            nonlocal has_held
            sign.run_if_due()
            with contextlib.suppress(Error):
                if self._hub_keeps_holds and (hold := self._ask()).kind in ("stopped", "paused"):
                    raise Halted(hold.detail)
                if task_id:
                    task = self._hub.send(get_task(task_id))
                    is_anothers = bool({task.holder, task.assignee} - {None, self._hub.agent_id})
                    if task.state == "cancelled" or (has_held and is_anothers):
                        raise Halted(f"{task.id} is no longer its task.")
                    has_held |= task.holder == self._hub.agent_id

        self._declare(DeclaredState.working)
        try:
            yield check
        finally:
            self._declare(DeclaredState.idle)

    def _declare(self, state: DeclaredState) -> None:
        with contextlib.suppress(Error):
            self._hub.send(set_presence(SetPresence(state=state)))

    def _ask(self) -> Hold:
        try:
            found = self._hub.send(get_hold())
        except AgoraError as error:
            if error.status_code != 404:
                raise
            self._hub_keeps_holds = False
            if 0 < self._loop_limit <= self._bill.unmoved_turns:
                return Hold("looping", "Its last turns moved nothing. It wakes for what it owes.")
            return Hold()
        self._hub_keeps_holds = True
        return Hold(found.state, found.holds[0].detail if found.holds else "")
