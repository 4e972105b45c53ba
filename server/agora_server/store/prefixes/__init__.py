"""The rules of each key prefix. A rule refuses a write, or returns the value to store."""

from collections.abc import Callable

from agora_server.storage.tx import Tx
from agora_server.store.prefixes import channel, claim, gate, phase, queue, records
from agora_server.store.writing import Write

_RULES: dict[str, Callable[[Tx, Write], object]] = {
    "channel": channel.checked,
    "claim": claim.checked,
    "decision": records.checked_decision,
    "gate": gate.checked,
    "phase": phase.checked,
    "queue": queue.checked,
    "ruling": records.checked_ruling,
    "work": records.checked_work,
}


def checked_value(tx: Tx, write: Write) -> object:
    prefix, colon, _ = write.key.partition(":")
    rule = _RULES.get(prefix) if colon else None
    return rule(tx, write) if rule else write.value
