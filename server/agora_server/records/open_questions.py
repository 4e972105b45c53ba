"""The table `open_questions`: the lists of a channel's open questions that are no one seat's."""

from collections.abc import Collection
from enum import StrEnum

from agora.protocol.names import HUB
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records.blocks import SeatBlocked, SeatUnblocked
from agora_server.records.debts import Debt, Owed
from agora_server.records.members import MemberAdded, MemberRemoved
from agora_server.records.rows import Row


class Listed(StrEnum):
    message = "message"  # a seat sent it
    proposal = "proposal"  # it names nobody, as the board has it
    request = "request"  # an operator's, which a reporting delegate carries
    unattended = "unattended"  # each seat that it names has left, or has or had a block


_INSERT = "INSERT INTO open_questions (list, channel, message, seq, sender, since)"
_SELECT = "SELECT message, message, channel, seq, since FROM open_questions q"
_FOR_READER = f"q.list = ? AND q.channel {AMONG} AND q.sender <> ?"


def _nobody_attends(question: str, block: str = "TRUE", reader: str = "FALSE") -> str:
    return f"""NOT EXISTS (
        SELECT 1 FROM debts d
        {portable.JOIN_IN_ORDER} members named ON named.channel = d.channel AND named.seat = d.seat
        WHERE d.root = {question} AND d.kind = '{Debt.named}' AND ({reader} OR NOT EXISTS (
            SELECT 1 FROM blocks WHERE scope = '{HUB}' AND seat = d.seat AND {block})))"""


_IN_FORCE = "(expires_at IS NULL OR expires_at > ?)"
_UNATTENDED_FOR = f"""{_SELECT} WHERE {_FOR_READER} AND q.message > ?
    AND NOT EXISTS (SELECT 1 FROM receipts WHERE seat = ? AND message = q.message)
    AND {_nobody_attends("q.message", _IN_FORCE, "d.seat = ?")} ORDER BY q.message LIMIT ?"""
_IS_UNATTENDED = f"SELECT {_nobody_attends('?')}"


def in_channels(
    tx: Tx, listed: Listed, within: Collection[str], but_from: str, after: int, limit: int
) -> list[Owed]:
    """Oldest first."""
    sql = f"{_SELECT} WHERE {_FOR_READER} AND q.message > ? ORDER BY q.message LIMIT ?"
    return list(map(Owed._make, tx.all(sql, listed, among(within), but_from, after, limit)))


def count(tx: Tx, listed: Listed, within: Collection[str], but_from: str, most: int) -> int:
    return tx.count(
        f"open_questions q WHERE {_FOR_READER}", listed, among(within), but_from, most=most
    )


def unattended_for(
    tx: Tx, seat_id: str, within: Collection[str], after: int, limit: int
) -> list[Owed]:
    """Those that name nobody who could answer, and that the seat has not read. Oldest first."""
    values = (Listed.unattended, among(within), seat_id, after, seat_id, seat_id, tx.now, limit)
    return list(map(Owed._make, tx.all(_UNATTENDED_FOR, *values)))


def unattended_in(tx: Tx, channel: str, limit: int) -> list[tuple[int, str, float]]:
    """The position, sender and time of each, oldest first, whoever has read it."""
    sql = f"""SELECT message, sender, since FROM open_questions q WHERE list = ? AND channel = ?
        AND {_nobody_attends("q.message", _IN_FORCE)} ORDER BY message LIMIT ?"""
    return tx.all(sql, Listed.unattended, channel, tx.now, limit)


def add(tx: Tx, row: Row, lists: Collection[Listed]) -> None:
    """Once its debts are stored, which tell whether it is also unattended."""
    lists = [*lists, Listed.unattended] if tx.value(_IS_UNATTENDED, row.pos) else lists
    values = (row.channel, row.pos, row.seq, row.sender, tx.corrected(row.created_at))
    tx.run_many(f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?)", [(it, *values) for it in lists])


def remove(tx: Tx, row: Row) -> None:
    sql = "DELETE FROM open_questions WHERE list = ? AND channel = ? AND message = ?"
    tx.run_many(sql, [(it, row.channel, row.pos) for it in Listed])


def seat_moved(tx: Tx, moved: MemberAdded | MemberRemoved | SeatBlocked | SeatUnblocked) -> None:
    """The questions that name the seat may have gained or lost the one that could answer."""
    named = f"FROM debts n WHERE n.seat = ? AND n.kind = '{Debt.named}'"
    named += " AND n.channel = coalesce(?, n.channel)"
    values = (Listed.unattended, moved.seat, getattr(moved, "channel", None))
    sql = "DELETE FROM open_questions WHERE list = ? AND (channel, message) IN"
    tx.run(f"{sql} (SELECT n.channel, n.root {named})", *values)
    tx.run(
        f"""{_INSERT} SELECT ?, n.channel, n.root, n.seq,
            (SELECT sender FROM messages WHERE pos = n.root), n.since
        {named} AND {_nobody_attends("n.root")}""",
        *values,
    )
