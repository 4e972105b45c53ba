from agora_generated import limits
from agora_generated.models import browsing as wire
from agora_server.core.tx import Tx
from agora_server.records import channels, log, members, seats, visibility
from agora_server.records.seats import Seat
from agora_server.views import timeline


def list_seats(tx: Tx, seat: Seat, /) -> list[wire.SeatSummary]:
    presence, known = tx.memory.presence, set(visibility.seats_known_to(tx, seat))
    return [
        wire.SeatSummary(
            id=other.id,
            name=other.name,
            about=other.about,
            mission=other.mission,
            operator=other.operator,
            presence=presence.presence(other.id, tx.now).state,
            last_contact=presence.last_contact(other.id, tx.now),
        )
        for other in seats.all_active(tx)
        if other.id in known
    ]


def count_unread(tx: Tx, seat: Seat, /) -> list[wire.UnreadCount]:
    counts, most = [], limits.UNREAD_COUNT
    for channel, place in members.memberships_of(tx, seat.id).items():
        found = len(log.seqs_from_others(tx, seat.id, channel, place.cursor, most + 1))
        counts.append(
            wire.UnreadCount(
                channel=channel,
                cursor=place.cursor,
                head=place.head,
                unread=min(found, most),
                more=found > most,
            )
        )
    return counts


def list_owed_messages(tx: Tx, seat: Seat, /, *, offset: int, limit: int) -> wire.OwedMessages:
    found = timeline.waiting_for(tx, seat.id)
    rows = timeline.described(tx, seat.id, found[offset : offset + limit])
    return wire.OwedMessages(rows=rows, total=len(found))


def read_timeline(
    tx: Tx, seat: Seat, /, *, channel: str, before: int | None, limit: int, only_open: bool
) -> wire.ThreadPage:
    channels.enter(tx, seat, channel)
    return timeline.latest(tx, seat.id, channel, before, limit, only_open=only_open)


def read_thread(
    tx: Tx, seat: Seat, /, *, channel: str, seq: int, before: int | None, limit: int
) -> wire.ThreadPage:
    channels.enter(tx, seat, channel)
    row = log.find_by_seq(tx, channel, seq)
    if row is None:
        raise log.not_found(channel, f"#{seq}")
    return timeline.thread_of(tx, seat.id, row, before, limit)
