"""Chooses each section's documents, in the order that the query asks for."""

import heapq
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import ratings
from agora_server.search.words import index, ranking
from agora_server.search.words.query import Query
from agora_server.search.words.scope import Scope

MESSAGE_SECTIONS = ("open_threads", "messages")
SECTIONS_IN_RANK_ORDER = ("people", "messages")

# Reciprocal rank fusion: a rank r is worth its side's weight / (RANK_OFFSET + r).
RANK_OFFSET = 60
WORDS_WEIGHT = 1
MEANING_WEIGHT = 2

_FROM_THE_TOP = 2**62
_RATED_MESSAGES = f"(SELECT DISTINCT message AS number FROM ratings WHERE channel {AMONG}) AS r"

Neighbours = Sequence[tuple[int, str]]
"""The documents nearest in meaning, nearest first: each one's number and group."""


class Selection(NamedTuple):
    numbers: dict[str, list[int]]
    totals: dict[str, int]
    terms: list[str]
    relaxed: bool = False
    next_cursor: str | None = None
    notice: str | None = None


def ranked(tx: Tx, query: Query, scope: Scope, neighbours: Neighbours | None) -> Selection:
    by_words = neighbours is None or query.mode != "semantic"
    matches = ranking.match(tx, scope, query.terms) if by_words else ranking.WordMatches()
    found = {name: matches.within(groups) for name, groups in scope.sections.items()}
    best = ranking.best_of(tx, matches, found, ranking.FINALISTS if neighbours else query.limit)
    for name, groups in scope.sections.items():
        if neighbours:
            near = [number for number, group in neighbours if group in groups]
            found[name].update(near)
            best[name] = _fused(best[name], near)[: query.limit]
        if name not in SECTIONS_IN_RANK_ORDER:
            best[name].sort(key=abs, reverse=True)
    if query.sort == "votes":
        net = ratings.net_by_message(tx, scope.channels)
        rated = ranking.rated_beyond_the_cut(tx, scope, matches)
        for name in MESSAGE_SECTIONS:
            found[name].update(*(rated[group] for group in scope.sections[name]))
            best[name] = heapq.nlargest(query.limit, found[name], key=lambda n: (net.get(n, 0), n))
    totals = {name: len(numbers) for name, numbers in found.items()}
    notice = _cuts(query, matches) if by_words else None
    return Selection(best, totals, matches.terms, matches.relaxed, notice=notice)


def listed(tx: Tx, query: Query, scope: Scope) -> Selection:
    """What holds all the terms, or without terms what is rated. Nothing is scored."""
    table, bound = _RATED_MESSAGES, among(scope.channels)
    if query.terms:
        table, bound = index.of(tx).MATCHES, index.of(tx).all_of(query.terms)
    marks = _marks(query)
    numbers: dict[str, list[int]] = {name: [] for name in scope.sections}
    totals = dict.fromkeys(scope.sections, 0)
    for source in scope.sources:
        order = source.newest_first
        if query.sort == "votes":
            order = (
                f"(SELECT sum(value) FROM ratings WHERE message = number) DESC NULLS LAST, {order}"
            )
        for name, groups in scope.sections.items():
            if not groups or groups[0] not in source.groups:
                continue
            matching = f"FROM {table} {source.joined()} AND d.kind {AMONG}"
            values = (bound, *source.values, among(groups))
            totals[name] = tx.value(f"SELECT count(*) {matching}", *values)
            page = f"SELECT number {matching} AND abs(number) < ? ORDER BY {order} LIMIT ?"
            numbers[name] = tx.column(page, *values, marks[name], query.limit)
    return Selection(numbers, totals, query.terms, next_cursor=_next_cursor(query, marks, numbers))


def _cuts(query: Query, matches: ranking.WordMatches) -> str | None:
    cuts = []
    if matches.cut:
        rated = " and the rated ones" if query.sort == "votes" else ""
        cuts.append(
            f"Only the newest {ranking.MATCHES_PER_TERM:,} matches of {', '.join(matches.cut)}"
            f"{rated} were ranked and counted."
        )
    if dropped := [term for term in dict.fromkeys(query.terms) if term not in matches.terms]:
        cuts.append(f"Left out for being common: {', '.join(dropped)}.")
    remedy = "Sorting by `recent` reaches everything that has all the terms."
    return " ".join([*cuts, remedy]) if cuts else None


def _fused(by_words: list[int], by_meaning: list[int]) -> list[int]:
    worth: defaultdict[int, float] = defaultdict(float)
    for weight, numbers in (WORDS_WEIGHT, by_words), (MEANING_WEIGHT, by_meaning):
        for rank, number in enumerate(numbers, 1):
            worth[number] += weight / (RANK_OFFSET + rank)
    return sorted(worth, key=worth.__getitem__, reverse=True)


def _marks(query: Query) -> defaultdict[str, int]:
    """Where each section left off. A cursor is the kind, then `.SECTION-KEY` for each."""
    marks = defaultdict[str, int](lambda: _FROM_THE_TOP)
    if query.is_paged and re.fullmatch(rf"{query.kind}(\.[a-z_]+-[0-9]{{1,18}})+", query.cursor):
        marks |= {name: int(key) for name, key in re.findall(r"(\w+)-(\d+)", query.cursor)}
    return marks


def _next_cursor(query: Query, marks: dict[str, int], page: dict[str, list[int]]) -> str | None:
    if not query.is_paged or all(len(numbers) < query.limit for numbers in page.values()):
        return None
    reached = {
        name: abs(numbers[-1]) if numbers else marks.get(name) for name, numbers in page.items()
    }
    marked = (f".{name}-{key}" for name, key in reached.items() if key and key != _FROM_THE_TOP)
    return query.kind + "".join(marked)
