"""Which rows a seat has read. A receipt is permanent."""

from collections.abc import Iterable
from typing import NamedTuple

from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records.rows import Row
from agora_server.records.seats import SeatDeleted


class RowRead(NamedTuple):
    """A fact, whose reactions `reactions.py` lists."""

    seat: str
    row: Row


def record(tx: Tx, seat_id: str, row: Row) -> None:
    sql = "INSERT INTO receipts (seat, message) VALUES (?, ?) ON CONFLICT DO NOTHING"
    if tx.record(sql, seat_id, row.pos):
        tx.signal(RowRead(seat_id, row))


def held(tx: Tx, seat_id: str, positions: Iterable[int]) -> set[int]:
    """Those of these rows that the seat has read."""
    wanted = list(positions)
    sql = f"SELECT message FROM receipts WHERE seat = ? AND message {AMONG}"
    return set(tx.column(sql, seat_id, among(wanted))) if wanted else set()


def readers_of(tx: Tx, positions: Iterable[int]) -> list[tuple[str, int]]:
    """Each seat with each of these rows that it has read."""
    return tx.all(f"SELECT seat, message FROM receipts WHERE message {AMONG}", among(positions))


def forget(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM receipts WHERE seat = ?", deleted.seat)
