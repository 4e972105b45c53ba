"""Runs domain code on a database that no hub is serving, as an import does."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from agora_server.core import snapshots, sqlite
from agora_server.core.clock import Clock
from agora_server.core.postgres_address import Address
from agora_server.core.settings import Settings
from agora_server.core.tx import Context, Tx
from agora_server.reactions import ON_START, REACTIONS
from agora_server.records import blobs, log
from agora_server.search.words import purging


class Offline:
    """Reactions run as on a hub. Events are dropped, since nobody is listening."""

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self._context = Context(settings, Clock(clock, clock), REACTIONS)
        with contextlib.ExitStack() as opening:
            opening.callback(sqlite.lock(settings.file).release)
            self._connection = sqlite.connect_writer(settings.file)
            opening.callback(self._connection.close)
            self.close = opening.pop_all().close

    def prepare(self) -> None:
        """Do what a hub does at its start, such as creating `commons`."""
        with self.transaction() as tx:
            for step in ON_START:
                step(tx)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Tx]:
        """A long one should clear `tx.events` now and then, and may set `tx.now`."""
        tx = Tx(self._connection, self._context)
        # No savepoint: its journal would hold every page changed, and slow each statement down.
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield tx
        except Exception:
            tx.rolled_back()
            raise


def bare_settings(database: Path | Address) -> Settings:
    """For work that admits no caller."""
    return Settings(database, admin_key="", version="")


@contextlib.contextmanager
def transaction_on(database: Path) -> Iterator[Tx]:
    """Raises `DatabaseInUse` under a running hub."""
    with contextlib.closing(Offline(bare_settings(database))) as hub, hub.transaction() as tx:
        yield tx


def erase_retracted(database: Path) -> None:
    """Leaves no byte of a retracted row's words in the file, which nobody else may have open."""
    with contextlib.closing(sqlite.connect(database)) as look:
        if not sqlite.holds_retractions(look):
            return
    with contextlib.closing(Offline(bare_settings(database))) as hub:
        for step in log.finish_erasing, blobs.drop_stray_pieces, purging.finish:
            with hub.transaction() as tx:
                step(tx)
    snapshots.rewrite(database)
