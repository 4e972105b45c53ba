"""`claim:<task>` keys: who is doing what, who may change that, and what a parked task waits for."""

import hashlib
import json
import math
from typing import Any

from agora.protocol.names import HUB, parse_work_id
from agora.protocol.text import elide, one_line
from agora_generated.models.messages import Status
from agora_generated.models.values import ClaimParking, ClaimValue, ClaimWait
from agora_server.actions.store_writes import Write
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.core.values import as_object, fault, validated
from agora_server.records import claims, entries, log, members, posted_once
from agora_server.records.claims import Claim
from agora_server.records.entries import Entry
from agora_server.records.rows import Row

NEEDS_SHOWN = 400


def checked(tx: Tx, write: Write) -> object:
    if not isinstance(write.value, dict) and not write.was("owner"):
        return write.value
    claim = as_object(write.value, write.key)
    _settle_owner(write, claim)
    if "cadence_minutes" in claim:
        _check_cadence(write, claim)
    written = Claim(Entry(write.channel.name, write.key, 0, write.seat.id, tx.now, claim))
    if claim.get("waiting_on") is not None:
        claim["waiting_on"] = _stamped_wait(tx, write, claim, written.holder)
    if written.is_parked and not (write.stored and Claim(write.stored).is_parked):
        _check_parking(tx, write, written)
    if parse_work_id(write.name) and claim.get("item", write.name) != write.name:
        raise fault(write.key, f"`item` must be {write.name!r}, as in the key, or be left out")
    return claim


def _settle_owner(write: Write, claim: dict[str, Any]) -> None:
    stored = write.was("owner")
    if stored is not None:
        claim.setdefault("owner", stored)
    if not write.seat.operator and claim.get("owner") not in (write.seat.id, stored):
        raise fault(
            write.key, "`owner` must be you or stay as it is. Ask a colleague to claim it itself"
        )


def _check_cadence(write: Write, claim: dict[str, Any]) -> None:
    minutes = _minutes(claim["cadence_minutes"])
    validated(ClaimValue, {"cadence_minutes": minutes}, write.key)
    changed = minutes != _minutes(write.was("cadence_minutes"))
    if changed and not write.seat.operator and claim.get("owner") != write.seat.id:
        raise Refusal(
            Code.store_write_forbidden,
            "Only the claim's owner or an operator may set `cadence_minutes`. Leave it as it is, "
            "or take the claim by setting `owner`.",
        )


def _minutes(given: object) -> float:
    try:
        return float(str(given))
    except ValueError:
        return math.nan


def _stamped_wait(tx: Tx, write: Write, claim: dict[str, Any], holder: str) -> dict[str, object]:
    wait = as_object(claim["waiting_on"], "waiting_on")
    key = str(wait.get("key") or "").strip()
    channel = str(wait.get("channel") or write.channel.name).strip()
    validated(ClaimWait, {"channel": channel, "key": key}, "waiting_on")
    if (channel, key) == (write.channel.name, write.key):
        raise fault("waiting_on", "`key` must name another store row")
    # Before the lookup, so that the answer says nothing of a channel that the caller cannot read.
    for seat_id in (write.seat.id, holder):
        if not members.is_member(tx, channel, seat_id):
            raise fault(
                "waiting_on", f"{seat_id!r} cannot read {channel[:200]!r}. It must join first"
            )
    target = entries.get(tx, channel, key)
    return {"channel": channel, "key": key, "at_version": target.version}


def _check_parking(tx: Tx, write: Write, parked: Claim) -> None:
    parking = {"blocked_on": parked.blocked_on, "needs": parked.needs}
    validated(ClaimParking, parking, write.key, advice="A parked claim needs it.")
    needed = parked.needs_from
    if (needed or parked.blocked_on == "seat") and (
        needed == write.seat.id or not members.is_member(tx, write.channel.name, needed)
    ):
        raise fault(write.key, "`needs_from` must name another member of this channel")


def claim_of_another(write: Write) -> Claim | None:
    """The live claim that this write would replace, unless the writer holds it."""
    if write.stored is None or not write.key.startswith(claims.PREFIX):
        return None
    claim = Claim(write.stored)
    return None if claim.is_done or claim.holder == write.seat.id else claim


def check_seen(write: Write, held: Claim, expected: int | None) -> None:
    version = held.entry.version
    if expected == version or (expected is None and write.seat.operator):
        return
    raise Refusal(
        Code.version_conflict,
        f"{write.key!r} is held by {held.holder[:200]!r}, at version {version}. Choose other work "
        f"or ask the holder. To change it anyway, read it and write with expect_version={version}; "
        "the holder is told.",
        current_version=version,
    )


def tell_holder(tx: Tx, held: Claim, written: Entry) -> None:
    if not members.is_member(tx, written.channel, held.holder):
        return
    now = Claim(written)
    if now.is_done:
        outcome = "It is marked done."
    elif now.holder == held.holder:
        outcome = "Its holder is the same."
    else:
        outcome = f"It is now held by {now.holder[:200]!r}."
    body = (
        f"{written.updated_by} changed {held.holder}'s claim {written.key!r}, now at version "
        f"{written.version}. {outcome} Read it before you go on with that work."
    )
    log.announce(tx, written.channel, body, to=[held.holder])


def request_for(tx: Tx, claim: Claim) -> Row | None:
    """The row that was sent for what the claim needs now."""
    return posted_once.find(tx, claim.entry.channel, _once_key(claim), HUB)


def ask_for_need(tx: Tx, claim: Claim) -> Row | None:
    """Append the row if the claim calls for one that was never sent. Returns only a new row."""
    entry, needed = claim.entry, claim.needs_from
    waits = claim.is_parked and not claim.is_done and needed
    if not waits or not members.is_member(tx, entry.channel, needed) or request_for(tx, claim):
        return None
    needs = elide(one_line(claim.needs), NEEDS_SHOWN)
    body = (
        f"{entry.updated_by} has parked {entry.key!r} until you act. In its words, it needs: "
        f"{needs!r}. Reply here when that is done, or say why it cannot be."
    )
    row = log.announce(tx, entry.channel, body, status=Status.open, to=[needed])
    posted_once.take(tx, _once_key(claim), row)
    return row


def _once_key(claim: Claim) -> str:
    need = json.dumps([claim.entry.key, claim.needs_from, claim.needs])
    return "blocker:" + hashlib.sha256(need.encode()).hexdigest()
