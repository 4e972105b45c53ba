"""The operators' open questions: who has each one, and what they in turn are waiting for."""

import heapq
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from agora_generated.models.oversight import DoctorAsk, DoctorRequest, DoctorRequestClaim
from agora_server.attention import owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Page, note_cut, walk
from agora_server.core.tx import Tx
from agora_server.records import entries, entry_tags, grants, seats, threads
from agora_server.records.claims import Claim
from agora_server.records.pauses import Ages
from agora_server.records.threads import Thread
from agora_server.views.ages import seconds_since
from agora_server.watchdog import doctor_seats
from agora_server.watchdog.doctor_seats import RecentWork


class _Request(NamedTuple):
    thread: Thread
    owed_by: list[str]
    taken: list[Claim]

    @property
    def owners(self) -> list[str]:
        return sorted({claim.holder for claim in self.taken})

    @property
    def responsible(self) -> list[str]:
        return self.owners or self.owed_by


def open_ones(tx: Tx, only: str, page: Page) -> list[DoctorRequest]:
    """Oldest first. With `only`, those that this seat owns or owes."""
    viewer_for, reporters = cache(partial(Viewer, tx)), [it.seat for it in grants.reporters(tx)]

    def request(thread: Thread) -> _Request:
        sources = map(entry_tags.claim_on, (thread.row.id, thread.row.reference))
        taken = [Claim(entry) for source in sources for entry in entries.tagged(tx, source)]
        return _Request(thread, owed.those_who_owe(thread, reporters, viewer_for), taken)

    def requests(after: int, step: int) -> Iterator[_Request]:
        fetch = partial(threads.open_from, tx, seats.operator_ids(tx))
        found = map(request, walk(fetch, lambda it: it.row.pos, after, step))
        return (it for it in found if not only or only in (*it.owners, *it.owed_by))

    @cache
    def awaited_by(seat_id: str) -> tuple[list[tuple[int, DoctorAsk]], bool]:
        """Each with its question's position, and whether the seat has more questions."""
        asked = threads.open_from(tx, [seat_id], 0, page.enough)
        found = [(it.row.pos, ask) for it in asked[: page.limit] for ask in _awaited(tx, it)]
        return found, len(asked) > page.limit

    def described(request: _Request) -> DoctorRequest:
        theirs = [awaited_by(seat_id) for seat_id in request.responsible]
        asks = heapq.merge(*(found for found, _ in theirs), key=lambda it: it[0])
        shown = _as_request(tx, request, [ask for _, ask in asks], work)
        if any(has_more for _, has_more in theirs):
            note_cut(shown, "outstanding_asks")
        return page.marked(shown, "outstanding_asks")

    listed = page.by_number("requests", requests, lambda it: it.thread.row.pos)
    work = RecentWork(tx, {seat for it in listed for seat in it.responsible})
    return list(map(described, listed))


def _as_request(
    tx: Tx, request: _Request, outstanding: list[DoctorAsk], work: RecentWork
) -> DoctorRequest:
    thread, row, ages = request.thread, request.thread.row, Ages(tx)
    sender: dict[str, Any] = {"from": row.sender}
    return DoctorRequest(
        id=row.id,
        channel=row.channel,
        seq=row.seq,
        title=row.title,
        age_seconds=seconds_since(tx.corrected(row.created_at), tx.now),
        pending_asks=[ask.id for ask in thread.pending],
        ask_progress=thread.ask_progress,
        owned_by=request.owners,
        owed_by=request.owed_by,
        replied_by=sorted(thread.standing.repliers),
        owner_last_work_seconds=work.seconds_since_any(request.responsible),
        claims=[_as_claim(claim, ages) for claim in request.taken],
        outstanding_asks=outstanding,
        **sender,
    )


def _as_claim(claim: Claim, ages: Ages) -> DoctorRequestClaim:
    described = doctor_seats.describe(claim, ages)
    return DoctorRequestClaim(
        key=described.key,
        owner=claim.holder,
        status=described.status,
        status_text=described.status_text,
        next_step=described.next_step,
        idle_seconds=described.idle_seconds,
        done=claim.is_done,
    )


def _awaited(tx: Tx, thread: Thread) -> Iterator[DoctorAsk]:
    row = thread.row
    named = {ask.id: list(ask.named) or row.to for ask in thread.pending}
    for ask_id, seat_ids in (named if thread.asks else {"(unstructured)": row.to}).items():
        for seat_id in dict.fromkeys(seat_ids):
            if seat_id != row.sender and not thread.replied(seat_id):
                state = owed.waiting_state(tx, row, seat_id)
                yield DoctorAsk(
                    asker=row.sender,
                    where=row.reference,
                    ask=ask_id,
                    waiting_on=seat_id,
                    state="not-yet-served" if state == "not-yet-acked" else state,
                    age_seconds=seconds_since(tx.corrected(row.created_at), tx.now),
                )
