"""Acts that a channel allows only with a grant, and who may give one."""

from typing import Any

from agora.protocol.names import HUB
from agora_generated import limits
from agora_generated.models.values import Act
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import entries, entry_tags, grants, seats
from agora_server.records.channels import Channel
from agora_server.records.entries import Entry
from agora_server.records.grants import Grant
from agora_server.records.seats import Seat

PREFIX = entry_tags.GATE_PREFIX


def check(tx: Tx, seat: Seat, channel: Channel, act: Act) -> None:
    if act not in channel.meta.gated_acts or _has_authority(tx, seat.id, channel):
        return
    for gate in entries.in_channel(tx, channel.name, PREFIX):
        decider = str(gate.fields.get("decided_by"))
        if _grants(gate, seat.id, act, tx.now) and _has_authority(tx, decider, channel):
            return
    decider = "an operator" if channel.created_by == HUB else repr(channel.created_by)
    raise Refusal(
        Code.gate_required,
        f"{channel.name!r} gates `{act}`. Write a `gate:<slug>` key with status "
        f"`asked`, {decider} as "
        f"`owner`, your id as `asked_by` and `{act}` in `acts`; then ask them to grant it.",
    )


def holds_proxy(tx: Tx, seat_id: str, channel: str) -> bool:
    grant = grants.find(tx, seat_id)
    return grant is not None and "proxy" in grant.powers and grant.scope in ("*", channel)


def withdraw_proxy_grants(tx: Tx, ended: Grant) -> None:
    """What a seat granted for an absent owner lasts no longer than its proxy."""
    if "proxy" not in ended.powers:
        return
    for gate in entries.in_every_channel(tx, PREFIX):
        fields = gate.fields
        by_proxy = fields.get("under_proxy") and fields.get("decided_by") == ended.seat
        if by_proxy and fields.get("status") == "granted":
            answer = f"The proxy under which {ended.seat} granted this has ended. Ask again."
            withdrawn = fields | {"status": "withdrawn", "answer": answer}
            entries.put(tx, gate.channel, gate.key, withdrawn, HUB)


def _has_authority(tx: Tx, seat_id: str, channel: Channel) -> bool:
    return (
        seat_id == channel.created_by
        or seats.is_operator(tx, seat_id)
        or holds_proxy(tx, seat_id, channel.name)
    )


def _grants(gate: Entry, seat_id: str, act: Act, now: float) -> bool:
    fields = gate.fields
    expiry: Any = fields.get("expires_at")
    return (
        fields.get("status") == "granted"
        and fields.get("asked_by") == seat_id
        and act in (fields.get("acts") or ())
        and (expiry is None or (type(expiry) in (int, float) and expiry >= now))
    )


def note_start(tx: Tx) -> None:
    tx.memory.started_at = tx.steady


def is_out_of_contact(tx: Tx, seat_id: str) -> bool:
    seat = seats.find(tx, seat_id)
    if seat is None:
        return True
    last = tx.memory.presence.last_contact(seat_id, tx.now)
    if last is None:
        last = tx.started_at
        # Contact before the start is forgotten, but a seat registered since has never made any.
        if tx.corrected(seat.created_at) > last:
            return True
    return tx.now - last >= limits.OUT_OF_CONTACT_SECONDS
