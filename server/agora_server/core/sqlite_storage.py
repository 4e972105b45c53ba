"""A hub's storage in an SQLite file, which it has to itself."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from agora_server.core import sqlite
from agora_server.core.events import Event
from agora_server.core.refusal import Code, Refusal
from agora_server.core.storage import READERS, Connection, Publish, Storage

_OUTAGES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_CORRUPT),
}


class SqliteStorage(Storage):
    jobs_in_a_batch = 128

    def __init__(self, path: Path) -> None:
        self._lock = sqlite.lock(path)
        self.is_new = not sqlite.holding_data(path)
        try:
            self.writer = self._writer = sqlite.connect_writer(path)
        except BaseException:
            self._lock.release()
            raise
        self.readers = [sqlite.connect_reader(path) for _ in range(READERS)]
        self._log_holds_erased = True  # a crash may have come between an erasure and the emptying

    def start(self, publish: Publish, ask_for_a_batch: Callable[[], object]) -> None:
        self._publish = publish

    def begin_read(self, reader: Connection) -> None:
        reader.execute("BEGIN")

    def begin_write(self) -> None:
        self.writer.execute("BEGIN IMMEDIATE")

    def commit(self, events: list[Event]) -> None:
        self.writer.execute("COMMIT")

    def after_batch(self, events: list[Event], *, has_erased: bool) -> None:
        if has_erased or self._log_holds_erased:
            self._log_holds_erased = not sqlite.empty_log(self._writer, wait=has_erased)
        if events:
            self._publish(events)

    def explained(self, error: Exception) -> Exception:
        primary_code = sqlite.primary_code(error)
        if primary_code == sqlite3.SQLITE_FULL:
            return Refusal(
                Code.storage_full,
                "The hub's disk is full, so nothing was stored. Retry once its operator has made "
                "room.",
            )
        if primary_code in _OUTAGES:
            return Refusal(
                Code.storage_unavailable,
                f"The hub's database failed ({error}), so nothing was stored. Retry shortly; if it "
                "goes on, its operator should check the disk.",
                retry_after=1,
            )
        return error

    def close(self) -> None:
        for connection in (*self.readers, self.writer):
            connection.close()
        self._lock.release()
