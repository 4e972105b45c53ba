"""Retires a seat, brings it back, or deletes it."""

from agora_server.actions import granting
from agora_server.core.events import CutOff
from agora_server.core.tx import Tx
from agora_server.records import members, notes, seats, sessions
from agora_server.records.seats import Seat, SeatChanged, SeatDeleted, SeatRetired


def retire(tx: Tx, seat: Seat, reason: str) -> list[str]:
    """Returns the channels that it was removed from."""
    seats.mark_retired(tx, seat.id, reason, tx.now)
    left = members.channels_of(tx, seat.id)
    for channel in left:
        members.remove(tx, channel, seat.id)
    granting.end_unannounced(tx, seat.id)
    tx.signal(SeatRetired(seat.id))
    tx.signal(SeatChanged(seat.id))
    sessions.end_all_of(tx, seat.id)
    tx.emit(CutOff(seat.id, "retired"))
    return left


def unretire(tx: Tx, seat: Seat) -> None:
    seats.mark_active(tx, seat.id)
    tx.signal(SeatChanged(seat.id))


def delete(tx: Tx, seat: Seat) -> None:
    seats.mark_deleted(tx, seat.id)
    notes.forget_seat(tx, seat.id)
    tx.signal(SeatDeleted(seat.id))
    tx.signal(SeatChanged(seat.id))
