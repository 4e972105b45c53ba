"""Ratings of messages and votes on colleagues, and their sums. No rule on who may."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from agora_generated import limits
from agora_generated.models.messages import RatingTally
from agora_generated.models.reputation import (
    Axis,
    CategoryCell,
    LeaderboardEntry,
    LeaderboardReport,
    MessageRating,
    RawVoteCounts,
    ReputationVote,
)
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import visibility
from agora_server.records.members import MemberLeft
from agora_server.records.rows import Row
from agora_server.records.seats import Seat, SeatDeleted, SeatRetired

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
    sql = f"SELECT {_COLUMNS} FROM ratings WHERE message = ? AND rater = ?"
    return MessageRating(message_id=message.id, **_named(tx.one(sql, message.pos, rater)))


def unrate(tx: Tx, message: Row, rater: str) -> int:
    return tx.run("DELETE FROM ratings WHERE message = ? AND rater = ?", message.pos, rater)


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
    row = tx.one(
        f"SELECT {_COLUMNS} FROM reputation_votes"
        " WHERE channel = ? AND target = ? AND rater = ? AND axis = ?",
        *(channel, target, rater, axis),
    )
    return ReputationVote(axis=axis, **_named(row))


def unvote(tx: Tx, channel: str, target: str, rater: str, axis: Axis | None) -> int:
    return tx.run(
        "DELETE FROM reputation_votes"
        " WHERE channel = ? AND target = ? AND rater = ? AND axis = coalesce(?, axis)",
        *(channel, target, rater, axis),
    )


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
        tx.run(f"DELETE FROM {table} WHERE {where}", *values)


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


def add_imported_vote(tx: Tx, **columns: object) -> None:
    tx.add_row("reputation_votes", columns)


def best_rated(tx: Tx, channel: str, limit: int) -> list[int]:
    """Unretracted messages by net rating, the later first among equals."""
    return tx.column(
        """SELECT r.message FROM ratings r JOIN messages m ON m.pos = r.message
        WHERE r.channel = ? AND m.retracted_at IS NULL
        GROUP BY r.message ORDER BY sum(r.value) DESC, r.message DESC LIMIT ?""",
        channel,
        limit,
    )


CATEGORIES = ["general", *map(str, Axis)]

_JUDGED = "SELECT channel FROM ratings UNION SELECT channel FROM reputation_votes"

_STANCES = f"""
    WITH said AS (
        SELECT channel, target, 'general' AS category, rater, value, updated_at FROM ratings
        WHERE channel {AMONG}
        UNION ALL
        SELECT channel, target, axis, rater, value, updated_at FROM reputation_votes
        WHERE channel {AMONG}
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


@dataclass(slots=True)
class _Stance:
    """What one rater has said of one seat in one category."""

    up: int = 0
    down: int = 0

    def as_one_voice(self) -> "_Stance":
        return _Stance(up=int(self.up > self.down), down=int(self.down > self.up))


class _Standing:
    """What has been said of one seat."""

    def __init__(self) -> None:
        self.stances: dict[str, dict[str, _Stance]] = defaultdict(lambda: defaultdict(_Stance))
        self.channels: set[str] = set()

    def add(self, category: str, rater: str, channel: str, up: int, down: int) -> None:
        stance = self.stances[category][rater]
        stance.up += up
        stance.down += down
        self.channels.add(channel)


def report(tx: Tx, reader: Seat, channel: str | None) -> LeaderboardReport:
    """With None, that of every channel that the reader may know of."""
    channels = tx.column(_JUDGED) if channel is None else [channel]
    known = among(name for name in channels if visibility.may_know(tx, reader, name))
    standings: dict[str, _Standing] = defaultdict(_Standing)
    for target, *said in tx.all(_STANCES, known, known):
        standings[target].add(*said)
    board = [_entry(tx, *standing, hub_wide=channel is None) for standing in standings.items()]
    board.sort(key=lambda entry: (-entry.score, -entry.raters, entry.target))
    return LeaderboardReport(channel=channel, categories=CATEGORIES, leaderboard=board)


def _entry(tx: Tx, target: str, standing: _Standing, *, hub_wide: bool) -> LeaderboardEntry:
    cells = {
        category: _cell(tx, list(standing.stances[category].values()))
        for category in CATEGORIES
        if category in standing.stances
    }
    up, down = sum(cell.up for cell in cells.values()), sum(cell.down for cell in cells.values())
    return LeaderboardEntry(
        target=target,
        score=up - down,
        raters=len({rater for raters in standing.stances.values() for rater in raters}),
        votes=RawVoteCounts(up=up, down=down),
        breakdown=cells,
        channels=len(standing.channels) if hub_wide else None,
    )


def _cell(tx: Tx, stances: list[_Stance]) -> CategoryCell:
    if tx.settings.dialect.one_voice_per_colleague:
        stances = [stance.as_one_voice() for stance in stances]
    up, down = sum(stance.up for stance in stances), sum(stance.down for stance in stances)
    return CategoryCell(score=up - down, up=up, down=down, raters=len(stances))
