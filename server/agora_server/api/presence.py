from agora_generated.models.presence import Presence, SetPresence
from agora_server.core.tx import Tx
from agora_server.records import members, seats, visibility
from agora_server.records.seats import Seat


def set_presence(tx: Tx, seat: Seat, /, *, body: SetPresence) -> Presence:
    return tx.memory.presence.declare(seat.id, body.state, tx.now)


def list_presence(tx: Tx, seat: Seat, /) -> list[Presence]:
    visible = visibility.seats_known_to(tx, seat)
    return [tx.memory.presence.presence(other, tx.now) for other in visible]


def get_presence(tx: Tx, seat: Seat, /, *, agent_id: str) -> Presence:
    if not seat.operator and agent_id not in members.colleagues_of(tx, seat.id):
        raise seats.not_found(agent_id)
    return tx.memory.presence.presence(agent_id, tx.now)
