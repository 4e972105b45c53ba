"""Keeps the word index equal to its sources."""

from dataclasses import dataclass
from typing import NamedTuple

from agora_server.core import portable, properties
from agora_server.core.search_tables import SPELLING
from agora_server.core.tx import Tx
from agora_server.records import seats
from agora_server.records.entries import EntryWritten
from agora_server.records.files import FileChanged
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.seats import SeatChanged
from agora_server.search.words import corpus, fts, index, spelling
from agora_server.search.words.corpus import Document

ROWS_AT_A_TIME = 32
"""The index writes a segment per commit, which costs as much as indexing ten posts. So log rows
go in by the batch, and a search that might find one of them has the index catch up first."""

_NEW_ROWS = """FROM messages
    WHERE pos > (SELECT coalesce(max(id), 0) FROM search_messages) AND retracted_at IS NULL"""


@dataclass(frozen=True)
class DocumentAdded:
    """A fact, whose reactions `reactions.py` lists."""


class DocumentRemoved(NamedTuple):
    """A fact, whose reactions `reactions.py` lists. The number is never used again."""

    number: int


def on_row(tx: Tx, appended: RowAppended) -> None:
    if appended.row.pos % ROWS_AT_A_TIME == 0:
        catch_up(tx)
    tx.signal(DocumentAdded())


def may_lack(tx: Tx, seat_id: str, terms: list[str]) -> bool:
    """Whether a row that waits to be indexed could be found by the seat. No terms find any row.

    Catching up costs a search a commit, and most searches are for words that these few rows lack.
    """
    sql = f"""SELECT pos, title, body, data {_NEW_ROWS}
        AND {portable.unindexed("channel")} IN (SELECT channel FROM members WHERE seat = ?)"""
    traces = fts.traces(terms)
    return any(
        traces.search(spelled)
        for pos, title, *text in tx.all(sql, seat_id)
        for spelled in fts.spelled((pos, title, corpus.stored_message_text(*text)))[1:]
    )


def catch_up(tx: Tx) -> None:
    new = tx.stream(f"SELECT pos, title, body, data {_NEW_ROWS}")
    index.of(tx).add(
        tx, ((pos, title, corpus.stored_message_text(*text)) for pos, title, *text in new)
    )
    kind = f"CASE WHEN status IN ('open', 'blocked') THEN '{corpus.OPEN}' ELSE 'message' END"
    tx.run(
        "INSERT INTO search_messages (id, kind, channel, sender, created_at)"
        f" SELECT pos, {kind}, channel, sender, created_at {_NEW_ROWS}"
    )


def on_retraction(tx: Tx, retracted: RowRetracted) -> None:
    row = retracted.as_posted
    tx.run("DELETE FROM search_messages WHERE id = ?", row.pos)
    index.of(tx).remove(tx, (row.pos, row.title, corpus.message_text(row.body, row.data)))
    tx.signal(DocumentRemoved(row.pos))


def on_entry(tx: Tx, written: EntryWritten) -> None:
    if not written.is_heartbeat and (document := corpus.of_entry(written.entry)):
        _put(tx, document)


def on_file(tx: Tx, changed: FileChanged) -> None:
    file = changed.version
    if changed.content:
        _put(tx, corpus.of_file(file.channel, file.path, file.updated_at, changed.content))
    else:
        _remove(tx, file.channel, corpus.file_ref(file.path))


def on_seat(tx: Tx, changed: SeatChanged) -> None:
    document = corpus.of_seat(seats.get(tx, changed.seat), tx.now)
    if document is None:
        _remove(tx, corpus.NO_CHANNEL, changed.seat)
    elif not _is_stored(tx, document):
        _put(tx, document)


def rebuild(tx: Tx) -> None:
    """A document that has not changed keeps its number, and so its vectors."""
    index.of(tx).clear(tx)
    tx.run("DELETE FROM search_messages")
    gone = set(tx.all("SELECT channel, ref FROM search_documents"))
    for document in corpus.beside_the_log(tx):
        gone.discard((document.channel, document.ref))
        if not _is_stored(tx, document):
            _remove(tx, document.channel, document.ref)
            _store(tx, document)
    for channel, ref in gone:
        _remove(tx, channel, ref)
    index.of(tx).add(tx, tx.stream("SELECT -id, title, text FROM search_documents ORDER BY 1"))
    catch_up(tx)
    index.of(tx).compact(tx)
    properties.put(tx, SPELLING, spelling.VERSION)


def rebuild_if_outdated(tx: Tx) -> None:
    if properties.get(tx, SPELLING) != spelling.VERSION:
        rebuild(tx)


def counts(tx: Tx) -> dict[str, int]:
    others = tx.all("SELECT kind, count(*) FROM search_documents GROUP BY kind")
    return (
        dict.fromkeys(corpus.KINDS, 0) | {"message": index.of(tx).message_count(tx)} | dict(others)
    )


def expected_messages(tx: Tx) -> int:
    """How many rows the index should hold. Those that wait for the next batch are not due."""
    return int(
        tx.value(
            f"""SELECT (SELECT count(*) FROM messages) - (SELECT count(*) {_NEW_ROWS})
                - (SELECT count(*) FROM messages WHERE retracted_at IS NOT NULL)"""
        )
    )


def _is_stored(tx: Tx, document: Document) -> bool:
    sql = "SELECT title, text FROM search_documents WHERE channel = ? AND ref = ?"
    return bool(tx.one(sql, document.channel, document.ref) == (document.title, document.text))


def _put(tx: Tx, document: Document) -> None:
    _remove(tx, document.channel, document.ref)
    index.of(tx).add(tx, [(_store(tx, document), document.title, document.text)])


def _store(tx: Tx, document: Document) -> int:
    sql = f"INSERT INTO search_documents ({corpus.COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
    tx.signal(DocumentAdded())
    place = (document.kind, document.channel, document.ref)
    values = (*place, document.created_at, document.title, document.text)
    return -tx.insert(f"{sql} {portable.returning('id')}", *values)


def _remove(tx: Tx, channel: str, ref: str) -> None:
    sql = "SELECT -id, title, text FROM search_documents WHERE channel = ? AND ref = ?"
    if entry := tx.one(sql, channel, ref):
        number, _, _ = entry
        tx.run("DELETE FROM search_documents WHERE id = ?", -number)
        index.of(tx).remove(tx, entry)
        tx.signal(DocumentRemoved(number))
