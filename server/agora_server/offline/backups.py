"""Backs a hub up without its retracted words, and restores it without reopening a door."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from agora_server.core import properties, snapshots, sqlite
from agora_server.core.snapshots import Contents, Progress
from agora_server.core.tx import Tx
from agora_server.offline.carrying_over import CarriedOver, carry_over
from agora_server.offline.transactions import erase_retracted, transaction_on
from agora_server.records import log, sessions


@dataclass(frozen=True)
class Restored:
    contents: Contents
    epoch: str
    carried: CarriedOver


def back_up(source: Path, target: Path, progress: Progress) -> Contents:
    """Safe while a hub writes to the source. The target appears only once it is verified."""
    with sqlite.staged(target) as copy, snapshots.explaining(source):
        snapshots.verified_copy(source, copy, progress)
        erase_retracted(copy)
        return snapshots.settle(copy)


def restore(
    snapshot: Path, database: Path, keep_as: Path, progress: Progress, *, exact: bool
) -> Restored:
    """Raises `DatabaseInUse` under a running hub. What was there is moved to `keep_as`."""
    database = database.resolve()  # so that a link to it stays a link
    carried = CarriedOver()
    with contextlib.ExitStack() as stack:
        stack.callback(sqlite.lock(database).release)
        copy = stack.enter_context(sqlite.staged(database))
        with snapshots.explaining(snapshot):
            snapshots.verified_copy(snapshot, copy, progress)
            with _changing(copy) as tx:
                epoch = new_epoch(tx)
                if not exact and database.exists() and database.stat().st_size:
                    carried = carry_over(tx, database)
            erase_retracted(copy)
            contents = snapshots.settle(copy)
        snapshots.set_aside(database, keep_as)
    return Restored(contents, epoch, carried)


def begin_epoch(database: Path) -> str:
    """Raises `DatabaseInUse` under a running hub."""
    with _changing(database) as tx:
        return new_epoch(tx)


def new_epoch(tx: Tx) -> str:
    """Clients hold seqs from the history that has been replaced. This tells them."""
    properties.delete(tx, properties.EPOCH)
    sessions.end_everyones(tx)  # an earlier state may hold some that have ended since
    return properties.epoch(tx)


@contextlib.contextmanager
def _changing(database: Path) -> Iterator[Tx]:
    with transaction_on(database) as tx:
        log.finish_erasing(tx)
        yield tx
