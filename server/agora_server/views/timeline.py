"""Pages of rows that say where each stands in its thread, and who owes it a reply."""

from functools import cache, partial

from agora_generated.models.browsing import ThreadPage, ThreadRow
from agora_server.attention import owed
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import log, threads
from agora_server.records.rows import Row
from agora_server.records.threads import Thread
from agora_server.views import history

_PAST_EVERY_SEQ = 2**53


def latest(
    tx: Tx, reader: str, channel: str, before: int | None, limit: int, *, only_open: bool
) -> ThreadPage:
    find = threads.open_before if only_open else threads.before
    found = find(tx, channel, before or _PAST_EVERY_SEQ, limit + 1)
    return _page(tx, reader, [], found, limit)


def thread_of(tx: Tx, reader: str, row: Row, before: int | None, limit: int) -> ThreadPage:
    root = threads.get(tx, log.root_pos(tx, row.pos))
    replies = log.latest_descendants(tx, root.row, before or _PAST_EVERY_SEQ, limit + 1)
    return _page(tx, reader, [root], list(threads.at(tx, replies).values()), limit)


def waiting_for(tx: Tx, reader: str) -> list[Thread]:
    return [it for it in owed.to_answer(Viewer(tx, reader)) if _has_more_to_say(reader, it)]


def _has_more_to_say(seat_id: str, thread: Thread) -> bool:
    """A seat goes on owing a question that it has answered while others have not."""
    return not thread.replied(seat_id) or any(
        seat_id in (ask.named or [seat_id]) and seat_id not in thread.standing.settled_by(ask.id)
        for ask in thread.open_asks
    )


def described(tx: Tx, reader: str, found: list[Thread]) -> list[ThreadRow]:
    parents = log.seqs_at(tx, [it.row.parent for it in found if it.row.parent is not None])
    replies = log.count_replies(tx, [it.row.pos for it in found])
    viewer_for = cache(partial(Viewer, tx))

    def debtors(thread: Thread) -> list[str]:
        viewers = map(viewer_for, sorted(thread.awaited | {reader}))
        members = (viewer for viewer in viewers if thread.row.channel in viewer.channels)
        owing = [viewer.id for viewer in members if owed.is_owed(viewer, thread)]
        return [seat for seat in owing if _has_more_to_say(seat, thread)]

    return [
        ThreadRow(
            **vars(shown),
            parent_seq=None if thread.row.parent is None else parents[thread.row.parent],
            parent_sender=thread.row.parent_sender,
            replies=replies.get(thread.row.pos, 0),
            is_open=thread.is_open,
            owed_by=debtors(thread),
            settled_by={ask.id: sorted(thread.standing.settled_by(ask.id)) for ask in thread.asks},
        )
        for thread, shown in zip(found, history.decorated(tx, reader, found), strict=True)
    ]


def _page(tx: Tx, reader: str, top: list[Thread], found: list[Thread], limit: int) -> ThreadPage:
    """`found` holds one row too many if there are earlier ones."""
    shown = found[-limit:]
    earlier = shown[0].row.seq if len(found) > limit else None
    return ThreadPage(rows=described(tx, reader, top + shown), earlier=earlier)
