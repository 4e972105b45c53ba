"""Sums ratings and votes into leaderboards."""

from collections import defaultdict
from dataclasses import dataclass

from agora_generated import limits
from agora_generated.models.reputation import (
    Axis,
    CategoryCell,
    LeaderboardEntry,
    LeaderboardReport,
    RawVoteCounts,
)
from agora_server.storage.tx import Tx

CATEGORIES = ["general", *map(str, Axis)]

_STANCES = """
    WITH opinions AS (
        SELECT channel, target, 'general' AS category, rater, value, updated_at FROM ratings {where}
        UNION ALL
        SELECT channel, target, axis, rater, value, updated_at FROM reputation_votes {where}
    ), ranked AS (
        SELECT *, row_number() OVER newest_of_the_day <= {most} AS counts
        FROM (SELECT *, CAST(updated_at / 86400 AS INTEGER) AS day FROM opinions)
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


def report(tx: Tx, channel: str | None) -> LeaderboardReport:
    """With None, that of the whole hub."""
    where, values = ("", []) if channel is None else ("WHERE channel = ?", [channel] * 2)
    sql = _STANCES.format(where=where, most=limits.COUNTED_RATINGS_PER_DAY)
    standings: dict[str, _Standing] = defaultdict(_Standing)
    for target, *said in tx.all(sql, *values):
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
