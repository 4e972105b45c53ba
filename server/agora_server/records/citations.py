"""Finds the work ids that a text cites, and keeps those of each row of the log."""

import re
from collections.abc import Iterator

from agora_server.core.tx import Tx
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.rows import Row

_FLAGS = re.ASCII | re.IGNORECASE
# The longest id at the start of a word, so `my-pkg-12` and `pkg-123` do not cite `pkg-12`.
_CITED = re.compile(r"(?<![\w.-])[_.-]*+([a-z0-9][\w.-]*-[0-9]++)(?![a-z])", _FLAGS)
_MIGHT_CITE = re.compile(r"-[0-9]")  # far quicker, and every post is searched


def cited_in(*values: object) -> set[str]:
    """In any string of these JSON values, in lower case."""
    texts = (text for value in values for text in _strings(value) if _MIGHT_CITE.search(text))
    return {item.lower() for text in texts for item in _CITED.findall(text.replace("..", " "))}


def row_appended(tx: Tx, appended: RowAppended) -> None:
    row = appended.row
    might_cite = row.data or _MIGHT_CITE.search(row.body) or _MIGHT_CITE.search(row.title)
    if might_cite and (cited := _citations(row)):
        tx.run_many("INSERT INTO work_citations (item, message) VALUES (?, ?)", cited)


def row_retracted(tx: Tx, retracted: RowRetracted) -> None:
    sql = "DELETE FROM work_citations WHERE item = ? AND message = ?"
    tx.run_many(sql, _citations(retracted.as_posted))


def _citations(row: Row) -> list[tuple[str, int]]:
    return [(item, row.pos) for item in cited_in(row.title, row.body, row.data)]


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value
        yield from _strings(list(value.values()))
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner)
