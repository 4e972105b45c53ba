"""Rids SQLite's word index of erased words.

FTS5 deletes an entry by noting its terms once more. Both copies stay in the file until every
segment has been merged into one. Its `secure-delete` option needs SQLite 3.42.
"""

from agora_server.core import properties
from agora_server.core.tx import Tx
from agora_server.records.log import WordsErased
from agora_server.search.words import fts, indexing

PAGES_PER_STEP = 1000
SMALL_INDEX_PAGES = 50
"""A merge keeps the notes if all segments are on one low level, as in a small index they can be."""

_DUE, _MERGING = "index_purge_due", "index_purge_running"


def on_erasure(tx: Tx, _: WordsErased) -> None:
    if tx.is_on_sqlite:
        properties.put(tx, _DUE, "")


def step(tx: Tx) -> int:
    """A large index is merged a part at a time, so that no post waits long."""
    if tx.memory.index_health.is_damaged or not tx.is_on_sqlite:
        return 0
    if properties.get(tx, _MERGING) is not None:
        if not fts.merge(tx, PAGES_PER_STEP):
            properties.delete(tx, _MERGING)
    elif properties.get(tx, _DUE) is not None:
        properties.delete(tx, _DUE)
        if not fts.has_more_pages_than(tx, SMALL_INDEX_PAGES):
            indexing.rebuild(tx)
        else:
            fts.merge(tx, -PAGES_PER_STEP)  # negative: begin a merge of all segments
            properties.put(tx, _MERGING, "")
    else:
        return 0
    tx.has_erased = True
    return 1


def finish(tx: Tx) -> None:
    """All at once, for a database that no hub is serving."""
    while step(tx):
        pass
