"""Scores the documents that match any of a query's terms."""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from pydantic_core import from_json

from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import log
from agora_server.search.words import index
from agora_server.search.words.corpus import NO_CHANNEL
from agora_server.search.words.scope import Scope

MATCHES_PER_TERM = 20_000
"""Of a term's matches in each table only the newest count, which bounds a search's memory."""

FINALISTS = 100
COMMON_FROM = 10
COMMON_SHARE = 0.25

_AS_A_LIST = portable.json_array_of("number")

Groups = defaultdict[str, set[int]]


@dataclass
class WordMatches:
    terms: list[str] = field(default_factory=list)
    """Those that were not dropped for being common."""
    groups: Groups = field(default_factory=lambda: Groups(set))
    scores: dict[int, float] = field(default_factory=dict)
    relaxed: bool = False
    cut: list[str] = field(default_factory=list)
    """The terms of which only the newest matches count."""

    def within(self, groups: Collection[str]) -> set[int]:
        return self.scores.keys() & itertools.chain(*(self.groups[group] for group in groups))


def match(tx: Tx, scope: Scope, terms: list[str]) -> WordMatches:
    """Every count is of what is in scope, so no unreadable channel sways a score."""
    groups = Groups(set)
    newest = {term: _newest(tx, scope, index.of(tx).term(term), groups) for term in terms}
    found = {term: numbers for term, (numbers, _) in newest.items()}
    size = _size(tx, scope)
    kept = _telling(found, size)
    cut = [term for term in kept if newest[term][1]]
    if len(kept) > 1 and cut:
        complete, _ = _newest(tx, scope, index.of(tx).all_of(kept), groups)
        found = {term: found[term] | complete for term in kept}
    weights = {term: _weight(len(found[term]), size) for term in kept}
    scores: dict[int, float] = {}
    for term, weight in weights.items():
        shared = {number: scores[number] + weight for number in scores.keys() & found[term]}
        scores |= dict.fromkeys(found[term], weight)
        scores |= shared
    for first, second in itertools.pairwise(kept):
        if both := found[first] & found[second]:
            for number in index.of(tx).matching_among(tx, index.of(tx).near(first, second), both):
                scores[number] += (weights[first] + weights[second]) / 2
    best = max(scores, key=scores.__getitem__, default=None)
    relaxed = best is not None and any(best not in found[term] for term in kept)
    return WordMatches(kept, groups, scores, relaxed, cut)


def rated_beyond_the_cut(tx: Tx, scope: Scope, matches: WordMatches) -> Groups:
    """The rated messages that match a term which was cut, however old they are."""
    groups = Groups(set)
    sql = f"""SELECT number, d.kind FROM {index.of(tx).MATCHES} {scope.sources[0].joined()}
        AND {portable.unindexed("number")} IN (SELECT message FROM ratings)"""
    for term in matches.cut:
        for number, group in tx.all(sql, index.of(tx).term(term), *scope.sources[0].values):
            groups[group].add(number)
    return groups


def best_of(
    tx: Tx, matches: WordMatches, sections: dict[str, set[int]], count: int
) -> dict[str, list[int]]:
    """The first of each section in rank order: by score, then BM25, then the newest."""
    scores = matches.scores
    finalists = {name: _finalists(scores, numbers, count) for name, numbers in sections.items()}
    contested = [n for numbers in finalists.values() if len(numbers) > 1 for n in numbers]
    bm25 = _bm25(tx, matches.terms, contested) if contested else {}
    return {
        name: sorted(numbers, key=lambda n: (-scores[n], -bm25.get(n, 0), -abs(n)))[:count]
        for name, numbers in finalists.items()
    }


def _bm25(tx: Tx, terms: list[str], numbers: list[int]) -> dict[int, float]:
    """Each term is scaled to its best, which cancels its rarity in channels out of scope."""
    sums: defaultdict[int, float] = defaultdict(float)
    for term in terms:
        scores = index.of(tx).relevance(tx, index.of(tx).term(term), numbers)
        best = max(scores.values(), default=1)
        for number, score in scores.items():
            sums[number] += score / best
    return sums


def _finalists(scores: dict[int, float], numbers: set[int], count: int) -> list[int]:
    """BM25 is dear, so it is worked out only for those that a tie could bring into the answer."""
    newest_first = sorted(numbers, key=abs, reverse=True)
    leading = sorted(newest_first, key=scores.__getitem__, reverse=True)[:FINALISTS]
    cut = min((scores[number] for number in leading[:count]), default=0)
    return [number for number in leading if scores[number] >= cut]


def _newest(tx: Tx, scope: Scope, expression: str, groups: Groups) -> tuple[set[int], bool]:
    """The matches in scope, and whether they reached the bound. Each is also noted in `groups`."""
    found: set[int] = set()
    is_cut = False
    for source in scope.sources:
        # A group goes by its place in the list: SQLite would copy and compare a name for each row.
        places = range(len(source.groups))
        cases = " ".join(f"WHEN '{source.groups[place]}' THEN {place}" for place in places)
        lists = (f"{_AS_A_LIST} FILTER (WHERE place = {place})" for place in places)
        sql = f"""SELECT {", ".join(lists)} FROM (
            SELECT number, CASE d.kind {cases} END AS place
            FROM {index.of(tx).MATCHES} {source.joined()}
            ORDER BY {source.newest_first} LIMIT ?) AS newest"""
        row = tx.one(sql, expression, *source.values, MATCHES_PER_TERM)
        before = len(found)
        for group, listed in zip(source.groups, row, strict=True):
            numbers = from_json(listed or "[]")
            groups[group].update(numbers)
            found.update(numbers)
        is_cut |= len(found) - before == MATCHES_PER_TERM
    return found, is_cut


def _size(tx: Tx, scope: Scope) -> int:
    sql = f"SELECT count(*) FROM search_documents WHERE channel {AMONG}"
    others = int(tx.value(sql, among([*scope.channels, NO_CHANNEL])))
    return others + sum(log.head_seq(tx, channel) for channel in scope.channels)


def _telling(found: dict[str, set[int]], size: int) -> list[str]:
    """Common terms are dropped, unless nothing else matches."""
    common = max(COMMON_FROM, size * COMMON_SHARE)
    rare = [term for term, numbers in found.items() if len(numbers) <= common]
    return rare if any(found[term] for term in rare) else list(found)


def _weight(matching: int, size: int) -> float:
    return math.log(1 + (size - matching + 0.5) / (matching + 0.5))
