"""Reads `ruling:<slug>` rows, and who has acknowledged them."""

from typing import NamedTuple

from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import entries
from agora_server.records.entries import Entry
from agora_server.records.seats import SeatDeleted

PREFIX = "ruling:"


class Unacknowledged(NamedTuple):
    ruling: Entry
    acknowledged_version: int | None


def active(tx: Tx, channel: str) -> list[Entry]:
    return [entry for entry in entries.in_channel(tx, channel, PREFIX) if is_active(entry)]


def is_active(ruling: Entry) -> bool:
    return bool(ruling.fields.get("active", True))


def covers(ruling: Entry, seat_id: str) -> bool:
    scope = ruling.fields.get("scope", [])
    return "*" in scope or seat_id in scope


def unacknowledged(tx: Tx, channel: str, seat_id: str) -> list[Unacknowledged]:
    sql = "SELECT key, version FROM ruling_receipts WHERE seat = ? AND channel = ?"
    acknowledged = dict(tx.all(sql, seat_id, channel))
    return [
        Unacknowledged(ruling, acknowledged.get(ruling.key))
        for ruling in active(tx, channel)
        if covers(ruling, seat_id) and acknowledged.get(ruling.key, 0) < ruling.version
    ]


def acknowledge(tx: Tx, channel: str, key: str, seat_id: str) -> None:
    if not key.startswith(PREFIX):
        detail = f"{key[:200]!r} is not a ruling. Give whole keys, which start with `{PREFIX}`."
        raise Refusal(Code.invalid_store_key, detail)
    ruling = entries.get(tx, channel, key)
    if not is_active(ruling):
        raise Refusal(Code.ruling_inactive, f"{key!r} is revoked. Leave it out.")
    if not covers(ruling, seat_id):
        raise Refusal(Code.outside_ruling_scope, f"{key!r} does not bind you. Leave it out.")
    tx.run(
        "INSERT INTO ruling_receipts (seat, channel, key, version, read_at)"
        " VALUES (?, ?, ?, ?, ?) ON CONFLICT (seat, channel, key)"
        " DO UPDATE SET version = excluded.version, read_at = excluded.read_at",
        *(seat_id, channel, key, ruling.version, tx.now),
    )


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM ruling_receipts WHERE seat = ?", deleted.seat)


def add_imported_receipt(tx: Tx, **columns: object) -> None:
    tx.add_row("ruling_receipts", columns)
