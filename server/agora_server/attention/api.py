import asyncio

from agora_generated.models.attention import Acked, AckInbox, Envelope, OwedCounts, OwedReport
from agora_server.attention import inbox, owed
from agora_server.attention.viewer import Viewer
from agora_server.channels import members, rooms
from agora_server.charters import receipts
from agora_server.identity.seats import Seat
from agora_server.messages import rows
from agora_server.presence.tracker import Tracker
from agora_server.session import Session
from agora_server.storage.tx import Tx
from agora_server.store import phases


async def check_inbox(session: Session, /, *, wait: float) -> list[Envelope]:
    fanout = session.hub.fanout
    deadline = asyncio.get_running_loop().time() + wait
    while True:
        stamp = fanout.stamp
        seat_id, envelopes = await session.read_as_seat(_inbox)
        if envelopes or not wait or not await fanout.wait_for_news(seat_id, stamp, deadline):
            return envelopes


def ack_inbox(tx: Tx, seat: Seat, /, *, body: AckInbox) -> Acked:
    for channel, seq in body.cursors.items():
        rooms.enter(tx, seat, channel)
        members.advance_cursor(tx, seat.id, channel, min(seq, rows.head_seq(tx, channel)))
    return Acked(acked=body.cursors)


def list_owed(tx: Tx, seat: Seat, /, *, reception: str | None) -> OwedReport:
    if reception:
        tx.memory(Tracker).saw_listener(seat.id, tx.now)
    viewer = Viewer(tx, seat.id)
    to_answer = [owed.as_obligation(viewer, thread) for thread in owed.to_answer(viewer)]
    to_consume, to_close = owed.to_consume(viewer), owed.to_close(viewer)
    return OwedReport(
        to_answer=to_answer,
        to_consume=to_consume,
        to_close=to_close,
        waiting_on=owed.waiting_on(viewer),
        phases=phases.open_for(tx, seat.id),
        charters=receipts.unread(tx, seat),
        counts=OwedCounts(
            to_answer=len(to_answer), to_consume=len(to_consume), to_close=len(to_close)
        ),
        computed_at=tx.now,
    )


def _inbox(tx: Tx, seat: Seat) -> tuple[str, list[Envelope]]:
    return seat.id, inbox.inbox(Viewer(tx, seat.id))
