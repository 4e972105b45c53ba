"""What waits for a seat, what is under way and what is done, across its channels."""

from collections.abc import Callable
from functools import partial

from agora.protocol.text import elide
from agora_generated import limits
from agora_generated.models.views import Board, BoardCounts, BoardQuestion, BoardQueued
from agora_server.attention import owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Key, Page, note_cut
from agora_server.records import (
    claims,
    decisions,
    entries,
    entry_tags,
    open_questions,
    pauses,
    threads,
)
from agora_server.records.debts import Debt, Owed
from agora_server.records.entries import Entry, Placed
from agora_server.records.open_questions import Listed
from agora_server.records.threads import Thread
from agora_server.views import board_work

QUESTION_CHARS = 120

_PAGED = ("pending_on_me", "queue", "proposals", "in_progress", "pending_review")


def for_viewer(viewer: Viewer, page: Page) -> Board:
    tx, me, channels = viewer.tx, viewer.id, list(viewer.channels)

    def stored(name: str, rows: Callable[[Key, int], list[Placed]]) -> list[Entry]:
        found = page.take(
            name, entries.START, lambda at: rows(at, page.enough), lambda it: it.place
        )
        return [it.entry for it in found]

    def tagged(name: str, tag: str) -> tuple[list[Entry], int]:
        found = stored(name, partial(entries.tagged_for, tx, me, tag))
        return found, page.total(found, lambda: entry_tags.count(tx, tag, channels, page.most))

    unnamed = (tx, Listed.proposal, channels, me)
    pending = _as_questions(viewer, owed.page_of(viewer, Debt.on_board, page))
    proposals = page.by_number(
        "proposals", partial(open_questions.in_channels, *unnamed), lambda it: it.root
    )
    queue, queue_total = tagged("queue", entry_tags.undecided_for(me))
    live = stored("in_progress", partial(entries.live_claims_for, tx, me))
    to_review, review_total = tagged("pending_review", entry_tags.AWAITS_REVIEW)
    backlog, backlog_total = board_work.backlog(tx, me, channels, page)
    done, done_total = decisions.newest(tx, channels, limits.BOARD_DONE)
    counts = BoardCounts(
        pending_on_me=page.total(pending, lambda: owed.count(viewer, Debt.on_board, page)),
        queue=queue_total,
        proposals=page.total(proposals, lambda: open_questions.count(*unnamed, page.most)),
        in_progress=page.total(live, lambda: claims.count_live(tx, page.most, channels)),
        pending_review=review_total,
        done_shown=len(done),
        done_total=done_total,
        backlog=backlog_total.rows,
    )
    if backlog_total.is_cut:
        note_cut(counts, "backlog")
    return Board(
        viewer=me,
        paused=pauses.current(tx) is not None,
        pending_on_me=sorted(pending, key=lambda question: not question.escalated),
        queue=list(map(_as_queued, queue)),
        proposals=_as_questions(viewer, proposals),
        in_progress=[board_work.under_way(tx, entry) for entry in live],
        pending_review=[board_work.to_review(tx, entry) for entry in to_review],
        done=done,
        backlog=backlog,
        finished=board_work.finished(tx, channels),
        counts=page.marked(counts, *_PAGED),
    )


def _as_questions(viewer: Viewer, listed: list[Owed]) -> list[BoardQuestion]:
    found = threads.at(viewer.tx, (it.root for it in listed))
    return [_as_question(viewer, thread) for thread in found.values()]


def _as_question(viewer: Viewer, thread: Thread) -> BoardQuestion:
    row = thread.row
    return BoardQuestion(
        channel=row.channel,
        seq=row.seq,
        id=row.id,
        sender=row.sender,
        q=row.title or elide(row.body, QUESTION_CHARS),
        since=row.created_at,
        age_minutes=round(viewer.ages.since(row.created_at) / 60, 1),
        pending_asks=[ask.id for ask in thread.pending],
        escalated=viewer.is_late(row),
    )


def _as_queued(entry: Entry) -> BoardQueued:
    place = {"channel": entry.channel, "key": entry.key, "updated_by": entry.updated_by}
    return BoardQueued(**entry.fields | place | {"q": str(entry.fields.get("q") or "")})
