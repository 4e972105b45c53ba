"""Whether what a `queue:` row waits for has happened."""

from collections.abc import Callable, Mapping

from agora_server.core.tx import Tx
from agora_server.records import (
    decisions,
    entries,
    entry_tags,
    grants,
    log,
    seats,
    threads,
    work_items,
)

Condition = Mapping[str, str]


def holds(tx: Tx, condition: Condition | None) -> bool:
    """The store checked its shape when the row was written."""
    return bool(condition and _TESTS[condition["kind"]](tx, condition))


def _retired(tx: Tx, when: Condition) -> bool:
    return seats.is_retired(tx, when["agent"])


def _decision(tx: Tx, when: Condition) -> bool:
    return entries.find(tx, when["channel"], decisions.PREFIX + when["slug"]) is not None


def _work_status(tx: Tx, when: Condition) -> bool:
    item = entries.find(tx, when["channel"], work_items.PREFIX + when["item"])
    return item is not None and item.fields.get("status") == when["status"]


def _delegation(tx: Tx, when: Condition) -> bool:
    grant = grants.find(tx, when["agent"])
    return grant is not None and when["power"] in grant.powers


def _closed(tx: Tx, when: Condition) -> bool:
    row = log.find_in(tx, when["channel"], when["message_id"])
    if row is None:
        return False
    thread = threads.get(tx, row.pos)
    return not thread.is_open if row.is_question else row.is_retracted or thread.standing.sealed


def _gate(tx: Tx, when: Condition) -> bool:
    gate = entries.find(tx, when["channel"], entry_tags.GATE_PREFIX + when["slug"])
    return gate is not None and not entry_tags.is_asked(gate)


_TESTS: dict[str, Callable[[Tx, Condition], bool]] = {
    "retired": _retired,
    "decision": _decision,
    "work_status": _work_status,
    "delegation": _delegation,
    "closed": _closed,
    "gate": _gate,
}
