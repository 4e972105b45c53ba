"""Who is live, who is behind and who is stuck."""

from functools import partial

from agora_generated.codes import STATUS
from agora_generated.models.oversight import RefusedSend, SeatStatus, StatusReport
from agora_server.attention import owed
from agora_server.attention.inbox_sizes import Sizes
from agora_server.core.memory import RefusedPost
from agora_server.core.paging import Page, note_cut
from agora_server.core.tx import Tx
from agora_server.records import channels, seats, visibility
from agora_server.records.debts import Debt
from agora_server.records.seats import Seat
from agora_server.views.ages import minutes_or_none
from agora_server.watchdog import fleet
from agora_server.watchdog.debtors import Debtor

REFUSALS_SECONDS = 3600


def report(tx: Tx, reader: Seat | None, page: Page) -> StatusReport:
    """With None, as the admin key gets it."""
    listed = page.by_name("seats", partial(seats.all_active, tx), lambda it: it.id)
    inboxes = Sizes(tx, page.most)
    agents = [_status(tx, seat.id, reader, inboxes, page) for seat in listed]
    return StatusReport(fleet=fleet.health(tx, page), agents=agents)


def recent_refusals(tx: Tx, seat_id: str) -> list[RefusedPost]:
    return tx.memory.refused_posts.since(seat_id, tx.now - REFUSALS_SECONDS)


def _status(tx: Tx, seat_id: str, reader: Seat | None, inboxes: Sizes, page: Page) -> SeatStatus:
    debtor = Debtor(tx, seat_id)
    inbox, tally = inboxes.of(debtor.viewer), debtor.tally(page.most)
    last_reception = tx.memory.presence.last_reception(seat_id)
    refusals = recent_refusals(tx, seat_id)
    status = SeatStatus(
        agent_id=seat_id,
        state=debtor.presence,
        reception=debtor.reception,
        reception_age_minutes=minutes_or_none(last_reception, tx.now),
        deaf=debtor.reception == "stale" and inbox.obligations > 0,
        unread=inbox.rows,
        pending_obligations=inbox.obligations,
        oldest_pending_minutes=minutes_or_none(inbox.oldest_at, tx.now),
        owed_answers=tally.owed,
        oldest_owed_minutes=minutes_or_none(tally.oldest_at, tx.now),
        last_contact_minutes=minutes_or_none(
            tx.memory.presence.last_contact(seat_id, tx.now), tx.now
        ),
        escalated_owed=tally.overdue,
        owed_consumption=owed.count(debtor.viewer, Debt.consume, page),
        acked_unanswered=tally.acked,
        silence_class=tally.silence_class,
        refused_sends_1h=len(refusals),
    )
    if reader is None or reader.operator:
        shown = [post for post in refusals if reader is None or _may_see(tx, reader, post)]
        status.last_refusal = _as_refused(shown[-1]) if shown else None
    if inbox.is_cut:
        note_cut(status, "unread", "pending_obligations")
    if tally.owed == page.most:
        note_cut(status, "escalated_owed", "acked_unanswered")
    return page.marked(status, "owed_answers", "owed_consumption")


def _may_see(tx: Tx, reader: Seat, post: RefusedPost) -> bool:
    """A post to a channel that does not exist has nothing to hide."""
    is_misaimed = channels.find(tx, post.channel, reader.id) is None
    return is_misaimed or visibility.may_know(tx, reader, post.channel)


def _as_refused(post: RefusedPost) -> RefusedSend:
    return RefusedSend(ts=post.at, channel=post.channel, code=STATUS[post.code], detail=post.detail)
