"""Pages of rows that say where each stands in its thread, and who owes it a reply."""

import itertools
from functools import cache, partial

from agora.protocol.names import dm_peer, is_dm
from agora_generated import limits
from agora_generated.models.browsing import OwedMessages, ThreadPage, ThreadRow
from agora_server.attention import duties, owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import ALL, note_cut
from agora_server.core.tx import Tx
from agora_server.records import log, seats, threads
from agora_server.records.rows import Row
from agora_server.records.threads import Thread
from agora_server.views import history


def latest(
    tx: Tx, reader: str, channel: str, before: int | None, limit: int, *, only_open: bool
) -> ThreadPage:
    find = threads.open_before if only_open else threads.before
    found = find(tx, channel, before or ALL, limit + 1)
    return _page(tx, reader, [], found, limit)


def thread_of(tx: Tx, reader: str, row: Row, before: int | None, limit: int) -> ThreadPage:
    root = threads.get(tx, log.root_pos(tx, row.pos))
    replies = log.latest_descendants(tx, root.row, before or ALL, limit + 1)
    return _page(tx, reader, [root], list(threads.at(tx, replies).values()), limit)


def waiting_for(tx: Tx, reader: str, offset: int, limit: int) -> OwedMessages:
    most = offset + limits.OWED_COUNT
    is_heard = cache(
        lambda name: not is_dm(name) or not seats.is_retired(tx, dm_peer(name, reader))
    )
    owing = (it for it in owed.with_more_to_say(Viewer(tx, reader), most) if is_heard(it.channel))
    found = list(itertools.islice(owing, most))
    roots = [debt.root for debt in found[offset : offset + limit]]
    by_root = threads.at(tx, roots)
    shown = OwedMessages(
        rows=described(tx, reader, [by_root[it] for it in roots]), total=len(found)
    )
    if len(found) == most:
        note_cut(shown, "total")
    return shown


def described(tx: Tx, reader: str, found: list[Thread]) -> list[ThreadRow]:
    replies = log.count_replies(tx, [it.row.pos for it in found])
    viewer_for = cache(partial(Viewer, tx))

    def debtors(thread: Thread) -> list[str]:
        owing = owed.those_who_owe(thread, [reader], viewer_for)
        return [seat for seat in owing if duties.has_more_to_say(thread, seat)]

    return [
        ThreadRow(
            **vars(shown),
            parent_seq=thread.row.parent_seq,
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
