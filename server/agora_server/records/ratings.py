"""Ratings of messages and votes on colleagues, and their sums. No rule on who may."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from agora_generated import limits
from agora_generated.models.messages import RatingTally
from agora_generated.models.reputation import (
    Axis,
    MessageRating,
    ReputationVote,
)
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records.members import MemberLeft
from agora_server.records.rows import Row
from agora_server.records.seats import SeatDeleted, SeatRetired

_FIELDS = ("channel", "target", "rater", "value", "note", "created_at", "updated_at")
_COLUMNS = ", ".join(_FIELDS)
_REVISE = (
    "DO UPDATE SET value = excluded.value, note = excluded.note, updated_at = excluded.updated_at"
)
_LATEST_FIRST = "ORDER BY updated_at DESC"


def rate(tx: Tx, message: Row, rater: str, value: int, note: str) -> MessageRating:
    tx.run(
        f"INSERT INTO ratings (message, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT (message, rater) {_REVISE}",
        *(message.pos, message.channel, message.sender, rater, value, note, tx.now, tx.now),
    )
    _note_change(tx, message.sender, message.channel)
    sql = f"SELECT {_COLUMNS} FROM ratings WHERE message = ? AND rater = ?"
    return MessageRating(message_id=message.id, **_named(tx.one(sql, message.pos, rater)))


def unrate(tx: Tx, message: Row, rater: str) -> int:
    return _delete(tx, "ratings", "message = ? AND rater = ?", message.pos, rater)


def ratings_of(tx: Tx, message: Row) -> list[MessageRating]:
    rows = tx.all(f"SELECT {_COLUMNS} FROM ratings WHERE message = ? {_LATEST_FIRST}", message.pos)
    return [MessageRating(message_id=message.id, **_named(row)) for row in rows]


def vote(
    tx: Tx, channel: str, target: str, rater: str, axis: Axis, value: int, note: str
) -> ReputationVote:
    tx.run(
        f"INSERT INTO reputation_votes (axis, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT (channel, target, rater, axis) {_REVISE}",
        *(axis, channel, target, rater, value, note, tx.now, tx.now),
    )
    _note_change(tx, target, channel)
    row = tx.one(
        f"SELECT {_COLUMNS} FROM reputation_votes"
        " WHERE channel = ? AND target = ? AND rater = ? AND axis = ?",
        *(channel, target, rater, axis),
    )
    return ReputationVote(axis=axis, **_named(row))


def unvote(tx: Tx, channel: str, target: str, rater: str, axis: Axis | None) -> int:
    where = "channel = ? AND target = ? AND rater = ? AND axis = coalesce(?, axis)"
    return _delete(tx, "reputation_votes", where, channel, target, rater, axis)


def votes_on(tx: Tx, channel: str, target: str) -> list[ReputationVote]:
    sql = f"SELECT axis, {_COLUMNS} FROM reputation_votes WHERE channel = ? AND target = ?"
    rows = tx.all(f"{sql} {_LATEST_FIRST}", channel, target)
    return [ReputationVote(axis=axis, **_named(row)) for axis, *row in rows]


def drop_on_leaving(tx: Tx, left: MemberLeft) -> None:
    _drop(tx, "rater = ? AND channel = ?", left.seat, left.channel)


def drop_on_retiring(tx: Tx, retired: SeatRetired) -> None:
    _drop(tx, "rater = ?", retired.seat)


def drop_on_deletion(tx: Tx, deleted: SeatDeleted) -> None:
    _drop(tx, "? IN (rater, target)", deleted.seat)


def _drop(tx: Tx, where: str, *values: str) -> None:
    for table in ("ratings", "reputation_votes"):
        _delete(tx, table, where, *values)


def _delete(tx: Tx, table: str, where: str, *values: object) -> int:
    for judged in tx.all(f"SELECT DISTINCT target, channel FROM {table} WHERE {where}", *values):
        _note_change(tx, *judged)
    return tx.run(f"DELETE FROM {table} WHERE {where}", *values)


def _named(row: Any) -> dict[str, Any]:
    return dict(zip(_FIELDS, row, strict=True))


def of_messages(tx: Tx, positions: Iterable[int], viewer: str) -> dict[int, RatingTally]:
    """A tally for each message, rated or not."""
    tallies = dict.fromkeys(positions, RatingTally(up=0, down=0, mine=0))
    rows = tx.all(
        "SELECT message, count(*) FILTER (WHERE value > 0), count(*) FILTER (WHERE value < 0),"
        " sum(CASE WHEN rater = ? THEN value ELSE 0 END)"
        f" FROM ratings WHERE message {AMONG} GROUP BY message",
        viewer,
        among(tallies),
    )
    return tallies | {pos: RatingTally(up=up, down=down, mine=mine) for pos, up, down, mine in rows}


def net_by_message(tx: Tx, within: Iterable[str]) -> dict[int, int]:
    """Of the rated messages in those channels."""
    sql = f"SELECT message, sum(value) FROM ratings WHERE channel {AMONG} GROUP BY message"
    return dict(tx.all(sql, among(within)))


def add_imported_rating(tx: Tx, **columns: object) -> None:
    tx.add_row("ratings", columns)
    _note_change(tx, columns["target"], columns["channel"])


def add_imported_vote(tx: Tx, **columns: object) -> None:
    tx.add_row("reputation_votes", columns)
    _note_change(tx, columns["target"], columns["channel"])


def best_rated(tx: Tx, channel: str, limit: int) -> list[int]:
    """Unretracted messages by net rating, the later first among equals."""
    return tx.column(
        """SELECT r.message FROM ratings r JOIN messages m ON m.pos = r.message
        WHERE r.channel = ? AND m.retracted_at IS NULL
        GROUP BY r.message ORDER BY sum(r.value) DESC, r.message DESC LIMIT ?""",
        channel,
        limit,
    )


class Scope(NamedTuple):
    """The channels that a leaderboard covers."""

    has_all_public: bool
    others: tuple[str, ...]


_IN_SCOPE = f"(? AND NOT j.is_private OR j.channel {AMONG})"
_SAID = f"""SELECT j.channel, j.target, {{}} AS category, rater, value, updated_at
    FROM judged j {portable.JOIN_IN_ORDER} {{}} r ON r.target = j.target AND r.channel = j.channel
    WHERE j.target {AMONG} AND {_IN_SCOPE}"""

_STANCES = f"""
    WITH said AS (
        {_SAID.format("'general'", "ratings")} UNION ALL {_SAID.format("axis", "reputation_votes")}
    ), ranked AS (
        SELECT *, row_number() OVER newest_of_the_day <= {limits.COUNTED_RATINGS_PER_DAY} AS counts
        FROM (SELECT *, {portable.rounded_down("updated_at / 86400")} AS day FROM said) AS dated
        WINDOW newest_of_the_day AS (
            PARTITION BY target, category, rater, day ORDER BY updated_at DESC
        )
    )
    SELECT target, category, rater, channel,
        count(*) FILTER (WHERE counts AND value > 0), count(*) FILTER (WHERE counts AND value < 0)
    FROM ranked GROUP BY target, category, rater, channel"""


def stances(tx: Tx, scope: Scope, targets: Iterable[str]) -> list[Any]:
    """The target, category, rater and channel, with the ups and the downs that count."""
    values = among(targets), scope.has_all_public, among(scope.others)
    return tx.all(_STANCES, *values, *values)


def last_change(tx: Tx) -> int:
    return int(tx.value("SELECT max(change) FROM judged") or 0)


def targets_changed(tx: Tx, scope: Scope, after: int) -> set[str]:
    sql = f"SELECT target FROM judged j WHERE change > ? AND {_IN_SCOPE}"
    return set(tx.column(sql, after, scope.has_all_public, among(scope.others)))


def private_channels(tx: Tx) -> Iterator[str]:
    """Those in which somebody was ever judged. It steps from one to the next."""
    sql = "SELECT channel FROM judged WHERE is_private AND channel > ? ORDER BY channel LIMIT 1"
    channel = ""
    while channel := tx.value(sql, channel):
        yield channel


def _note_change(tx: Tx, target: object, channel: object) -> None:
    tx.run(
        """INSERT INTO judged (target, channel, is_private, change)
        SELECT ?, name, private, ? FROM channels WHERE name = ?
        ON CONFLICT (target, channel) DO UPDATE SET change = excluded.change""",
        *(target, last_change(tx) + 1, channel),
    )
