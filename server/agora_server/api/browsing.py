from functools import partial

from agora_generated import limits
from agora_generated.models import browsing as wire
from agora_generated.models.views import DeskRow
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import channels, log, members, seats, visibility
from agora_server.records.seats import Seat
from agora_server.views import desk, timeline


def list_seats(tx: Tx, seat: Seat, /, *, page: Page) -> list[wire.SeatSummary]:
    presence = tx.memory.presence
    known = page.by_name("seats", partial(visibility.seats_known_to, tx, seat), str)
    return [
        wire.SeatSummary(
            id=other.id,
            name=other.name,
            about=other.about,
            mission=other.mission,
            operator=other.operator,
            presence=presence.activity(other.id, tx.now),
            last_contact=presence.last_contact(other.id, tx.now),
        )
        for other in seats.with_ids(tx, known)
    ]


def count_unread(tx: Tx, seat: Seat, /, *, page: Page) -> list[wire.UnreadCount]:
    counts, most = [], limits.UNREAD_COUNT
    joined = sorted(members.memberships_of(tx, seat.id).items())
    for channel, place in page.of("channels", joined, lambda it: it[:1]):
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
    return timeline.waiting_for(tx, seat.id, offset, limit)


def list_owed_work(tx: Tx, seat: Seat, /, *, page: Page) -> list[DeskRow]:
    return desk.work_for(tx, seat, page)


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
