"""The lists of `/owed`. A `step` is how many rows the caller expects to use."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial

from agora_generated.models.attention import (
    CloseRow,
    ConsumeRow,
    ObligationRow,
    OwedCounts,
    WaitingRow,
)
from agora_server.attention import duties
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import ALL, Key, Page, walk
from agora_server.core.tx import Tx
from agora_server.records import claims, debts, members, open_questions, seats, tasks, threads
from agora_server.records.debts import Debt, Owed, Proviso
from agora_server.records.open_questions import Listed
from agora_server.records.rows import Row
from agora_server.records.threads import Thread

CLOSE_AFTER_SECONDS = 300

_QUESTIONS = (Debt.asked, Debt.unfinished, Debt.replied)
_DIRECTIVES = (Debt.directive, Debt.relayed)


def oldest_first(viewer: Viewer, step: int, after: int = 0) -> Iterator[Owed]:
    """All that it has to answer, after a position."""
    return merged(*of_kinds(viewer, debts.TO_ANSWER, step, after), *_carried(viewer, step, after))


def of_kinds(viewer: Viewer, kinds: Iterable[Debt], step: int, after: int) -> list[Iterator[Owed]]:
    return [viewer.debts(kind, step, (after, ALL)) for kind in kinds if kind in viewer.kinds]


def to_answer(viewer: Viewer, step: int, after: Key = (0, 0)) -> Iterator[tuple[Key, Owed]]:
    """Questions, then addressed directives, then the rest. Each comes with its place."""
    for group, kinds in enumerate([_QUESTIONS, *([kind] for kind in _DIRECTIVES)]):
        if group >= after[0]:
            start = after[1] if group == after[0] else 0
            lists = of_kinds(viewer, kinds, step, start)
            carried = _carried(viewer, step, start) if kinds is _QUESTIONS else []
            yield from (((group, debt.root), debt) for debt in merged(*lists, *carried))


def with_more_to_say(viewer: Viewer, step: int) -> Iterator[Owed]:
    """As `to_answer`, less the questions to which the seat has said its part."""
    carried = (
        debt
        for debt in itertools.chain(*_carried(viewer, step, 0))
        if not debts.held_among(viewer.tx, viewer.id, Debt.said, [debt.root])
    )
    yield from merged(viewer.debts(Debt.asked, step), viewer.debts(Debt.unfinished, step), carried)
    for kind in _DIRECTIVES:
        yield from viewer.debts(kind, step)


def merged(*lists: Iterable[Owed]) -> Iterator[Owed]:
    """Oldest first, and each root once."""
    if len(lists) < 2:
        return itertools.chain(*lists)
    return (next(same) for _, same in itertools.groupby(heapq.merge(*lists), lambda it: it.root))


def _carried(viewer: Viewer, step: int, after: int) -> list[Iterator[Owed]]:
    """One list for a reporter, and none for another seat."""
    if not (grant := viewer.grant) or grant.reporting_since is None:
        return []
    within = [channel for channel in viewer.channels if grant.reaches(channel)]
    fetch = partial(open_questions.in_channels, viewer.tx, Listed.request, within, viewer.id)
    return [walk(fetch, lambda it: it.root, after, step)]


def seconds_until_overdue(viewer: Viewer) -> float | None:
    """Negative if something is already. None if it owes nothing."""
    shortest = min(map(viewer.sla_seconds, viewer.channels), default=0)
    soonest = None
    for debt in oldest_first(viewer, step=1):
        age = viewer.ages.since_timer(debt.since)
        left = viewer.sla_seconds(debt.channel) - age
        soonest = left if soonest is None else min(soonest, left)
        if soonest < 0 or soonest <= shortest - age:  # no younger one can be sooner
            break
    return soonest


def has_overdue(viewer: Viewer) -> bool:
    return (seconds_until_overdue(viewer) or 0) < 0


def is_owed(viewer: Viewer, thread: Thread) -> bool:
    """For one thread that is at hand. The lists above give the same answer."""
    row, me, grant = thread.row, viewer.id, viewer.grant_for(thread.row)
    if not row.is_question:
        return duties.is_live_directive(thread, me, grant)
    if row.sender == me or not thread.is_open:
        return False
    if duties.carries(row, grant):
        return True
    proviso = duties.owed_by_name(thread, me)
    if proviso is Proviso.unclaimed:
        return not claims.holds_linked_claim(viewer.tx, me, row.id, row.reference)
    return proviso is not None


def those_who_owe(
    thread: Thread, others: Iterable[str], viewer_for: Callable[[str], Viewer]
) -> list[str]:
    """Of the seats that it awaits and these others. Sorted."""
    viewers = map(viewer_for, sorted(thread.awaited.union(others)))
    return [it.id for it in viewers if thread.row.channel in it.channels and is_owed(it, thread)]


def obligations(viewer: Viewer, page: Page) -> list[ObligationRow]:
    listed = partial(to_answer, viewer, page.enough)
    roots = [debt.root for _, debt in page.take("to_answer", (0, 0), listed, lambda it: it[0])]
    found = threads.at(viewer.tx, roots)
    rows = [_as_obligation(viewer, found[root]) for root in roots]
    progress = tasks.progress_of(viewer.tx, [row.id for row in rows]) if rows else {}
    for row in rows:
        row.tasks, row.open_tasks = progress.get(row.id, (0, 0))
    return rows


def to_consume(viewer: Viewer, page: Page) -> list[ConsumeRow]:
    unread = page_of(viewer, Debt.consume, page)
    found = threads.at(viewer.tx, {pos for debt in unread for pos in (debt.root, debt.message)})
    return [_as_consume(found[debt.root].row, found[debt.message].row) for debt in unread]


def to_close(viewer: Viewer, page: Page) -> list[CloseRow]:
    ripe = page_of(viewer, Debt.close, page)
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


def waiting_on(viewer: Viewer, page: Page) -> list[WaitingRow]:
    waits = page_of(viewer, Debt.waiting, page)
    found = threads.at(viewer.tx, {debt.root for debt in waits})
    return [
        WaitingRow(
            channel=debt.channel,
            seq=debt.seq,
            ask=ask,
            seat=seat,
            state=waiting_state(viewer.tx, found[debt.root].row, seat),
        )
        for debt in waits
        for ask, seat in [found[debt.root].waits[debt.message]]
    ]


def waiting_state(tx: Tx, question: Row, seat_id: str) -> str:
    if not seats.is_active(tx, seat_id):
        return "retired"
    has_seen = members.cursor_of(tx, seat_id, question.channel) >= question.seq
    return "acked-past-no-reply" if has_seen else "not-yet-acked"


def counts(viewer: Viewer, page: Page, answer: Sized, consume: Sized, close: Sized) -> OwedCounts:
    """Takes this page's rows to answer, to consume and to close."""
    totals = OwedCounts(
        to_answer=page.total(answer, lambda: page.count(oldest_first(viewer, page.most))),
        to_consume=page.total(consume, lambda: count(viewer, Debt.consume, page)),
        to_close=page.total(close, lambda: count(viewer, Debt.close, page)),
    )
    return page.marked(totals, "to_answer", "to_consume", "to_close")


def page_of(viewer: Viewer, kind: Debt, page: Page) -> list[Owed]:
    listed = partial(viewer.debts, kind, page.enough, until=_until(viewer, kind))
    return page.take(kind.value, (0, 0), listed, lambda it: (it.root, it.message))


def count(viewer: Viewer, kind: Debt, page: Page) -> int:
    return page.count(viewer.debts(kind, page.most, until=_until(viewer, kind)))


def _until(viewer: Viewer, kind: Debt) -> float:
    return viewer.tx.now - CLOSE_AFTER_SECONDS if kind is Debt.close else ALL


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
