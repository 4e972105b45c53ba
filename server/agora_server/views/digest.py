"""One channel, folded into what is open, what is decided and what is in force."""

from typing import TypedDict

from agora_generated import limits
from agora_generated.models.messages import Kind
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
from agora_server.attention import threads
from agora_server.attention.threads import Thread
from agora_server.messages.rows import Ask, Row
from agora_server.storage.tx import Tx
from agora_server.store import entries, phases, rulings
from agora_server.store.entries import Entry
from agora_server.views import decisions


class _Brief(TypedDict):
    seq: int
    id: str
    sender: str
    title: str
    created_at: float


def of_channel(tx: Tx, channel: str, reader: str) -> Digest:
    declared = phases.in_channel(tx, channel)
    questions = [t for t in threads.open_in(tx, [channel]) if t.row.kind is Kind.message]
    decided = threads.latest_decided(tx, channel, limits.DIGEST_DECIDED)
    recorded = entries.in_channel(tx, channel, decisions.PREFIX)
    in_force = rulings.active(tx, channel)
    unacknowledged = rulings.unacknowledged(tx, channel, reader) if in_force else []
    sql = "SELECT decided, declined_asks FROM decided_counts WHERE channel = ?"
    decided_total, declined_asks = tx.one(sql, channel) or (0, 0)
    return Digest(
        channel=channel,
        phases=declared,
        phase_lines=[_phase_line(phase) for phase in declared],
        open_questions=[_as_question(thread) for thread in questions],
        decided=[_as_decided(thread) for thread in decided],
        decisions=[_as_entry(entry) for entry in recorded],
        rulings=[_as_entry(entry) for entry in in_force],
        unacknowledged_rulings=[
            DigestUnacknowledged(**dict(_as_entry(u.ruling)), ack_version=u.acknowledged_version)
            for u in unacknowledged
        ],
        counts=DigestCounts(
            open_questions=len(questions),
            decided_shown=len(decided),
            decided_total=decided_total,
            declined_asks=declined_asks,
            decisions=len(recorded),
            rulings=len(in_force),
            phases=len(declared),
            unacknowledged_rulings=len(unacknowledged),
        ),
    )


def _brief(row: Row) -> _Brief:
    return {
        "seq": row.seq,
        "id": row.id,
        "sender": row.sender,
        "title": row.title,
        "created_at": row.created_at,
    }


def _as_question(thread: Thread) -> DigestQuestion:
    asks = [_as_ask(ask) for ask in thread.pending]
    return DigestQuestion(**_brief(thread.row), status=thread.row.status, pending_asks=asks)


def _as_ask(ask: Ask) -> DigestAsk:
    shown = DigestAsk(id=ask.id, text=ask.text)
    if ask.to:
        shown.to = list(ask.to)
    return shown


def _as_decided(thread: Thread) -> DigestDecided:
    row, standing = thread.row, thread.standing
    if not row.is_question:
        return DigestDecided(**_brief(row), resolved=True)
    answerers = set().union(*standing.answered_by.values()) if thread.asks else standing.repliers
    shown = DigestDecided(**_brief(row), answered_by=sorted({*answerers} - {row.sender}))
    if standing.declined_by:
        shown.declined_by, shown.declined_asks = thread.decliners, thread.declined_asks
    if standing.resolved_by_sender and not thread.discharged:
        shown.self_resolved = True
    return shown


def _as_entry(entry: Entry) -> DigestEntry:
    return DigestEntry(
        key=entry.key, value=entry.value, version=entry.version, updated_by=entry.updated_by
    )


def _phase_line(phase: PhaseRow) -> str:
    line = f"{phase.key}: {phase.current} is {phase.status}"
    if phase.next:
        line += f"; {phase.next} {'must wait' if phase.status == 'open' else 'may start'}"
    return f"{line} (steward: {phase.steward})" if phase.steward else line
