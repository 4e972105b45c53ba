"""`queue:<viewer>:<slug>` keys: decisions put before a seat."""

from agora_generated import limits
from agora_server.delegation import grants
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store.shapes import Shape
from agora_server.store.writing import Write

_FIELDS = (
    *("q", "options", "evidence", "waiting", "tier"),
    *("default", "decided", "since", "done_when"),
)
_CONDITIONS = {
    "retired": ("agent",),
    "decision": ("channel", "slug"),
    "work_status": ("channel", "item", "status"),
    "delegation": ("agent", "power"),
    "closed": ("channel", "message_id"),
    "gate": ("channel", "slug"),
}


def checked(tx: Tx, write: Write) -> object:
    if not (write.seat.operator or grants.reports_in(tx, write.seat.id, write.room.name)):
        raise Refusal(
            Code.store_write_forbidden,
            "Only an operator or a reporting delegate may write `queue:` keys. To get a decision, "
            "post an open question to the seat that decides.",
        )
    item = Shape(write.key, write.value, _FIELDS)
    item.line("q", 120, required=True)
    item.lines("options", 5, 120)
    item.lines("evidence", 8, 80)
    item.lines("waiting", 10, limits.AGENT_ID_CHARS)
    item.choice("tier", ("operator", "delegate"))
    item.line("default", 160)
    item.line("decided", 200)
    item.number("since")
    if item.fields.get("done_when") is not None:
        item.fields["done_when"] = _checked_condition(item.fields["done_when"])
    return item.fields


def _checked_condition(given: object) -> object:
    loose = Shape("done_when", given)
    loose.choice("kind", _CONDITIONS, required=True)
    needed = _CONDITIONS[loose.fields["kind"]]
    condition = Shape("done_when", given, ("kind", *needed))
    for name in needed:
        condition.as_line(name, 128, required=True)
    return condition.fields
