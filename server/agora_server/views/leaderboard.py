"""Ranks the seats by what has been said of them.

A ranking depends on the channels that its reader may know of, so none is stored. The latest few
are kept in memory, and a read works out anew only the seats that were judged since.
"""

import bisect
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from agora_generated.models.reputation import (
    Axis,
    CategoryCell,
    LeaderboardEntry,
    LeaderboardReport,
    RawVoteCounts,
)
from agora_server.core import properties
from agora_server.core.paging import ALL, Key, Page
from agora_server.core.tx import Tx
from agora_server.records import ratings, visibility
from agora_server.records.ratings import Scope
from agora_server.records.seats import Seat

CATEGORIES = ["general", *map(str, Axis)]
RANKINGS_KEPT = 16


class _Ranking(NamedTuple):
    """Threads share it, so it is replaced and never changed."""

    change: int
    entries: list[LeaderboardEntry]
    by_target: dict[str, LeaderboardEntry]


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


def report(tx: Tx, reader: Seat, channel: str | None, page: Page) -> LeaderboardReport:
    """With None, that of every channel that the reader may know of."""
    others = ratings.private_channels(tx) if channel is None else [channel]
    known = tuple(name for name in others if visibility.may_know(tx, reader, name))
    ranked = _ranking(tx, Scope(channel is None, known)).entries

    def after(place: Key) -> list[LeaderboardEntry]:
        start = bisect.bisect(ranked, place, key=_place)
        return ranked[start : start + page.enough]

    board = page.take("seats", (-ALL, 0, ""), after, _place)
    return LeaderboardReport(channel=channel, categories=CATEGORIES, leaderboard=board)


def _place(entry: LeaderboardEntry) -> Key:
    return -entry.score, -entry.raters, entry.target


def _ranking(tx: Tx, scope: Scope) -> _Ranking:
    kept, name = tx.memory.rankings, (properties.get(tx, properties.EPOCH), scope)
    ranking: _Ranking = kept.get(name) or _Ranking(0, [], {})
    if (change := ratings.last_change(tx)) > ranking.change:
        ranking = _revised(tx, scope, ranking, change)
        if not tx.writes:  # a write's own ratings may yet be undone
            others = [it for it in kept.items() if it[0] != name]
            tx.memory.rankings = dict([*others, (name, ranking)][-RANKINGS_KEPT:])
    return ranking


def _revised(tx: Tx, scope: Scope, old: _Ranking, change: int) -> _Ranking:
    targets = ratings.targets_changed(tx, scope, old.change)
    standings: dict[str, _Standing] = defaultdict(_Standing)
    for target, *said in ratings.stances(tx, scope, targets):
        standings[target].add(*said)
    entries, by_target = old.entries.copy(), old.by_target.copy()
    for target in targets & by_target.keys():
        del entries[bisect.bisect_left(entries, _place(by_target.pop(target)), key=_place)]
    for target, standing in standings.items():
        by_target[target] = _entry(tx, target, standing, hub_wide=scope.has_all_public)
        bisect.insort(entries, by_target[target], key=_place)
    return _Ranking(change, entries, by_target)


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
