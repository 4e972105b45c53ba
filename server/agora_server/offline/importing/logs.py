"""Feeds every channel's rows to the hub in the order they were written, hashes and all."""

import json
from typing import Any, NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from agora.protocol.ledger import ChainCheck, canonical_json
from agora.protocol.names import HUB
from agora_generated.models.attention import MessageAttachment
from agora_generated.models.messages import Kind, Status, Urgency
from agora_server.core.tx import Tx
from agora_server.offline.importing import poison
from agora_server.offline.importing.delegations import History
from agora_server.offline.importing.source import CannotImport
from agora_server.offline.importing.transfer import Transfer
from agora_server.records import log, seats
from agora_server.records.rows import Authority, Row

DEEPEST_HASHED = 400
"""Checking a ledger takes a stack frame for each level."""

_PASSED_THROUGH = {
    "retracted": True,
    "status": "fyi",
    "title": "",
    "data": None,
    "body": f"[retracted by {HUB}]",
}

_HEADS = "channel, count(*), max(seq), hash"  # SQLite takes the hash from the row with the max


class _Ask(TypedDict):
    id: str
    text: str
    to: NotRequired[list[str] | None]
    assignee: NotRequired[str | None]


class _ReadByTheHub(TypedDict, total=False):
    asks: list[_Ask] | None
    answers: list[str] | None
    declines: list[str] | None
    attachments: list[MessageAttachment] | None
    signature: str | None


_DATA = TypeAdapter(_ReadByTheHub)


def bring(transfer: Transfer, grants: History) -> None:
    tx, operators = transfer.tx, set(seats.operator_ids(transfer.tx))
    chains: dict[str, ChainCheck] = {}
    for stored in transfer.stream("messages", tail="ORDER BY written"):
        row = _as_row(tx, stored)
        fault = _fault_in(row.data)
        is_hashable = not fault or _is_hashable(row.data)
        chain = chains.setdefault(row.channel, ChainCheck(row.channel))
        turn = row.hashed_fields() | {"hash": stored["hash"]}
        chain.add(turn if is_hashable else turn | _PASSED_THROUGH)
        if not is_hashable:
            row.data = None
        if stored["retracted_at"] is not None:
            by = stored["retracted_by"] or row.sender
            log.store_retracted(
                tx, row, stored["hash"], by if is_hashable else HUB, stored["retracted_at"]
            )
        elif fault:
            log.store_retracted(tx, row, stored["hash"], HUB, tx.now)
            transfer.remarks.append(f"Retracted {row.reference}: its data holds {fault}.")
        else:
            row.authority = "operator" if row.sender in operators else _delegated(tx, row, grants)
            log.store(tx, row, stored["hash"])
    transfer.remarks.extend(
        f"The ledger of {chain.channel} was already broken at seq {chain.broken_at}, and stays so."
        for chain in chains.values()
        if chain.broken_at is not None
    )


def check_heads(transfer: Transfer) -> None:
    theirs = set(map(tuple, transfer.source.rows("messages", _HEADS, "GROUP BY channel")))
    ours = set(log.chain_heads(transfer.tx))
    if differing := sorted({channel for channel, *_ in theirs ^ ours}):
        raise CannotImport(
            f"The ledger of {', '.join(differing)} did not come over whole. Try again from a "
            "snapshot that agorahub's `agora backup` made."
        )


def _as_row(tx: Tx, stored: Any) -> Row:
    parent = stored["reply_to"] and log.find_in(tx, stored["channel"], stored["reply_to"])
    return Row(
        pos=0,
        parent_seq=parent.seq if parent else None,
        id=stored["id"],
        channel=stored["channel"],
        seq=stored["seq"],
        sender=stored["sender"],
        kind=Kind[stored["kind"]],
        status=Status[stored["status"]],
        urgency=Urgency[stored["urgency"]],
        critical=bool(stored["critical"]),
        downgraded=bool(stored["downgraded"]),
        created_at=stored["created_at"],
        authority="none",
        reply_to=stored["reply_to"],
        parent=parent.pos if parent else None,
        parent_sender=parent.sender if parent else None,
        retracted_at=None,
        to=json.loads(stored["to_agents"]),
        title=stored["title"],
        data=poison.parsed(stored["data"]),
        body=stored["body"],
    )


def _delegated(tx: Tx, row: Row, grants: History) -> Authority:
    """agorahub honours the reports of today's delegates, and we those of the delegates then."""
    evidence = row.field("evidence") or []
    if row.status is not Status.resolved or not isinstance(evidence, list):
        return "none"
    reported = any(grants.reported(row.sender, row.channel, at) for at in (row.created_at, tx.now))
    return "reporter" if reported and all(isinstance(it, dict) for it in evidence) else "none"


def _fault_in(data: object) -> str | None:
    if data is None:
        return None
    if fault := poison.fault_in(data):
        return fault
    try:
        _DATA.validate_python(data, strict=True)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        return f"a malformed `{place[0]}`" if place else "no object"
    return None


def _is_hashable(data: object) -> bool:
    if data is poison.Unparsable or poison.depth(data) > DEEPEST_HASHED:
        return False
    try:
        canonical_json(data)
    except ValueError:
        return False
    return True
