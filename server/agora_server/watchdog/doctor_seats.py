"""One seat, as the doctor sees it."""

from collections.abc import Collection, Iterable, Iterator

from agora.protocol.names import HUB
from agora.protocol.text import elide
from agora_generated.codes import STATUS
from agora_generated.models.oversight import (
    DoctorClaim,
    DoctorDebts,
    DoctorEpisodes,
    DoctorHoldUp,
    DoctorReach,
    DoctorSeat,
    DoctorWork,
)
from agora_server.attention import owed
from agora_server.core.paging import Page, note_cut
from agora_server.core.tx import Tx
from agora_server.records import blocks, charter_receipts, claims, pauses, traffic
from agora_server.records.claims import Claim
from agora_server.records.debts import Debt
from agora_server.records.pauses import Ages
from agora_server.records.seats import Seat
from agora_server.views.ages import seconds_or_none, seconds_since
from agora_server.watchdog import silence
from agora_server.watchdog.debtors import Debtor, Tally
from agora_server.watchdog.status import recent_refusals

LOOKBACK_SECONDS = 86400


class RecentWork:
    def __init__(self, tx: Tx, seat_ids: Collection[str]) -> None:
        self._posts = _ages(tx, traffic.POST, seat_ids)
        self._writes = _ages(tx, traffic.WRITE, seat_ids)

    def seconds_since_any(self, seat_ids: Iterable[str]) -> float | None:
        kinds = (self._posts, self._writes)
        return min((ages[s] for s in seat_ids for ages in kinds if s in ages), default=None)

    def of(self, seat_id: str) -> DoctorWork:
        latest = self.seconds_since_any([seat_id])
        return DoctorWork(
            last_post_seconds=self._posts.get(seat_id),
            last_write_seconds=self._writes.get(seat_id),
            last_work_seconds=latest,
            worked_within_lookback=latest is not None,
        )


def _ages(tx: Tx, acts: tuple[str, ...], seat_ids: Collection[str]) -> dict[str, float]:
    return {
        seat_id: seconds_since(at, tx.now)
        for seat_id, at in traffic.latest(tx, acts, seat_ids).items()
        if tx.now - at <= LOOKBACK_SECONDS
    }


NEXT_STEP_CHARS = 160


def examine(tx: Tx, examined: list[Seat], page: Page) -> list[DoctorSeat]:
    work = RecentWork(tx, [seat.id for seat in examined])
    return [_examine(tx, seat, work, page) for seat in examined]


def _examine(tx: Tx, seat: Seat, work: RecentWork, page: Page) -> DoctorSeat:
    debtor = Debtor(tx, seat.id)
    tracker, grant, tally = tx.memory.presence, debtor.viewer.grant, debtor.tally(page.most)
    claimed = claims.held_by(tx, seat.id, None, page.enough)
    held = claimed[: page.limit]
    since = silence.episodes_of(tx, seat.id)
    found = DoctorSeat(
        agent_id=seat.id,
        operator=seat.operator,
        delegate_powers=grant.powers if grant else [],
        reachable=DoctorReach(
            presence=debtor.presence,
            reception=debtor.reception,
            reception_age_seconds=seconds_or_none(tracker.last_reception(seat.id), tx.now),
            last_contact_seconds=seconds_or_none(tracker.last_contact(seat.id, tx.now), tx.now),
        ),
        did_work=work.of(seat.id),
        owes=_debts(tx, seat, debtor, tally, page),
        working_on=[describe(claim, debtor.viewer.ages) for claim in held],
        held_up_by=list(_hold_ups(tx, seat, held, debtor.viewer.ages)),
        silence_class=tally.silence_class,
        episodes=DoctorEpisodes(
            dark_since=since.get("dark"), deaf_since=since.get("deaf"), lurk_since=since.get("lurk")
        ),
    )
    if len(claimed) > len(held):
        note_cut(found, "working_on", "held_up_by")
    return found


def describe(claim: Claim, ages: Ages) -> DoctorClaim:
    entry = claim.entry
    idle, period = ages.since(entry.updated_at), claim.period_seconds
    return DoctorClaim(
        channel=entry.channel,
        key=entry.key,
        status=claim.state_word or "(none)",
        status_text=elide(claim.status, NEXT_STEP_CHARS),
        next_step=elide(str(entry.fields.get("next_step") or ""), NEXT_STEP_CHARS),
        idle_seconds=round(idle, 1),
        next_ping_in_seconds=None if period is None else round(period - idle, 1),
    )


def _debts(tx: Tx, seat: Seat, debtor: Debtor, tally: Tally, page: Page) -> DoctorDebts:
    found = DoctorDebts(
        to_answer=tally.owed,
        escalated=tally.overdue,
        to_consume=owed.count(debtor.viewer, Debt.consume, page),
        to_close=owed.count(debtor.viewer, Debt.close, page),
        oldest_seconds=seconds_or_none(tally.oldest_at, tx.now),
        acked_unanswered=tally.acked,
        waiting_on_others=owed.count(debtor.viewer, Debt.waiting, page),
        charters_stale=len(charter_receipts.unread(tx, seat)),
    )
    if tally.owed == page.most:
        note_cut(found, "escalated", "acked_unanswered")
    return page.marked(found, "to_answer", "to_consume", "to_close", "waiting_on_others")


def _hold_ups(tx: Tx, seat: Seat, held: list[Claim], ages: Ages) -> Iterator[DoctorHoldUp]:
    if block := blocks.find(tx, HUB, seat.id):
        left = None if block.expires_at is None else round(block.expires_at - tx.now, 1)
        yield DoctorHoldUp(kind="hub-block", until=block.expires_at, seconds_left=left)
    if not seat.is_active:
        yield DoctorHoldUp(kind="retired", at=seat.retired_at)
    if paused := pauses.current(tx):
        yield DoctorHoldUp(kind="hub-paused", since=paused.since)
    if refusals := recent_refusals(tx, seat.id):
        yield DoctorHoldUp(
            kind="send-refused",
            count=len(refusals),
            last_code=STATUS[refusals[-1].code],
            last_seconds_ago=seconds_since(refusals[-1].at, tx.now),
        )
    for parked in (describe(claim, ages) for claim in held if claim.is_parked):
        yield DoctorHoldUp(
            kind="claim-parked",
            ref=f"{parked.channel}/{parked.key}",
            status=parked.status,
            idle_seconds=parked.idle_seconds,
        )
