"""The word index on SQLite: FTS5. Its tokenizer says what a word is, on both databases."""

import functools
import itertools
import json
import re
import sqlite3
import threading
from collections.abc import Collection, Iterable

from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.search.words import spelling

Entry = tuple[int, str, str]
"""A document's number, title and text."""

NEAR_WORDS = 10
TITLE_WEIGHT = 2.0

MATCHES = "(SELECT rowid AS number FROM search_words WHERE search_words MATCH ?)"

_COLUMNS = "rowid, title, text, name_parts"


def term(text: str) -> str:
    return _either(_phrases(text))


def all_of(terms: Iterable[str]) -> str:
    return " AND ".join(map(term, terms))


def near(first: str, second: str) -> str:
    pairs = itertools.product(_phrases(first), _phrases(second))
    return _either(f"NEAR({one} {other}, {NEAR_WORDS})" for one, other in pairs)


def add(tx: Tx, entries: Iterable[Entry]) -> None:
    tx.run_many(f"INSERT INTO search_words ({_COLUMNS}) VALUES (?, ?, ?, ?)", map(spelled, entries))


def remove(tx: Tx, entry: Entry) -> None:
    """The index has no copy of the text, so the entry must be exactly as it was added."""
    number, _, _ = entry
    if tx.one("SELECT 1 FROM search_words_docsize WHERE id = ?", number):
        sql = f"INSERT INTO search_words (search_words, {_COLUMNS}) VALUES ('delete', ?, ?, ?, ?)"
        tx.run(sql, *spelled(entry))


def clear(tx: Tx) -> None:
    tx.run("INSERT INTO search_words (search_words) VALUES ('delete-all')")


def compact(tx: Tx) -> None:
    tx.run("INSERT INTO search_words (search_words) VALUES ('optimize')")


def merge(tx: Tx, pages: int) -> bool:
    """False if there was nothing left to merge."""
    before = tx.sqlite.total_changes
    tx.run("INSERT INTO search_words (search_words, rank) VALUES ('merge', ?)", pages)
    return tx.sqlite.total_changes - before > 1


def has_more_pages_than(tx: Tx, pages: int) -> bool:
    return tx.one("SELECT 1 FROM search_words_data LIMIT 1 OFFSET ?", pages) is not None


def message_count(tx: Tx) -> int:
    return int(tx.value("SELECT count(*) FROM search_words_docsize WHERE id > 0"))


def matching_among(tx: Tx, expression: str, numbers: Collection[int]) -> list[int]:
    sql = f"SELECT json_group_array(number) FROM {MATCHES} WHERE number >= ? AND +number {AMONG}"
    return list(json.loads(tx.value(sql, expression, min(numbers, default=0), among(numbers))))


def relevance(tx: Tx, expression: str, numbers: Collection[int]) -> dict[int, float]:
    """BM25. The `+` makes it one pass, where a lookup by number would be one each."""
    sql = f"""SELECT rowid, -bm25(search_words, {TITLE_WEIGHT}) FROM search_words
        WHERE search_words MATCH ? AND rowid >= ? AND +rowid {AMONG}"""
    return dict(tx.all(sql, expression, min(numbers, default=0), among(numbers)))


@functools.lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    """The words under which the index would file a short text."""
    return frozenset(words_in(" ".join(spelling.spellings(text))))


def traces(terms: Iterable[str]) -> re.Pattern[str]:
    """Found in the spelled form of every text that matches one of the terms, and of a few others.

    Stemming rewrites at most the last two letters that it keeps.
    """
    roots = {stem[:-2] or stem[0] for text in terms for stem in stems(text)}
    return re.compile("|".join(map(re.escape, sorted(roots))), re.IGNORECASE)


def words_in(spelled_text: str) -> list[str]:
    """Their stems, in order."""
    # As one row, since each row would hand the GIL over.
    sql = "SELECT CAST(group_concat(term, ' ') AS BLOB) FROM (SELECT * FROM places ORDER BY offset)"
    with _stemming:
        scratch = _scratch_index()
        scratch.execute("INSERT INTO scratch (text) VALUES (?)", [spelled_text])
        ((found,),) = scratch.execute(sql).fetchall()
        scratch.rollback()
    return found.decode(errors="replace").split(" ") if found else []  # it cuts long words anywhere


_stemming = threading.Lock()


@functools.cache
def _scratch_index() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.executescript(
        """CREATE VIRTUAL TABLE scratch USING fts5 (
            text, content = '', tokenize = 'porter unicode61 remove_diacritics 0');
        CREATE VIRTUAL TABLE places USING fts5vocab (scratch, instance);"""
    )
    return connection


def spelled(entry: Entry) -> tuple[int, str, str, str]:
    number, title, text = entry
    return (
        number,
        spelling.folded(title),
        spelling.folded(text),
        spelling.name_parts(f"{title} {text}"),
    )


def _phrases(text: str) -> list[str]:
    """Inside quotes nothing is syntax but a quote and NUL, and neither is part of a word."""
    plain = (form.replace('"', " ").replace("\0", " ") for form in spelling.spellings(text))
    return [f'"{form}"' for form in plain]


def _either(expressions: Iterable[str]) -> str:
    return f"({' OR '.join(expressions)})"
