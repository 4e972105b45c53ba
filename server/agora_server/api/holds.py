from dataclasses import replace
from functools import partial

from agora_generated import limits
from agora_generated.models.holds import SeatHolds, StopSeat
from agora_server.api.session import Session
from agora_server.core.cleaning import clean_line
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import brakes, seats
from agora_server.views import holds


async def get_hold(session: Session, /, *, wait: float, known: str) -> SeatHolds:
    def read(tx: Tx, seat: seats.Seat) -> tuple[SeatHolds, bool]:
        found = holds.of(tx, seat.id)
        return found, found.state != known

    return await session.poll(wait, read)


def list_holds(tx: Tx, /, *, page: Page) -> list[SeatHolds]:
    return page.by_name("seats", partial(holds.of_all_held, tx), lambda it: it.seat)


def stop_seat(tx: Tx, /, *, agent_id: str, body: StopSeat) -> SeatHolds:
    brake = brakes.of(tx, seats.get_among_all(tx, agent_id).id)
    reason = clean_line(body.reason, limits.REASON_CHARS, "reason")
    if brake.stopped_at is None:
        brakes.put(tx, replace(brake, stopped_at=tx.now, stop_reason=reason))
    return holds.of(tx, agent_id)


def start_seat(tx: Tx, /, *, agent_id: str) -> SeatHolds:
    brakes.put(tx, brakes.Brake(seats.get_among_all(tx, agent_id).id))
    return holds.of(tx, agent_id)
