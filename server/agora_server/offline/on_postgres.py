"""Backs up, restores and moves a hub on PostgreSQL. The other side is always an SQLite file.

Whatever changes the server's database is one transaction there.
"""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from agora_server.core import snapshots, sqlite
from agora_server.core.clock import Clock
from agora_server.core.postgres import copying, locks, schema
from agora_server.core.postgres.connection import Connection
from agora_server.core.postgres_address import Address
from agora_server.core.snapshots import Contents, Progress
from agora_server.core.storage import DatabaseInUse, UnusableDatabase
from agora_server.core.tx import Context, Tx
from agora_server.offline import backups
from agora_server.offline.backups import Restored
from agora_server.offline.transactions import bare_settings, transaction_on
from agora_server.reactions import REACTIONS
from agora_server.search.words import indexing


def back_up(source: Address, target: Path, progress: Progress) -> Contents:
    """Of one moment, while the hub goes on. A restore fills the word index."""
    with locks.opened(source) as server, sqlite.staged(target) as copy:
        server.script(locks.BEGIN_SNAPSHOT)
        _copy_out(server, copy, progress)
        return snapshots.settle(copy)


def restore(
    snapshot: Path, target: Address, keep_as: Path, progress: Progress, *, exact: bool
) -> Restored:
    """What was there is kept as a backup, and is what `backups.restore` carries over from."""
    with _alone_on(target) as server, tempfile.TemporaryDirectory(dir=keep_as.parent) as folder:
        file, replaced = Path(folder, "restored.db"), Path(folder, "replaced.db")
        if schema.format_of(server):
            _copy_out(server, file, progress)
        restored = backups.restore(snapshot, file, replaced, progress, exact=exact)
        with contextlib.closing(sqlite.connect_writer(file)) as origin:
            _copy_in(origin, server, progress)
        if replaced.exists():
            with sqlite.staged(keep_as) as kept:
                snapshots.settle(replaced)
                replaced.replace(kept)
        server.commit()
    return restored


def move_to_server(source: Path, target: Address, progress: Progress) -> Contents:
    """The file is brought to this version's format, as a start would, and otherwise left."""
    with _alone_on(target) as server:
        if schema.format_of(server):
            raise UnusableDatabase(f"{target} already holds a hub. Name an empty database.")
        with transaction_on(source) as tx, snapshots.explaining(source):
            _copy_in(tx.sqlite, server, progress)
            server.commit()
            return snapshots.contents_of(tx.sqlite)


def move_to_file(source: Address, target: Path, progress: Progress) -> Contents:
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(_alone_on(source))
        stack.callback(sqlite.lock(target).release)
        if occupied := sqlite.holding_data(target):
            raise UnusableDatabase(f"{occupied} already holds data. Name a new file.")
        copy = stack.enter_context(sqlite.staged(target.resolve()))
        _copy_out(server, copy, progress)
        with snapshots.explaining(target), transaction_on(copy) as tx:
            indexing.rebuild(tx)
        return snapshots.settle(copy)


def begin_epoch(database: Address) -> str:
    """The processes that are running take it up within a second."""
    with locks.opened(database) as server:
        server.script(locks.BEGIN_WRITE)
        _format_of_hub(server)
        epoch = backups.new_epoch(_transaction(server))
        server.commit()
    return epoch


@contextlib.contextmanager
def _alone_on(database: Address) -> Iterator[Connection]:
    """In a transaction with the write lock, for which a process that starts must wait."""
    with locks.opened(database) as server:
        server.script(locks.BEGIN_WRITE)
        if running := len(locks.running(server)):
            which = "its process" if running == 1 else f"all its {running} processes"
            raise DatabaseInUse(f"A hub is running on {database}. Stop {which} first.")
        yield server


def _format_of_hub(server: Connection) -> int:
    if not (found := schema.format_of(server)):
        raise UnusableDatabase(f"{server.address} holds no hub. Check the URL.")
    return found


def _copy_out(server: Connection, empty: Path, progress: Progress) -> None:
    """In the server's format, so that a later version can make the backup before an upgrade."""
    found = _format_of_hub(server)
    with (
        snapshots.explaining(server.address),
        contextlib.closing(sqlite.connect_writer(empty, up_to=found)) as file,
    ):
        file.execute("PRAGMA journal_mode = DELETE")  # a log would hold the whole a second time
        file.execute("BEGIN")
        copying.to_file(server, file, progress)
        file.execute("COMMIT")


def _copy_in(file: sqlite3.Connection, server: Connection, progress: Progress) -> None:
    schema.bring_up_to_date(server)
    copying.to_server(file, server, progress)
    indexing.rebuild(_transaction(server))
    schema.analyze(server)


def _transaction(server: Connection) -> Tx:
    return Tx(server, Context(bare_settings(server.address), Clock(), REACTIONS))
