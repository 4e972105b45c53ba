"""The word index on PostgreSQL: its `tsvector`, `tsquery` and GIN.

The words and their stems are those of `fts.py`. PostgreSQL's own parser would find other words, and
would depend on the server's locale.
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.search.words import fts, spelling
from agora_server.search.words.fts import NEAR_WORDS, TITLE_WEIGHT, Entry

# A tsvector drops a word's positions beyond the 255th, and refuses long words and 1 MB of them.
PLACES_OF_A_WORD = 255
WORDS_IN_A_PART = 3000
WORD_CHARS = 64
OVERLAP = 128
"""Words that a part repeats from the one before, so that no phrase is lost between them."""

ENTRIES_AT_A_TIME = 32
_END = "\ue001"
"""A word that no spelled text holds."""

MATCHES = """(SELECT number FROM (
        SELECT query, place, count(*) OVER () AS queries
        FROM unnest(CAST(? AS tsquery[])) WITH ORDINALITY AS listed (query, place)
    ) AS wanted JOIN search_words ON words @@ query
    GROUP BY number HAVING count(DISTINCT place) = max(queries) ORDER BY number DESC) AS matches"""
"""An expression is a list of queries, each of which some part of the document must meet.

The order lets a query for the newest matches stop once it has enough.
"""

_AMONG_THESE = f"FROM search_words, unnest(CAST(? AS tsquery[])) AS query WHERE number {AMONG}"
# As a function, which keeps the planner from going through all the matches for the sake of a few.
_MEETS = "ts_match_vq(words, query)"


def term(text: str) -> str:
    return all_of([text])


def all_of(terms: Iterable[str]) -> str:
    return among(filter(None, (" | ".join(_phrases(text)) for text in terms)))


def near(first: str, second: str) -> str:
    clauses = [
        f"{before} <{distance}> {after}"
        for pair in itertools.product(_phrases(first), _phrases(second))
        for before, after in itertools.permutations(pair)
        for distance in range(NEAR_WORDS + 2)
    ]
    return among([" | ".join(clauses)] if clauses else [])


def add(tx: Tx, entries: Iterable[Entry]) -> None:
    waiting = map(fts.spelled, entries)
    while some := list(itertools.islice(waiting, ENTRIES_AT_A_TIME)):
        columns = _words_of_each([column for _, *texts in some for column in texts])
        parts = [(it[0], part) for it in some for part in _parts(*itertools.islice(columns, 3))]
        numbers, vectors = zip(*parts, strict=True)
        tx.run(
            """INSERT INTO search_words (number, words)
            SELECT * FROM unnest(CAST(? AS BIGINT[]), CAST(? AS tsvector[]))""",
            *(among(numbers), among(vectors)),
        )


def remove(tx: Tx, entry: Entry) -> None:
    tx.run("DELETE FROM search_words WHERE number = ?", entry[0])


def clear(tx: Tx) -> None:
    tx.run("DELETE FROM search_words")


def compact(tx: Tx) -> None:
    """The server's autovacuum does that."""


def message_count(tx: Tx) -> int:
    return int(tx.value("SELECT count(DISTINCT number) FROM search_words WHERE number > 0"))


def matching_among(tx: Tx, expression: str, numbers: Collection[int]) -> list[int]:
    return tx.column(
        f"SELECT DISTINCT number {_AMONG_THESE} AND {_MEETS}", expression, among(numbers)
    )


def relevance(tx: Tx, expression: str, numbers: Collection[int]) -> dict[int, float]:
    rank = f"ts_rank('{{{1 / TITLE_WEIGHT}, 0, 0, 1}}', words, query, 1)"
    sql = f"SELECT number, max({rank}) + 1e-9 {_AMONG_THESE} AND {_MEETS} GROUP BY number"
    return dict(tx.all(sql, expression, among(numbers)))


def _phrases(text: str) -> list[str]:
    spellings = filter(None, _words_of_each(spelling.spellings(text)))
    return [f"({' <-> '.join(words)})" for words in spellings]


def _words_of_each(spelled_texts: Iterable[str]) -> Iterator[list[str]]:
    """Quoted. A word holds no quote and no backslash."""
    found = iter(fts.words_in("".join(f"{text} {_END} " for text in spelled_texts)))
    for first in found:
        words = itertools.takewhile(_END.__ne__, itertools.chain([first], found))
        yield [f"'{word[:WORD_CHARS]}'" for word in words]


def _parts(title: list[str], text: list[str], names: list[str]) -> Iterator[str]:
    """One at least, and each a tsvector."""
    gap = [""] * (NEAR_WORDS + 1)
    words, start = [*title, *gap, *text, *gap, *names], 0
    while True:
        places: defaultdict[str, list[str]] = defaultdict(list)
        for index in range(start, min(start + WORDS_IN_A_PART, len(words))):
            found = places[words[index]]
            found.append(f"{index - start + 1}{'A' * (index < len(title))}")
            if len(found) == PLACES_OF_A_WORD:
                break
        yield " ".join(f"{word}:{','.join(found)}" for word, found in places.items() if word)
        if index == len(words) - 1:
            return
        start = index - OVERLAP
