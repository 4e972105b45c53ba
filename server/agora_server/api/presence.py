from functools import partial

from agora_generated.models.presence import Presence, SetPresence
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import seats, visibility
from agora_server.records.seats import Seat


def set_presence(tx: Tx, seat: Seat, /, *, body: SetPresence) -> Presence:
    return tx.memory.presence.declare(seat.id, body.state, tx.now)


def list_presence(tx: Tx, seat: Seat, /, *, page: Page) -> list[Presence]:
    visible = page.by_name("seats", partial(visibility.seats_known_to, tx, seat), str)
    return [tx.memory.presence.presence(other, tx.now) for other in visible]


def get_presence(tx: Tx, seat: Seat, /, *, agent_id: str) -> Presence:
    if not visibility.knows_seat(tx, seat, agent_id):
        raise seats.not_found(agent_id)
    return tx.memory.presence.presence(agent_id, tx.now)
