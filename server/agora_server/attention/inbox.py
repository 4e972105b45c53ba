"""A seat's inbox: the rows after its cursors, and those that stay pinned."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from agora_generated import limits
from agora_generated.models.attention import ChannelPlace, Envelope, InboxPage
from agora_server.attention import envelopes, owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import ALL, Key, Page, walk
from agora_server.records import debts, log, open_questions, threads
from agora_server.records.debts import Debt, Owed

_CRITICALS, _DEBTS, _FOR_ANYONE = range(3)


def inbox(viewer: Viewer, page: Page) -> list[Envelope]:
    listed = page.take("pinned", (0, 0), partial(_pinned, viewer, page.enough), tuple)
    pinned = {pos for _, pos in listed}
    if not page.is_first:  # a critical was on an earlier page, whatever else pins it
        again = [pos for tier, pos in listed if tier != _CRITICALS]
        pinned -= debts.held_among(viewer.tx, viewer.id, Debt.critical, again)
        pinned |= {pos for tier, pos in listed if tier == _CRITICALS}
    unread = window(viewer, page.limit)
    found = threads.at(viewer.tx, pinned | unread if page.is_first else pinned - unread)
    return sorted(
        envelopes.for_viewer(viewer, found.values()),
        key=lambda it: (not it.critical, not it.escalated, viewer.tx.corrected(it.created_at)),
    )


def with_places(viewer: Viewer, offered: list[Envelope], page: Page) -> InboxPage:
    unread = defaultdict(set)
    for envelope in offered:
        if envelope.seq > viewer.channels[envelope.channel].cursor:
            unread[envelope.channel].add(envelope.seq)
    is_narrowed = not page.is_first or sum(map(len, unread.values())) >= page.limit
    counted = min(limits.GAP_COUNT, page.most)
    places = [
        _place(viewer, channel, unread[channel], counted, is_narrowed=is_narrowed)
        for channel in sorted(viewer.channels)
    ]
    return InboxPage(envelopes=offered, channels=places)


def _place(
    viewer: Viewer, channel: str, offered: set[int], counted: int, *, is_narrowed: bool
) -> ChannelPlace:
    cursor, head = viewer.channels[channel].cursor, viewer.channels[channel].head
    safe, left_out = head, 0
    if len(offered) >= limits.INBOX_WINDOW or (is_narrowed and head > cursor):
        most = len(offered) + counted + 1
        seqs = log.seqs_from_others(viewer.tx, viewer.id, channel, cursor, most)
        if missing := [seq for seq in seqs if seq not in offered]:
            safe, left_out = missing[0] - 1, len(missing)
        if len(seqs) == most:  # counting on would cost what the backlog holds
            left_out += head - seqs[-1] - sum(seq > seqs[-1] for seq in offered)
    return ChannelPlace(
        channel=channel, cursor=cursor, head=head, safe_cursor=safe, left_out=left_out
    )


def window(viewer: Viewer, limit: int = ALL) -> set[int]:
    """The positions of the first unseen rows of each channel. The channels share the limit."""
    own_rows_until = viewer.tx.memory.own_rows_until
    found: list[tuple[int, int]] = []
    for channel, membership in viewer.channels.items():
        after = max(membership.cursor, own_rows_until.get((viewer.id, channel), 0))
        if membership.head > after:
            most = min(limits.INBOX_WINDOW, limit)
            unseen = log.positions_from_others(viewer.tx, viewer.id, channel, after, most)
            found += enumerate(unseen)
            if not unseen and not viewer.tx.writes:  # a write's own rows may yet be undone
                own_rows_until[viewer.id, channel] = membership.head
    return {pos for _, pos in (sorted(found)[:limit] if len(found) > limit else found)}


def debts_pinned(viewer: Viewer, step: int, after: int = 0) -> Iterator[Owed]:
    kinds = (Debt.asked, Debt.directive, Debt.relayed)
    return owed.merged(*owed.of_kinds(viewer, kinds, step, after))


def _pinned(viewer: Viewer, step: int, after: Key) -> Iterator[tuple[int, int]]:
    """The tier and the position of each row that ignores the cursor."""
    for_anyone = partial(open_questions.unattended_for, viewer.tx, viewer.id, viewer.channels)
    for tier in range(max(int(after[0]), _CRITICALS), _FOR_ANYONE + 1):
        start = after[1] if tier == after[0] else 0
        if tier == _CRITICALS:
            found = viewer.debts(Debt.critical, step, (start, ALL))
        elif tier == _DEBTS:
            found = debts_pinned(viewer, step, start)
        else:
            found = walk(for_anyone, lambda it: it.root, start, step)
        yield from ((tier, debt.root) for debt in found)
