"""Copies a hub's tables between an SQLite file and PostgreSQL, a row at a time.

Both are in the same format, and in a transaction. The word index is each database's own, so the
copy has an empty one, which is marked as yet to be filled.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from agora_server.core import search_tables, storage
from agora_server.core.postgres.connection import Connection, escaped
from agora_server.core.snapshots import Progress
from agora_server.core.storage import UnusableDatabase

_ROWS_PER_REPORT = 10_000

# Vectors go first, so that the trigger which counts them finds no model to count them for again.
_TABLES = """SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
    AND name NOT GLOB 'search_words*' AND name <> 'search_messages' ORDER BY name <> 'vectors'"""
_NEVER_REUSING_IDS = "SELECT name FROM sqlite_schema WHERE sql GLOB '*AUTOINCREMENT*'"


def to_server(file: sqlite3.Connection, server: Connection, progress: Progress) -> None:
    """In the place of all that the server's tables hold."""
    tables = _tables(file)
    server.script(f"TRUNCATE {', '.join(tables)}, search_words, search_messages, events")
    server.script("INSERT INTO events (number, process, at, content) VALUES (0, 0, 0, '')")
    meter = _Meter(file, tables, progress)
    for table, columns in tables.items():
        with server.link.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in meter.counting(file.execute(f"SELECT {columns} FROM {table}")):
                copy.write_row([escaped(it) if isinstance(it, str) else it for it in row])
    for table, last in file.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
        server.execute("SELECT setval(pg_get_serial_sequence(?, 'id'), ?)", [table, last])
    meter.finish(server)


def to_file(server: Connection, file: sqlite3.Connection, progress: Progress) -> None:
    """The file's tables are empty."""
    tables = _tables(file)
    meter = _Meter(server, tables, progress)
    for table, columns in tables.items():
        cursor = server.link.execute(f"SELECT {columns} FROM {table} LIMIT 0")
        types = [column.type_code for column in cursor.description or ()]
        insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(types))})"
        with cursor.copy(f"COPY {table} ({columns}) TO STDOUT") as copy:
            copy.set_types(types)
            file.executemany(insert, meter.counting(copy.rows()))
    file.execute("DELETE FROM sqlite_sequence")
    for (table,) in file.execute(_NEVER_REUSING_IDS).fetchall():
        (sequence,) = server.execute("SELECT pg_get_serial_sequence(?, 'id')", [table]).fetchone()
        (last,) = server.script(f"SELECT last_value FROM {sequence}").fetchone()
        file.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", [table, last])
    meter.finish(file)


def _tables(file: sqlite3.Connection) -> dict[str, str]:
    """With the columns of each."""
    listed = """SELECT group_concat('"' || name || '"', ', ') FROM pragma_table_info(?)"""
    names = [name for (name,) in file.execute(_TABLES)]
    return {name: file.execute(listed, [name]).fetchone()[0] for name in names}


class _Meter:
    def __init__(self, source: storage.Connection, tables: Iterable[str], progress: Progress):
        self._expected, self._progress, self._copied = _counts(source, tables), progress, 0

    def counting(self, rows: Iterable[Any]) -> Iterator[Any]:
        for row in rows:
            if self._copied % _ROWS_PER_REPORT == 0:
                self._progress(self._copied / sum(self._expected.values()))
            self._copied += 1
            yield row

    def finish(self, target: storage.Connection) -> None:
        if _counts(target, self._expected) != self._expected:
            raise UnusableDatabase("The copy lacks some rows, so nothing was changed. Try again.")
        search_tables.mark_unfilled(target)
        self._progress(1)


def _counts(database: storage.Connection, tables: Iterable[str]) -> dict[str, int]:
    return {it: database.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for it in tables}
