"""The search index's tables. All that they hold is derived, so damage to them loses nothing."""

import contextlib
import sqlite3
from pathlib import Path

from agora_server.core import sqlite
from agora_server.core.storage import Connection

SPELLING = "search_spelling"
"""The property that says how the index was filled. Without it, a hub fills it at its start."""

DAMAGED = "search_damaged"
"""The property that says that writes have passed a damaged index by."""

_TABLES = ("search_documents", "search_messages", "search_words")
_B_TREES = "FROM sqlite_schema WHERE tbl_name GLOB 'search_*' AND rootpage > 0"


def is_corruption(error: BaseException) -> bool:
    return sqlite.primary_code(error) == sqlite3.SQLITE_CORRUPT


def are_damaged(connection: sqlite3.Connection, *, words_too: bool) -> bool:
    """To look at the words, and not only at their pages, takes a connection that may write."""
    try:
        for (table,) in connection.execute(f"SELECT name {_B_TREES} AND type = 'table'").fetchall():
            if connection.execute(f"PRAGMA integrity_check({table})").fetchall() != [("ok",)]:
                return True
        if words_too:
            connection.execute("INSERT INTO search_words (search_words) VALUES ('integrity-check')")
    except sqlite3.DatabaseError as error:
        if is_corruption(error):
            return True
        raise
    return False


def mark_unfilled(connection: Connection) -> None:
    connection.execute("DELETE FROM properties WHERE name IN (?, ?)", [SPELLING, DAMAGED])


def renew(path: Path) -> None:
    """Leaves the tables empty, without reading them: `DROP TABLE` stops at a damaged page.

    New tables are made, and the old names are pointed at their pages.
    """
    with contextlib.closing(sqlite.connect(path)) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("BEGIN IMMEDIATE")
        for table in _TABLES:
            definition = "SELECT sql FROM sqlite_schema WHERE name = ?"
            (sql,) = connection.execute(definition, [table]).fetchone()
            connection.execute(sql.replace("search_", "fresh_search_", 1))
        for (name,) in connection.execute(f"SELECT name {_B_TREES}").fetchall():
            connection.execute(
                "UPDATE sqlite_master SET rootpage ="
                " (SELECT rootpage FROM sqlite_master WHERE name = ?) WHERE name = ?",
                [name.replace("search_", "fresh_search_", 1), name],
            )
        connection.execute("DELETE FROM sqlite_master WHERE tbl_name GLOB 'fresh_search_*'")
        connection.execute("DELETE FROM vectors WHERE document < 0")  # those numbers are gone
        mark_unfilled(connection)
        connection.execute("COMMIT")
    with contextlib.closing(sqlite.connect(path)) as connection:
        connection.execute("VACUUM")  # frees the old pages, which no table names any more


def renew_if_damaged(path: Path) -> None:
    """For a copy that no hub serves."""
    with contextlib.closing(sqlite.connect(path)) as connection:
        noted = connection.execute("SELECT 1 FROM properties WHERE name = ?", [DAMAGED]).fetchall()
        damaged = noted or are_damaged(connection, words_too=False)
    if damaged:
        renew(path)
