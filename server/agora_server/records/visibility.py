"""The one rule for who may know of a channel: its name, and what the hub says about it.

Reading its log, store or files takes more, namely membership (`channels.enter`).
"""

from collections.abc import Iterable

from agora_server.core.paging import ALL
from agora_server.core.tx import Tx
from agora_server.records import channels, members, seats
from agora_server.records.seats import Seat


def may_know(tx: Tx, seat: Seat, channel: str) -> bool:
    """True for those who are in it, or who could let themselves in."""
    found = channels.find(tx, channel, seat.id)
    if found is None:
        return False
    if found.is_dm:
        return found.role is not None or channels.is_party(channel, seat.id)
    return (
        not found.private or found.role is not None or found.created_by == seat.id or seat.operator
    )


def those_who_may_know(tx: Tx, seat_ids: Iterable[str], channel: str) -> list[str]:
    found = (seats.find(tx, seat_id) for seat_id in seat_ids)
    return [seat.id for seat in found if seat and seat.is_active and may_know(tx, seat, channel)]


def is_public(tx: Tx, channel: str) -> bool:
    """Every seat may know of it, as must be so for whatever `hub-alerts` mentions."""
    found = channels.find(tx, channel)
    return found is not None and not found.private


def seats_known_to(tx: Tx, seat: Seat, after: str = "", limit: int = ALL) -> list[str]:
    """By id: all that are active to an operator, and its colleagues to another seat."""
    if seat.operator:
        return [other.id for other in seats.all_active(tx, after, limit)]
    return members.colleagues_of(tx, seat.id, after, limit)


def knows_seat(tx: Tx, seat: Seat, other: str) -> bool:
    return seat.operator or members.are_colleagues(tx, seat.id, other)
