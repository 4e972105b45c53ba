"""One channel, folded into what is open, what is decided and what is in force."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from agora.protocol.text import elide, one_line
from agora_generated import limits
from agora_generated.models.standing import PhaseRow
from agora_generated.models.views import (
    Digest,
    DigestAsk,
    DigestCounts,
    DigestDecided,
    DigestEntry,
    DigestQuestion,
    DigestUnacknowledged,
)
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import decisions, entries, open_questions, phases, rulings, threads
from agora_server.records.entries import Entry
from agora_server.records.open_questions import Listed
from agora_server.records.rows import Ask
from agora_server.records.threads import Thread

EXCERPT_CHARS = 120


def of_channel(tx: Tx, channel: str, reader: str, page: Page) -> Digest:
    declared = phases.in_channel(tx, channel)
    open_here = (tx, Listed.message, [channel], "")
    listed = page.by_number(
        "open", partial(open_questions.in_channels, *open_here), lambda it: it.root
    )
    questions = threads.at(tx, (it.root for it in listed)).values()
    decided = list(_latest_decided(tx, channel))
    by_key = partial(entries.in_channel, tx, channel, decisions.PREFIX)
    recorded = page.by_name("decisions", by_key, lambda it: it.key)
    in_force = rulings.active(tx, channel)
    unacknowledged = rulings.unacknowledged(tx, channel, reader) if in_force else []
    totals = threads.decided_counts(tx, channel)
    digest = Digest(
        channel=channel,
        phases=declared,
        phase_lines=[_phase_line(phase) for phase in declared],
        open_questions=[_as_question(thread) for thread in questions],
        decided=decided,
        decisions=[_as_entry(entry) for entry in recorded],
        rulings=[_as_entry(entry) for entry in in_force],
        unacknowledged_rulings=[
            DigestUnacknowledged(**dict(_as_entry(u.ruling)), ack_version=u.acknowledged_version)
            for u in unacknowledged
        ],
        counts=DigestCounts(
            open_questions=page.total(listed, lambda: open_questions.count(*open_here, page.most)),
            decided_shown=len(decided),
            decided_total=totals.decided,
            declined_asks=totals.declined_asks,
            decisions=decisions.count_in(tx, channel),
            rulings=len(in_force),
            phases=len(declared),
            unacknowledged_rulings=len(unacknowledged),
        ),
    )
    page.marked(digest.counts, "open_questions")
    return digest


def _as_question(thread: Thread) -> DigestQuestion:
    row = thread.row
    shown = DigestQuestion(
        seq=row.seq,
        id=row.id,
        sender=row.sender,
        title=row.title,
        created_at=row.created_at,
        status=row.status,
        pending_asks=[_as_ask(ask) for ask in thread.pending],
    )
    if not row.title:
        shown.excerpt = _excerpt(row.body or next((ask.text for ask in thread.asks), ""))
    return shown


def _excerpt(text: str | None) -> str:
    return elide(one_line(text or ""), EXCERPT_CHARS) or "(no text)"


def _as_ask(ask: Ask) -> DigestAsk:
    shown = DigestAsk(id=ask.id, text=ask.text)
    if ask.to:
        shown.to = list(ask.to)
    return shown


def _latest_decided(tx: Tx, channel: str) -> Iterator[DigestDecided]:
    for row in threads.latest_decided(tx, channel, limits.DIGEST_DECIDED):
        brief: dict[str, Any] = {
            "seq": row.seq,
            "id": row.id,
            "sender": row.sender,
            "title": row.title,
            "created_at": row.created_at,
        }
        if not row.title:
            brief["excerpt"] = _excerpt(row.text)
        if row.is_resolved:
            yield DigestDecided(**brief, resolved=True)
            continue
        standing = row.standing
        answerers = (
            set().union(*standing.answered_by.values()) if row.has_asks else standing.repliers
        )
        shown = DigestDecided(**brief, answered_by=sorted({*answerers} - {row.sender}))
        if standing.declined_by or standing.resolved_by_sender:
            _add_how_it_ended(shown, threads.get(tx, row.pos))
        yield shown


def _add_how_it_ended(shown: DigestDecided, thread: Thread) -> None:
    if thread.decliners:
        shown.declined_by, shown.declined_asks = thread.decliners, thread.declined_asks
    if thread.standing.resolved_by_sender and not thread.discharged:
        shown.self_resolved = True


def _as_entry(entry: Entry) -> DigestEntry:
    return DigestEntry(
        key=entry.key, value=entry.value, version=entry.version, updated_by=entry.updated_by
    )


def _phase_line(phase: PhaseRow) -> str:
    line = f"{phase.key}: {phase.current} is {phase.status}"
    if phase.next:
        line += f"; {phase.next} {'must wait' if phase.status == 'open' else 'may start'}"
    return f"{line} (steward: {phase.steward})" if phase.steward else line
