"""The lists of `/owed`."""

from collections.abc import Iterable

from agora_generated.models.attention import CloseRow, ConsumeRow, ObligationRow, WaitingRow
from agora_server.attention import duties
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import claims, members, seats, tasks, threads
from agora_server.records.debts import Debt
from agora_server.records.rows import Row
from agora_server.records.threads import Thread

CLOSE_AFTER_SECONDS = 300


def to_answer(viewer: Viewer) -> list[Thread]:
    """Questions, then addressed directives, then the rest; each group oldest first."""
    tx = viewer.tx
    found = threads.at(tx, {debt.root for debt in viewer.debts(Debt.named, Debt.directive)})
    if viewer.grant and viewer.grant.reporting_since is not None:
        requests = threads.open_from(tx, seats.operator_ids(tx))
        found |= {t.row.pos: t for t in requests if t.row.channel in viewer.channels}
    owed = [thread for thread in found.values() if is_owed(viewer, thread)]
    return sorted(owed, key=lambda thread: (_group(thread.row), thread.row.pos))


def has_overdue(viewer: Viewer) -> bool:
    """Each question to an offline seat asks this, so it loads no more rows than it must."""
    candidates: Iterable[Thread]
    if viewer.grant and viewer.grant.reporting_since is not None:
        candidates = to_answer(viewer)
    else:
        soonest = min(map(viewer.sla_seconds, viewer.channels), default=0)
        old = viewer.debts(Debt.named, Debt.directive, until=viewer.tx.now - soonest)
        candidates = (threads.get(viewer.tx, debt.root) for debt in old)
    return any(viewer.is_late(thread.row) and is_owed(viewer, thread) for thread in candidates)


def obligations(viewer: Viewer) -> list[ObligationRow]:
    rows = [_as_obligation(viewer, thread) for thread in to_answer(viewer)]
    progress = tasks.progress_of(viewer.tx, [row.id for row in rows]) if rows else {}
    for row in rows:
        row.tasks, row.open_tasks = progress.get(row.id, (0, 0))
    return rows


def _as_obligation(viewer: Viewer, thread: Thread) -> ObligationRow:
    row = thread.row
    return ObligationRow(
        channel=row.channel,
        id=row.id,
        seq=row.seq,
        sender=row.sender,
        title=row.title,
        pending_asks=[ask.id for ask in thread.open_asks],
        asks_naming_you=thread.asks_for(viewer.id),
        created_at=row.created_at,
        escalated=viewer.is_late(row),
    )


def to_consume(viewer: Viewer) -> list[ConsumeRow]:
    pairs = sorted((debt.root, debt.message) for debt in viewer.debts(Debt.consume))
    found = threads.at(viewer.tx, {pos for pair in pairs for pos in pair})
    return [_as_consume(found[root].row, found[answer].row) for root, answer in pairs]


def to_close(viewer: Viewer) -> list[CloseRow]:
    ripe = viewer.debts(Debt.close, until=viewer.tx.now - CLOSE_AFTER_SECONDS)
    return [
        CloseRow(
            channel=thread.row.channel,
            id=thread.row.id,
            seq=thread.row.seq,
            title=thread.row.title,
            answered_by=thread.standing.latest_replier or "",
            answered_at=thread.standing.latest_reply_at,
            declined_asks=thread.declined_asks,
            declined_by=thread.decliners,
        )
        for thread in threads.at(viewer.tx, (debt.root for debt in ripe)).values()
    ]


def waiting_on(viewer: Viewer) -> list[WaitingRow]:
    return [
        WaitingRow(
            channel=thread.row.channel,
            seq=thread.row.seq,
            ask=ask.id,
            seat=seat,
            state=waiting_state(viewer.tx, thread.row, seat),
        )
        for thread in threads.open_from(viewer.tx, [viewer.id])
        if thread.row.channel in viewer.channels
        for ask in thread.pending
        for seat in dict.fromkeys(ask.to or thread.row.to)
        if seat != viewer.id and not thread.replied(seat)
    ]


def waiting_state(tx: Tx, question: Row, seat_id: str) -> str:
    if not seats.is_active(tx, seat_id):
        return "retired"
    has_seen = members.cursor_of(tx, seat_id, question.channel) >= question.seq
    return "acked-past-no-reply" if has_seen else "not-yet-acked"


def _group(row: Row) -> int:
    return 0 if row.is_question else 1 if row.to else 2


def is_owed(viewer: Viewer, thread: Thread) -> bool:
    row, me, grant = thread.row, viewer.id, viewer.grant_for(thread.row)
    if not row.is_question:
        return duties.is_live_directive(thread, me, grant)
    if row.sender == me or not thread.is_open:
        return False
    if duties.carries(row, grant):
        return True
    if me not in thread.awaited:
        return False
    if not thread.replied(me):
        return True
    if thread.asks and all(ask.named and me not in ask.named for ask in thread.pending):
        return False
    if row.from_operator and me in row.to:
        return True
    return not claims.holds_linked_claim(viewer.tx, me, row.id, row.reference)


def _as_consume(question: Row, answer: Row) -> ConsumeRow:
    return ConsumeRow(
        channel=question.channel,
        id=question.id,
        seq=question.seq,
        title=question.title,
        your_asks=[ask for ask in answer.answers if ask not in answer.declines],
        answered_by=answer.sender,
        answer_id=answer.id,
        answer_seq=answer.seq,
        answer_created_at=answer.created_at,
    )
