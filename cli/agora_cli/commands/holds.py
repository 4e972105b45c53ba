"""`agora stop` and `agora start`."""

from agora.protocol.names import seat_name
from agora_cli.commands.base import StaffVerb
from agora_cli.core import output
from agora_cli.core.options import option
from agora_generated.calls import holds
from agora_generated.models.holds import SeatHolds, StopSeat


class Stop(StaffVerb):
    """End a driven seat's turn within 5 seconds, and let it start no other until `agora start`.

    It works from any machine, with the admin key or an operator's. The turn's edits stay, and so
    does what the seat owes. It does not reach an interactive session. `agora pause --now` stops
    every seat.
    """

    reason = option("--reason", "TEXT", "Shown wherever the stop is", default="")

    def main(self, seat: str) -> None:
        self.require("holds")
        held = self.send(holds.stop_seat(seat_name(seat), StopSeat(reason=self.reason)))
        effect = "its driver ends its turn and starts no other"
        self.show(held, f"stopped {held.seat}: {effect}\nLift it with `agora start {held.seat}`.")


class Start(StaffVerb):
    """Let a seat's driver run turns again, after `agora stop` or the loop breaker.

    It starts no process: that is `agora drive`. A pause or a spent budget goes on holding the seat.
    """

    def main(self, seat: str) -> None:
        self.require("holds")
        self.show(self.send(holds.start_seat(seat_name(seat))), _show_start)


def _show_start(held: SeatHolds) -> None:
    output.say(f"{held.seat} is {'still held' if held.holds else 'free: its driver may run turns'}")
    for hold in held.holds:
        output.say(f"  {output.flat(hold.detail)}")
