"""`decision:`, `work:` and `ruling:` keys."""

from agora.protocol.names import parse_work_id
from agora_generated import limits
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store import gates
from agora_server.store.shapes import Shape
from agora_server.store.writing import Write

_WORK_STATUSES = ("proposed", "planned", "completed", "deprecated")


def checked_decision(tx: Tx, write: Write) -> object:
    gates.check(tx, write.seat, write.room, gates.Act.decision)
    return write.value


def checked_work(tx: Tx, write: Write) -> object:
    if parse_work_id(write.name) is None:
        detail = (
            "A `work:` key ends in a work id: a lower-case name, `-` and a number, as in api-7."
        )
        raise Refusal(Code.invalid_store_key, detail)
    work = Shape(write.key, write.value)
    if work.word("status") not in _WORK_STATUSES:
        raise work.fault(
            f"`status` must be one of {', '.join(_WORK_STATUSES)}. Progress is not written here: "
            f"readers derive it from claim:{write.name}"
        )
    return work.fields


def checked_ruling(tx: Tx, write: Write) -> object:
    if not write.seat.operator:
        detail = "Only an operator may write a ruling. Record a `decision:` or ask an operator."
        raise Refusal(Code.operator_required, detail)
    ruling = Shape(write.key, write.value, ("text", "scope", "source_message_id", "active"))
    ruling.line("text", 2000, required=True)
    ruling.lines("scope", 32, limits.AGENT_ID_CHARS)
    ruling.fields["scope"] = [seat for seat in ruling.fields.get("scope") or () if seat]
    if not ruling.fields["scope"]:
        raise ruling.fault('`scope` must list the seats that it binds, or be ["*"] for all')
    ruling.line("source_message_id", 128, required=True)
    ruling.fields.setdefault("active", True)
    ruling.flag("active", required=True)
    return ruling.fields
