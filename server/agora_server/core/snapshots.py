"""Copies a database consistently, and sets one aside."""

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from agora_server.core import search_tables, sqlite
from agora_server.core.postgres_address import Address
from agora_server.core.storage import UnusableDatabase

PAGES_PER_STEP = 4096

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Contents:
    messages: int
    seats: int
    channels: int
    files: int
    attachments: int


def contents_of(database: sqlite3.Connection) -> Contents:
    tables = ("messages", "seats", "channels", "files", "blobs")
    return Contents(*(database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables))


def rewrite(database: Path) -> None:
    """Makes the file anew from its rows, since unused parts of pages can hold deleted bytes."""
    with (
        sqlite.staged(database) as fresh,
        contextlib.closing(sqlite.connect(database)) as connection,
    ):
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute("VACUUM INTO ?", [str(fresh)])
        with fresh.open("rb") as written:
            os.fsync(written.fileno())


def settle(database: Path) -> Contents:
    """Leaves one file, with no log beside it."""
    with contextlib.closing(sqlite.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        return contents_of(connection)


def set_aside(database: Path, keep_as: Path) -> None:
    """The newest rows may still be in the write-ahead log, so that goes along."""
    if database.exists():
        os.link(database, keep_as)
    with contextlib.suppress(FileNotFoundError):
        Path(f"{database}-wal").rename(f"{keep_as}-wal")
    Path(f"{database}-shm").unlink(missing_ok=True)
    if keep_as.exists():
        # Folds the log in. A damaged file is kept all the same.
        with (
            contextlib.suppress(sqlite3.Error),
            contextlib.closing(sqlite.connect(keep_as)) as kept,
        ):
            kept.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def verified_copy(source: Path, copy: Path, progress: Progress) -> None:
    with contextlib.closing(sqlite.connect(copy)) as target:
        with contextlib.closing(sqlite.connect_read_only(source)) as origin:
            # One read transaction for all the steps, or each write would restart the copy.
            origin.execute("BEGIN")
            if not sqlite.format_of(origin, source):
                raise UnusableDatabase(f"{source} is empty. Name a file that `agora backup` made.")
            origin.backup(
                target, pages=PAGES_PER_STEP, progress=lambda _, left, of: progress(1 - left / of)
            )
        target.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
        search_tables.renew_if_damaged(copy)
        (verdict,) = target.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))


@contextlib.contextmanager
def explaining(source: Path | Address) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        detail = f"{source} could not be copied ({error}). Check the disk's space and permissions."
        raise UnusableDatabase(detail) from None
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(f"{source} is damaged ({error}). Use an earlier backup.") from None
