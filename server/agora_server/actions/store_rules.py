"""The rules of each key prefix. A rule refuses a write, or returns the value to store."""

from collections.abc import Callable
from typing import Any

from agora.protocol.names import parse_work_id
from agora_generated.models.values import (
    Act,
    ChannelSettings,
    GateValue,
    PhaseValue,
    QueueValue,
    RulingValue,
    WorkValue,
)
from agora_server.actions import claiming, file_rules, gates
from agora_server.actions.store_writes import Write, governs
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.core.values import as_object, fault, validated
from agora_server.records import grants, tasks
from agora_server.records.meta import META_KEY


def _checked_channel(tx: Tx, write: Write) -> object:
    if not governs(write.seat, write.channel):
        detail = "Only the channel's owner or an operator may write `channel:` keys. Ask one."
        raise Refusal(Code.owner_required, detail)
    return _checked_meta(write) if write.key == META_KEY else write.value


def _checked_meta(write: Write) -> object:
    meta = validated(ChannelSettings, write.value, write.key)
    # So that editing a purpose does not turn a noticeboard into an ordinary channel.
    if policy := write.was("traffic_policy"):
        meta.setdefault("traffic_policy", policy)
    return meta


_DECIDED = ("granted", "denied", "answered")
_STAMPS = ("decided_by", "under_proxy")


def _checked_gate(tx: Tx, write: Write) -> object:
    write.require_name()
    gate = _tidied_gate(write)
    owner = gate["owner"]
    if write.was("owner") not in (None, owner):
        raise _forbidden(f"{write.key!r} is for {write.was('owner')!r} to decide. Open a new gate.")
    if gate["status"] in _DECIDED:
        gate |= _stamps(tx, write, owner)
    else:
        _check_may_ask(write, gate.get("asked_by"))
    if gate["status"] == "granted" and not all(map(gate.get, ("asked_by", "acts"))):
        raise fault(write.key, "a grant needs `asked_by` and `acts`: who may do what")
    return gate


def _tidied_gate(write: Write) -> dict[str, Any]:
    given = {k: v for k, v in as_object(write.value, write.key).items() if k not in _STAMPS}
    gate = validated(GateValue, given | {"q": given.get("q") or ""}, write.key)
    if acts := gate.get("acts"):
        gate["acts"] = sorted(set(acts))
    return gate


def _stamps(tx: Tx, write: Write, owner: str) -> dict[str, object]:
    seat = write.seat
    if seat.operator or seat.id == owner:
        return {"decided_by": seat.id}
    if not gates.holds_proxy(tx, seat.id, write.channel.name):
        raise _forbidden(f"Only {owner!r} or an operator may decide {write.key!r}. Ask them.")
    if not gates.is_out_of_contact(tx, owner):
        raise _forbidden(f"{owner!r} is in contact, so a proxy may not decide for it. Ask it.")
    return {"decided_by": seat.id, "under_proxy": True}


def _check_may_ask(write: Write, asked_by: str | None) -> None:
    seat = write.seat
    if write.stored is None:
        if asked_by and asked_by != seat.id:
            raise _forbidden("A gate is asked in one's own name. Set `asked_by` to your id.")
        return
    # The last writer stands in for an asker who left `asked_by` out.
    parties = (write.was("owner"), write.was("asked_by") or write.stored.updated_by)
    if not seat.operator and seat.id not in parties:
        raise _forbidden(
            f"Only its asker, its owner or an operator may reopen or withdraw {write.key!r}. "
            "Open a gate of your own."
        )


def _forbidden(detail: str) -> Refusal:
    return Refusal(Code.store_write_forbidden, detail)


_COMPLETING = ("complete", "completed", "done", "closed")


def _checked_phase(tx: Tx, write: Write) -> object:
    write.require_name()
    if not _may_declare(tx, write):
        raise Refusal(
            Code.store_write_forbidden,
            f"{write.key!r} is declared by its steward, the channel's owner, an operator, or a "
            "delegate with `ruling` or `operational`. Ask one of them.",
        )
    given = as_object(write.value, write.key)
    status = given.setdefault("status", "open")
    if str(status).strip().lower() in _COMPLETING:
        gates.check(tx, write.seat, write.channel, Act.phase_complete)
    stamps = {"declared_by": write.seat.id, "declared_at": tx.now}
    # A model reads null as "left out", but a phase always has a status.
    given["status"] = status or ""
    phase = validated(PhaseValue, {k: stamps.get(k, v) for k, v in given.items()}, write.key)
    for path in write.value.get("paths") or ():
        file_rules.check(path)
    if steward := write.was("steward"):
        phase.setdefault("steward", steward)
    return phase | stamps


def _may_declare(tx: Tx, write: Write) -> bool:
    if governs(write.seat, write.channel) or write.was("steward") == write.seat.id:
        return True
    return grants.has_power(tx, write.seat.id, write.channel.name, "ruling", "operational")


_CONDITIONS = {
    "retired": ("agent",),
    "decision": ("channel", "slug"),
    "work_status": ("channel", "item", "status"),
    "delegation": ("agent", "power"),
    "closed": ("channel", "message_id"),
    "gate": ("channel", "slug"),
}


def _checked_queue(tx: Tx, write: Write) -> object:
    if not (write.seat.operator or grants.reports_in(tx, write.seat.id, write.channel.name)):
        raise Refusal(
            Code.store_write_forbidden,
            "Only an operator or a reporting delegate may write `queue:` keys. To get a decision, "
            "post an open question to the seat that decides.",
        )
    item = validated(QueueValue, write.value, write.key)
    if condition := item.get("done_when"):
        needed = _CONDITIONS[condition["kind"]]
        if condition.keys() != {"kind", *needed} or not all(condition.values()):
            exactly = f"the kind {condition['kind']} needs {', '.join(needed)}, and no other field"
            raise fault("done_when", exactly)
    return item


def checked_decision(tx: Tx, write: Write) -> object:
    gates.check(tx, write.seat, write.channel, Act.decision)
    return write.value


def checked_work(tx: Tx, write: Write) -> object:
    if parse_work_id(write.name) is None:
        detail = (
            "A `work:` key ends in a work id: a lower-case name, `-` and a number, as in api-7."
        )
        raise Refusal(Code.invalid_store_key, detail)
    advice = f"Progress is not written here: readers derive it from claim:{write.name}."
    validated(WorkValue, write.value, write.key, advice=advice)
    return write.value


def checked_ruling(tx: Tx, write: Write) -> object:
    if not write.seat.operator:
        detail = "Only an operator may write a ruling. Record a `decision:` or ask an operator."
        raise Refusal(Code.operator_required, detail)
    ruling = validated(RulingValue, write.value, write.key)
    ruling["scope"] = [seat for seat in ruling["scope"] if seat]
    if not ruling["scope"]:
        raise fault(write.key, '`scope` must list the seats that it binds, or be ["*"] for all')
    ruling.setdefault("active", True)
    return ruling


_RULES: dict[str, Callable[[Tx, Write], object]] = {
    "channel": _checked_channel,
    "claim": claiming.checked,
    "decision": checked_decision,
    "gate": _checked_gate,
    "phase": _checked_phase,
    "queue": _checked_queue,
    "ruling": checked_ruling,
    "work": checked_work,
}


def checked_value(tx: Tx, write: Write) -> object:
    prefix, colon, _ = write.key.partition(":")
    if prefix in ("work", "claim") and tasks.owning(tx, write.channel.name, write.name):
        raise _forbidden(
            f"{write.name} is a task, whose rows only the hub writes. Take, finish, block, release "
            "or edit it with `agora task` or the task tools."
        )
    rule = _RULES.get(prefix) if colon else None
    return rule(tx, write) if rule else write.value
