"""The table `agenda`: when a rule of the watchdog must next look at each of its subjects.

A subject may be looked at too early, which changes nothing, but never too late. So whatever could
change a rule's verdict marks the subject as due.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from agora_server.core.portable import AMONG, among, unindexed
from agora_server.core.tx import Tx

NEVER = 1e15
"""For a subject that stays listed, so that `mark_listed` finds it."""


class Topic(StrEnum):
    silence = "silence"  # a seat
    reminder = "reminder"  # a seat
    cadence = "cadence"  # a holder in a channel
    dependency = "dependency"  # a claim's key in a channel
    dependent = "dependent"  # a seat, for the claims that depend on it
    stall = "stall"  # a kind of stall, on the whole hub


class Subject(NamedTuple):
    name: str
    channel: str = ""


_PUT = """INSERT INTO agenda (topic, subject, channel, due_at) VALUES (?, ?, ?, ?)
    ON CONFLICT (topic, channel, subject) DO UPDATE SET due_at = excluded.due_at
    WHERE agenda.due_at <> excluded.due_at"""


def mark(tx: Tx, topic: Topic, subjects: Iterable[Subject]) -> None:
    """They are due at the next pass."""
    if rows := [(topic, *subject, 0) for subject in subjects]:
        tx.run_many(_PUT, rows)


def mark_listed(tx: Tx, topic: Topic, names: Iterable[str], due_from: float = 0) -> None:
    """As `mark`, for those of them that are on the agenda, and not due before that time."""
    sql = f"UPDATE agenda SET due_at = 0 WHERE topic = ? AND channel = '' AND subject {AMONG}"
    tx.run(f"{sql} AND {unindexed('due_at')} >= ?", topic, among(names), due_from)


def mark_all(tx: Tx, _: object) -> None:
    tx.run("UPDATE agenda SET due_at = 0")


def due(tx: Tx, topic: Topic, limit: int) -> list[Subject]:
    sql = """SELECT subject, channel FROM agenda WHERE topic = ? AND due_at <= ?
        ORDER BY due_at, channel, subject LIMIT ?"""
    return list(map(Subject._make, tx.all(sql, topic, tx.now, limit)))


def put(tx: Tx, topic: Topic, subject: Subject, due_at: float | None) -> None:
    """None takes it off the agenda."""
    if due_at is None:
        sql = "DELETE FROM agenda WHERE topic = ? AND subject = ? AND channel = ?"
        tx.run(sql, topic, *subject)
    else:
        tx.run(_PUT, topic, *subject, min(due_at, NEVER))
