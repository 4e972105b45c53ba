from collections.abc import Callable
from functools import partial
from typing import TypeVar

from agora.protocol.inbox import ends_a_wait
from agora_generated.models.attention import (
    Acked,
    AckInbox,
    Envelope,
    InboxPage,
    OwedReport,
)
from agora_server.actions import consuming
from agora_server.api.session import Session
from agora_server.attention import inbox, owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import channels, charter_receipts, log, members, phases
from agora_server.records.seats import Seat

T = TypeVar("T")


async def check_inbox(session: Session, /, *, wait: float, page: Page) -> list[Envelope]:
    return await _once_there_is_news(session, wait, page, lambda _, envelopes: envelopes)


async def check_inbox_page(session: Session, /, *, wait: float, page: Page) -> InboxPage:
    return await _once_there_is_news(session, wait, page, partial(inbox.with_places, page=page))


def ack_inbox(tx: Tx, seat: Seat, /, *, body: AckInbox) -> Acked:
    cursors = {}
    for channel, seq in body.cursors.items():
        channels.enter(tx, seat, channel)
        members.advance_cursor(tx, seat.id, channel, min(seq, log.head_seq(tx, channel)))
        cursors[channel] = members.cursor_of(tx, seat.id, channel)
    consuming.note_read(tx, seat.id, cursors, body.answers_read)
    return Acked(acked=body.cursors, cursors=cursors)


def list_owed(tx: Tx, seat: Seat, /, *, reception: str | None, page: Page) -> OwedReport:
    if reception:
        tx.memory.presence.saw_listener(seat.id, tx.now)
    viewer = Viewer(tx, seat.id)
    to_answer = owed.obligations(viewer, page)
    to_consume, to_close = owed.to_consume(viewer, page), owed.to_close(viewer, page)
    return OwedReport(
        to_answer=to_answer,
        to_consume=to_consume,
        to_close=to_close,
        waiting_on=owed.waiting_on(viewer, page),
        phases=phases.open_for(tx, seat.id),
        charters=charter_receipts.unread(tx, seat),
        counts=owed.counts(viewer, page, to_answer, to_consume, to_close),
        computed_at=tx.now,
    )


async def _once_there_is_news(
    session: Session, wait: float, page: Page, answer: Callable[[Viewer, list[Envelope]], T]
) -> T:
    def read(tx: Tx, seat: Seat) -> tuple[T, bool]:
        viewer = Viewer(tx, seat.id)
        envelopes = inbox.inbox(viewer, page)
        news = any(ends_a_wait(it, viewer.channels[it.channel].cursor) for it in envelopes)
        return answer(viewer, envelopes), news or not page.is_first

    return await session.poll(wait, read)
