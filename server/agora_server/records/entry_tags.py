"""Tags store rows with the lists that they belong on, so that no view reads the settled ones."""

from collections.abc import Collection, Iterator

from agora.protocol import claims as wording
from agora_server.core import keys, properties
from agora_server.core.paging import ALL
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import citations, claims, decisions, entries, phases, tasks, work_items
from agora_server.records.claims import Claim
from agora_server.records.entries import Entry, EntryWritten

AWAITS_REVIEW = "review"
DONE = "done"
PARKED = "parked"
FOR_OPERATOR = "operator"
"""A plain claim that is parked on one."""
WORKED_ON = "working"
"""A plain claim that is neither done nor parked."""
OPEN_PHASE = "phase"
OPEN_GATE = "gate"
OPEN_WORK = "work"
"""Of plain rows that nobody has claimed. Tasks have lists of their own."""

GATE_PREFIX = "gate:"

_TAG_BYTES = 100
_TAGGING_DUE = "entries_to_tag"


def undecided_for(seat_id: str) -> str:
    return _fitted(f"queue:{seat_id}")


def claim_on(source: str) -> str:
    return _fitted(f"source:{source}")


def decision_citing(item: str) -> str:
    return _fitted(f"cites:{item}")


def waiting_on(channel: str, key: str) -> str:
    return _fitted(f"waits:{channel}/{key}")


def depending_on(seat_id: str) -> str:
    """A waiting or parked claim that the seat holds, or is needed for."""
    return _fitted(f"depends:{seat_id}")


def cadence_of(holder: str) -> str:
    return _fitted(f"cadence:{holder}")


def _fitted(tag: str) -> str:
    """A member may make it longer than an entry of PostgreSQL's indexes can be."""
    return tag if len(tag.encode()) <= _TAG_BYTES else keys.digest(tag)


def places(tx: Tx, tag: str) -> list[tuple[str, str]]:
    """The key and the channel of each."""
    return tx.all("SELECT key, channel FROM entry_tags WHERE tag = ?", tag)


def count(tx: Tx, tag: str, within: Collection[str], most: int) -> int:
    return tx.count(f"entry_tags WHERE tag = ? AND channel {AMONG}", tag, among(within), most=most)


def channels_with(tx: Tx, tag: str) -> Iterator[str]:
    """It steps from one to the next, so that their rows are not read."""
    sql = "SELECT channel FROM entry_tags WHERE tag = ? AND channel > ? ORDER BY channel LIMIT 1"
    channel = ""
    while channel := tx.value(sql, tag, channel):
        yield channel


def oldest(tx: Tx, tag: str, limit: int) -> list[tuple[str, float]]:
    """The channel of each, and when it was written."""
    return tx.all(
        "SELECT channel, at FROM entry_tags WHERE tag = ? ORDER BY at LIMIT ?", tag, limit
    )


def written_before(tx: Tx, tag: str, channel: str, moment: float, most: int = ALL) -> int:
    rows = "entry_tags WHERE tag = ? AND channel = ? AND at < ?"
    return tx.count(rows, tag, channel, moment, most=most)


def first_written_from(tx: Tx, tag: str, channel: str, moment: float) -> float | None:
    sql = "SELECT min(at) FROM entry_tags WHERE tag = ? AND channel = ? AND at >= ?"
    at: float | None = tx.value(sql, tag, channel, moment)
    return at


def entry_written(tx: Tx, written: EntryWritten) -> None:
    entry = written.entry
    _tag(tx, entry)
    # A verdict bears on its claim's lists, and a claim on its work item's.
    for prefix, other in (decisions.PREFIX, claims.PREFIX), (claims.PREFIX, work_items.PREFIX):
        if entry.key.startswith(prefix) and (
            related := entries.find(tx, entry.channel, other + entry.key.removeprefix(prefix))
        ):
            _tag(tx, related)


def tag_older_rows(tx: Tx) -> None:
    """For a database from before today's tags."""
    if properties.get(tx, _TAGGING_DUE) is not None:
        tagged = (work_items.PREFIX, decisions.PREFIX, claims.PREFIX, phases.PREFIX)
        for prefix in (*tagged, GATE_PREFIX, undecided_for("")):
            for entry in entries.in_every_channel(tx, prefix):
                _tag(tx, entry)
        properties.delete(tx, _TAGGING_DUE)


def _tag(tx: Tx, entry: Entry) -> None:
    tx.run("DELETE FROM entry_tags WHERE channel = ? AND key = ?", *entry.place)
    sql = "INSERT INTO entry_tags (tag, channel, key, at) VALUES (?, ?, ?, ?)"
    at = tx.corrected(entry.updated_at)
    tx.run_many(sql, [(tag, *entry.place, at) for tag in set(_tags(tx, entry))])


def _tags(tx: Tx, entry: Entry) -> Iterator[str]:
    if entry.key.startswith(claims.PREFIX):
        claim = Claim(entry)
        if claim.source:
            yield claim_on(claim.source)
        if awaits_review(tx, claim):
            yield AWAITS_REVIEW
        yield from [DONE] if claim.is_done else _tags_while_live(claim)
    elif entry.key.startswith(decisions.PREFIX):
        yield from map(decision_citing, citations.cited_in(entry.value))
    elif tag := _tag_while_open(tx, entry):
        yield tag
    elif entry.key.startswith("queue:"):
        _, seat_id, *slug = entry.key.split(":", 2)
        if slug and not entry.fields.get("decided"):
            yield undecided_for(seat_id)


def _tags_while_live(claim: Claim) -> Iterator[str]:
    if claim.is_parked:
        yield PARKED
    if claim.period_seconds:
        yield cadence_of(claim.holder)
    if target := claim.waiting_on:
        yield from (waiting_on(target.channel, target.key), depending_on(claim.holder))
    if claim.is_of_task:
        return
    if not claim.is_parked:
        yield WORKED_ON
        return
    yield from map(depending_on, filter(None, (claim.holder, claim.needs_from)))
    if claim.blocked_on == "operator":
        yield FOR_OPERATOR


def _tag_while_open(tx: Tx, entry: Entry) -> str | None:
    if entry.key.startswith(phases.PREFIX) and phases.as_phase(entry).status == "open":
        return OPEN_PHASE
    if entry.key.startswith(GATE_PREFIX) and is_asked(entry):
        return OPEN_GATE
    if entry.key.startswith(work_items.PREFIX) and work_items.is_open(entry):
        item = entry.key.removeprefix(work_items.PREFIX)
        if not tasks.owning(tx, entry.channel, item) and not _is_claimed(tx, entry.channel, item):
            return OPEN_WORK
    return None


def is_asked(gate: Entry) -> bool:
    return str(gate.fields.get("status")).lower() == "asked"


def _is_claimed(tx: Tx, channel: str, item: str) -> bool:
    claim = entries.find(tx, channel, claims.PREFIX + item)
    return claim is not None and wording.state_of(claim.fields) != "abandoned"


def awaits_review(tx: Tx, claim: Claim) -> bool:
    if not claim.is_done or claim.entry.fields.get("review") not in ("operator", "delegate"):
        return False
    verdict = claims.verdict_on(tx, claim)
    return verdict is None or decisions.refuses(verdict)
