"""The table `debts`: what each seat has yet to answer, read or close."""

import itertools
from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from agora_server.core import portable
from agora_server.core.tx import Tx
from agora_server.records.members import MemberAdded
from agora_server.records.rows import Row
from agora_server.records.seats import SeatDeleted


class Debt(StrEnum):
    """Each is a list that some read shows. A row is kept while its seat is not a member."""

    asked = "asked"  # an open question awaits the seat, which has not replied
    unfinished = "unfinished"  # it has replied, and left an ask of its own unsettled
    replied = "replied"  # it has said its part, and owes the question all the same
    directive = "directive"  # a directive with a `to` awaits its reply
    relayed = "relayed"  # so does an operator's without a `to`
    named = "named"  # an open question names the seat, or once did
    said = "said"  # it has said its part to an operator's open question, owing it or not
    on_board = "on_board"  # an open question is pending on it, as the board has it
    waiting = "waiting"  # its own question waits for somebody
    close = "close"  # its question is discharged but not sealed
    critical = "critical"  # it has not read a critical message
    consume = "consume"  # it has not read an answer to its question


TO_ANSWER = (Debt.asked, Debt.unfinished, Debt.replied, Debt.directive, Debt.relayed)
_UNTIL_READ = (Debt.critical, Debt.consume)


class Proviso(StrEnum):
    """What a debt depends on that may change while its thread does not."""

    none = ""
    unclaimed = "unclaimed"  # the seat holds no claim that takes the question up
    reporting = "reporting"  # it has been a reporter there since before the row


class Due(NamedTuple):
    """A debt as it follows from its thread."""

    kind: str
    seat: str
    message: int
    since: float
    proviso: str = Proviso.none


class Owed(NamedTuple):
    """Enough to count a debt and to tell its age, without its row."""

    root: int
    message: int
    """The root itself; or the answer to consume; or which of the root's waits it is."""
    channel: str
    seq: int
    since: float
    """It moves with the clock."""


class OwedChanged(NamedTuple):
    """A fact: these seats have gained or lost something to answer."""

    seats: Collection[str]


_INSERT = "INSERT INTO debts (root, channel, seq, kind, seat, message, since, proviso)"
_ADD = f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"

_KINDS = list(Debt)
_HAS_EACH = "SELECT " + ", ".join(
    f"EXISTS (SELECT 1 FROM debts WHERE seat = ?1 AND kind = '{kind}')" for kind in _KINDS
)
_STANDS = f"""EXISTS (SELECT 1 FROM members WHERE channel = d.channel AND seat = d.seat)
    AND CASE proviso
        WHEN '{Proviso.unclaimed}' THEN NOT EXISTS (
            SELECT 1 FROM messages m {portable.JOIN_IN_ORDER} live_claims c
                ON c.holder = d.seat AND c.source IN (m.id, m.channel || '#' || m.seq)
            JOIN members holder ON holder.channel = c.channel AND holder.seat = c.holder
            WHERE m.pos = d.root)
        WHEN '{Proviso.reporting}' THEN EXISTS (
            SELECT 1 FROM delegations g JOIN messages m ON m.created_at >= g.reporting_since
            WHERE g.seat = d.seat AND m.pos = d.root AND g.expires_at > ?
            AND g.scope IN ('', '*', d.channel))
        ELSE TRUE END"""
_OF_SEAT = f"""SELECT root, message, channel, seq, since FROM debts d
    WHERE seat = ? AND kind = ? AND (root, message) > (?, ?) AND since <= ? AND {_STANDS}
    ORDER BY root, message LIMIT ?"""


def kinds_of(tx: Tx, seat_id: str) -> set[Debt]:
    """Those of which it may have any. Most seats have few, so this spares most queries."""
    return set(itertools.compress(_KINDS, tx.one(_HAS_EACH, seat_id)))


def of_seat(
    tx: Tx, seat_id: str, kind: Debt, until: float, after: tuple[int, int], limit: int
) -> list[Owed]:
    """Oldest first. Only those in its channels, and whose proviso holds."""
    return list(map(Owed._make, tx.all(_OF_SEAT, seat_id, kind, *after, until, tx.now, limit)))


def count_to_answer(tx: Tx, but: Collection[str]) -> int:
    """Over all seats but these."""
    sql = f"SELECT count(*) FROM debts d WHERE kind {portable.AMONG} AND seat {portable.NOT_AMONG}"
    values = portable.among(TO_ANSWER), portable.among(but), tx.now
    return int(tx.value(f"{sql} AND {_STANDS}", *values))


def held_among(tx: Tx, seat_id: str, kind: Debt, roots: Collection[int]) -> set[int]:
    sql = f"SELECT root FROM debts WHERE root {portable.AMONG} AND kind = ? AND seat = ?"
    return set(tx.column(sql, portable.among(roots), kind, seat_id)) if roots else set()


def seats_on(tx: Tx, kind: Debt, roots: Collection[int]) -> list[tuple[str, int]]:
    """Each seat with each of these roots."""
    sql = f"SELECT seat, root FROM debts WHERE root {portable.AMONG} AND kind = ?"
    return tx.all(sql, portable.among(roots), kind)


def unread_answers(tx: Tx, seat_id: str, row: Row) -> list[int]:
    """Where the seat's unread answers are that this row stands for: itself, or those to it."""
    sql = """SELECT message FROM debts
        WHERE root IN (?, ?) AND kind = ? AND seat = ? AND ? IN (root, message)"""
    return tx.column(sql, row.pos, row.parent, Debt.consume, seat_id, row.pos)


def add(
    tx: Tx, root: Row, kind: Debt, seats: Iterable[str], since: float, message: int | None = None
) -> None:
    """For the kinds that end when something is read."""
    _add(tx, root, [Due(kind, seat, message or root.pos, since) for seat in seats])


def replace(tx: Tx, root: Row, wanted: set[Due], *, is_new: bool = False) -> None:
    """Sets the root's debts of every other kind."""
    sql = """SELECT kind, seat, message, since, proviso FROM debts
        WHERE root = ? AND kind NOT IN (?, ?)"""
    stored = set() if is_new else set(map(Due._make, tx.all(sql, root.pos, *_UNTIL_READ)))
    if ended := stored - wanted:
        sql = "DELETE FROM debts WHERE root = ? AND kind = ? AND seat = ? AND message = ?"
        tx.run_many(sql, [(root.pos, it.kind, it.seat, it.message) for it in ended])
    _add(tx, root, wanted - stored)
    if changed := {it.seat for it in stored ^ wanted if it.kind in TO_ANSWER}:
        tx.signal(OwedChanged(changed))


def _add(tx: Tx, root: Row, due: Collection[Due]) -> None:
    if due:
        tx.run_many(_ADD, [(root.pos, root.channel, root.seq, *it) for it in due])


def add_unread_criticals(tx: Tx, added: MemberAdded) -> None:
    """A newcomer must read the channel's criticals too."""
    tx.run(
        f"""{_INSERT} SELECT pos, channel, seq, ?, ?, pos, created_at, ''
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
