"""Turns a driver's events into the sentences and states of the team's log."""

from collections.abc import Callable

from agora_cli.core import output
from agora_cli.driving.journal import Journal
from agora_cli.driving.limits import HOUR
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.reception.listener import Wake
from agora_cli.team.log import FAILING, IDLE, TeamLog
from agora_cli.team.team_file import in_file_terms

FAILURES_TO_ASK = 3


class SeatJournal(Journal):
    def __init__(
        self, seat: LocalSeat, log: TeamLog, trouble: Callable[[str | None], None]
    ) -> None:
        """`trouble` hears that turn after turn fails, and with None that one has passed."""
        super().__init__(seat)
        self._id, self._log, self._trouble = seat.id, log, trouble

    def say(self, opening: str, *, detail: object = None, **fields: object) -> None:
        if sentence := _sentence(opening, str(detail or ""), fields):
            self._log.say(self._id, sentence)
        if opening == "event=turn_end status=ok":
            self._trouble(None)

    def wake(self, wake: Wake) -> None:
        if senders := sorted({it.sender for it in wake.arrivals}):
            self._log.say(self._id, f"was woken by {', '.join(senders)}")

    def state(self, state: str, reason: str, seconds: float, **facts: object) -> None:
        """While a turn runs, the workplace says on what."""
        detail = str(facts.get("detail") or reason)
        if state == "armed":
            self._log.set_state(self._id, IDLE)
        elif state == "backoff":
            if self._log.set_state(self._id, FAILING, detail):
                self._log.say(self._id, f"tries again in {output.span(seconds)}: {detail}")
            is_lasting = facts.get("consecutive") not in range(FAILURES_TO_ASK) or seconds > HOUR
            if reason != "hub" and is_lasting:
                self._trouble(f"{self._id}'s turns fail. {detail}")
        elif state == "parked" and self._log.set_state(self._id, "held", detail):
            self._log.say(self._id, f"is held: {detail}")


def _sentence(opening: str, detail: str, fields: dict[str, object]) -> str | None:
    match opening.split():
        case ["event=ready", *_]:
            return f"is ready: {fields['harness']}, with permissions `{fields['permissions']}`"
        case ["event=turn_end", "status=ok"]:
            tools = str(fields["mcp_tools"]).replace(",", ", ")
            return f"ended its turn after {fields['dur']}" + (f": {tools}" if tools != "-" else "")
        case ["event=turn_end", *_] if fields.get("reason") == "stopped":
            return f"had its turn ended. {detail}"
        case ["event=turn_end", *_]:
            return f"had a failed turn ({fields.get('reason')}). {detail}"
        case ["event=task", "status=released"]:
            return f"gave {fields['task']} back. {detail}"
        case ["turn-running"]:
            return "is still in its turn"
        case [warning] if warning.startswith("warn="):
            return f"warning: {in_file_terms(detail)}"
    return detail or None
