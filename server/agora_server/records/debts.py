"""The table `debts`: what each seat has yet to answer, read or close."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from agora_server.core import portable
from agora_server.core.tx import Tx
from agora_server.records.members import MemberAdded
from agora_server.records.rows import Row
from agora_server.records.seats import SeatDeleted


class Debt(StrEnum):
    """A row is kept whether or not its seat is a member now. Readers filter on that."""

    named = "named"  # an open question names the seat, or once did
    directive = (
        "directive"  # a directive awaits its reply; one that came by a grant may have lapsed
    )
    critical = "critical"  # it has not read a critical message
    consume = "consume"  # it has not read an answer to its question
    close = "close"  # its question is discharged but not sealed


class Owed(NamedTuple):
    root: int
    message: int
    """The root itself, or the answer to consume."""
    kind: str
    channel: str


_INSERT = "INSERT INTO debts (root, kind, seat, message, channel, since)"


def of_seat(tx: Tx, seat_id: str, kinds: tuple[Debt, ...], until: float) -> list[Owed]:
    sql = f"""SELECT root, message, kind, channel FROM debts
        WHERE seat = ? AND kind IN ({", ".join("?" * len(kinds))}) AND since <= ?"""
    return list(map(Owed._make, tx.all(sql, seat_id, *kinds, until)))


def may_owe_a_reply(tx: Tx, seat_id: str) -> bool:
    sql = "SELECT 1 FROM debts WHERE seat = ? AND kind IN (?, ?)"
    return bool(tx.one(sql, seat_id, Debt.named, Debt.directive))


def unread_answers(tx: Tx, seat_id: str, row: Row) -> list[int]:
    """Where the seat's unread answers are that this row stands for: itself, or those to it."""
    sql = """SELECT message FROM debts
        WHERE root IN (?, ?) AND kind = ? AND seat = ? AND ? IN (root, message)"""
    return tx.column(sql, row.pos, row.parent, Debt.consume, seat_id, row.pos)


def add(
    tx: Tx, root: Row, kind: Debt, seats: Iterable[str], since: float, message: int | None = None
) -> None:
    if debts := [
        (root.pos, kind, seat, message or root.pos, root.channel, since) for seat in seats
    ]:
        tx.run_many(f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", debts)


def add_unread_criticals(tx: Tx, added: MemberAdded) -> None:
    """A newcomer must read the channel's criticals too."""
    tx.run(
        f"""{_INSERT} SELECT pos, ?, ?, pos, channel, created_at
        FROM messages {portable.indexed_by("critical_messages")}
        WHERE critical AND channel = ? AND sender <> ? AND retracted_at IS NULL
        AND NOT EXISTS (SELECT 1 FROM receipts WHERE seat = ? AND message = pos)
        ON CONFLICT DO NOTHING""",
        *(Debt.critical, added.seat, added.channel, added.seat, added.seat),
    )


def clear(tx: Tx, root: Row, *kinds: Debt) -> None:
    tx.run_many("DELETE FROM debts WHERE root = ? AND kind = ?", [(root.pos, k) for k in kinds])


def clear_for(tx: Tx, root: Row, kind: Debt, seat_id: str) -> None:
    tx.run("DELETE FROM debts WHERE root = ? AND kind = ? AND seat = ?", root.pos, kind, seat_id)


def clear_answer(tx: Tx, answer: Row, seat_id: str) -> None:
    sql = "DELETE FROM debts WHERE root = ? AND kind = ? AND seat = ? AND message = ?"
    tx.run(sql, answer.parent, Debt.consume, seat_id, answer.pos)


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM debts WHERE seat = ?", deleted.seat)
