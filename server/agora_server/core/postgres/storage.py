"""A hub's storage on PostgreSQL, as one of any number of processes."""

import contextlib
import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import astuple
from typing import cast

import psycopg
from psycopg import errors

from agora_server.core import keys, storage
from agora_server.core.clock import steady_seconds
from agora_server.core.events import Event, Missed
from agora_server.core.postgres import failures, feed, locks, schema
from agora_server.core.postgres.connection import Connection
from agora_server.core.postgres.feed import Feed
from agora_server.core.postgres.server_time import ServerTime
from agora_server.core.postgres.sharing import Sharing
from agora_server.core.postgres_address import Address
from agora_server.core.refusal import Code, Refusal
from agora_server.core.storage import READERS, Publish, Storage, UnusableDatabase
from agora_server.core.tx import Context

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
RECONNECT_SECONDS = 0.2
AWAY_SECONDS = 10
"""After this long without the database, sockets are sent off, to find another process."""
PRUNE_SECONDS = 10
LOCK_WAIT_SECONDS = 30
HOLD_SECONDS = 20
"""A process that freezes with the write lock loses it after this long."""

# The lock comes before the snapshot, so a read that waits for an upgrade sees its outcome.
_BEGIN_READ = f"{locks.BEGIN_SNAPSHOT}; LOCK hub IN ACCESS SHARE MODE"
_OUTAGES = (
    psycopg.OperationalError,
    errors.ReadOnlySqlTransaction,
    errors.IdleInTransactionSessionTimeout,
)


class PostgresStorage(Storage):
    # The other processes wait for a whole batch, and each job is a subtransaction, of which the
    # server tracks 64 cheaply.
    jobs_in_a_batch = 32

    def __init__(self, address: Address, context: Context, *, sets_the_clock: bool) -> None:
        self._context = context
        self._process = 1 + secrets.randbelow(2**31 - 1)
        self._running = {self._process}
        self._ask_for_a_batch: Callable[[], object] = lambda: None
        self._sharing = Sharing(context, lambda: self._ask_for_a_batch())
        settings, server_time = context.settings, ServerTime()
        self._terms = {
            "admin key": keys.digest(settings.admin_key),
            "dialect": repr(astuple(settings.dialect)),
        }
        self._feed = Feed(
            context, self._process, json.dumps(self._terms), self._sharing, server_time
        )
        self.writer = self._writer = Connection(address)
        self.readers = [Connection(address) for _ in range(READERS)]
        self._listener = Connection(address)
        self._listening = threading.Thread(target=self._listen, name="listener", daemon=True)
        self._stopping = threading.Event()
        self._failed_at: float | None = None
        self._next_prune = 0.0
        with contextlib.ExitStack() as opening, failures.explaining(address):
            opening.callback(self._writer.close)
            self.is_new = self._join()
            opening.pop_all()
        if sets_the_clock:
            context.clock.wall, context.clock.offset = server_time, server_time() - steady_seconds()

    def start(self, publish: Publish, ask_for_a_batch: Callable[[], object]) -> None:
        self._feed.publish, self._ask_for_a_batch = publish, ask_for_a_batch
        self._listening.start()

    def begin_read(self, reader: storage.Connection) -> None:
        self._begin(cast(Connection, reader), _BEGIN_READ)

    def begin_write(self) -> None:
        self._begin(self._writer, locks.BEGIN_WRITE)

    def commit(self, events: list[Event]) -> None:
        is_committed = False
        try:
            mark = self._feed.append(self._writer, events)
            self._commit()
            is_committed = True
        finally:
            self._sharing.told(is_committed=is_committed)
        if mark:
            self._feed.take_in_own(mark, events)

    def after_batch(self, events: list[Event], *, has_erased: bool) -> None:
        """The feed has published them."""

    def explained(self, error: Exception) -> Exception:
        """The cause may name hosts and users, so it goes only to the log."""
        if not isinstance(error, _OUTAGES) or isinstance(error, errors.ProgramLimitExceeded):
            return error
        if self._failed_at is None:
            log.warning("The database failed: %s", failures.cause_of(error))
        if isinstance(error, errors.DiskFull):
            detail = "The hub's database is full, so nothing was stored. Retry once it has room."
            return Refusal(Code.storage_full, detail)
        detail = (
            "The hub's database is away or busy, so nothing was stored. Retry shortly; if it goes "
            "on, its operator will find why in the hub's log."
        )
        return Refusal(Code.storage_unavailable, detail, retry_after=1)

    def has_urgent_news(self) -> bool:
        return self._sharing.is_urgent and self._failed_at is None

    def leads(self) -> bool:
        return self._process == min(self._running)

    def close(self) -> None:
        self._stopping.set()
        if self._listening.is_alive():
            with contextlib.suppress(psycopg.Error):
                self._writer.script(f"NOTIFY {feed.DOORBELL}, '0'")
            self._listening.join()
        for connection in (*self.readers, self._writer, self._listener):
            connection.close()

    def _join(self) -> bool:
        """Returns whether the hub is new."""
        writer = self._writer
        writer.open()
        writer.script(locks.BEGIN_WRITE)
        is_new = not schema.bring_up_to_date(writer)
        if others := locks.running(writer):
            self._check_terms()
        self._running |= others
        writer.execute("UPDATE hub SET terms = ?", [json.dumps(self._terms)])
        self._enrol(writer)
        self._feed.start_at_the_end(writer)
        self._feed.catch_up(writer)
        writer.commit()
        return is_new

    def _check_terms(self) -> None:
        theirs = json.loads(self._writer.script("SELECT terms FROM hub").fetchone()[0] or "{}")
        for name, how in ("admin key", "AGORA_ADMIN_KEY"), ("dialect", "--dialect"):
            if theirs.get(name, self._terms[name]) != self._terms[name]:
                raise UnusableDatabase(
                    f"The processes that serve {self._writer.address} have another {name}. Give "
                    f"this one the same with {how}, or stop them all to change it."
                )

    def _enrol(self, connection: Connection) -> None:
        if connection not in self.readers:
            locks.announce(connection, self._process)
        connection.script(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'; {feed.PREPARE}")
        if connection is self._writer:
            connection.script(f"SET idle_in_transaction_session_timeout = '{HOLD_SECONDS}s'")
        if connection is self._listener:
            connection.script(f"LISTEN {feed.DOORBELL}")
            self._sharing.start_over()  # the others may have taken this process for ended
            self._ask_for_a_batch()

    def _begin(self, connection: Connection, begin: str) -> None:
        """A connection that has died since its last use is replaced, and nobody is refused."""
        if self._feed.stood_down:
            connection.close()  # so that the others know that it does no more of the work
            raise self._feed.refusal()
        if connection.is_open:
            try:
                return self._feed.catch_up(connection, begin)
            except psycopg.Error:
                if connection.is_open:
                    raise
        self._connect(connection)
        return self._feed.catch_up(connection, begin)

    def _connect(self, connection: Connection) -> None:
        """An attempt can take seconds, so the jobs that queued up behind one share its failure."""
        failed_at = self._failed_at
        if failed_at is not None and time.monotonic() - failed_at < RECONNECT_SECONDS:
            raise psycopg.OperationalError("the last attempt to connect has only just failed")
        try:
            connection.open()
            self._enrol(connection)
        except psycopg.Error as error:
            connection.close()
            if self._failed_at is None:
                log.warning("The database is away: %s", failures.cause_of(error))
            self._failed_at = time.monotonic()
            raise psycopg.OperationalError(str(error)) from None
        if self._failed_at is not None:
            log.warning("The database is back.")
        self._failed_at = None

    def _commit(self) -> None:
        try:
            self._writer.commit()
        except psycopg.Error:
            if self._writer.is_open:
                raise  # the server has said no
            raise Refusal(
                Code.commit_in_doubt,
                "The hub lost its database during the commit, so this may or may not be stored. "
                "Repeat it with the same Idempotency-Key, or look before you repeat it.",
                retry_after=1,
            ) from None

    def _listen(self) -> None:
        polled_at: float | None = time.monotonic()
        while not self._stopping.is_set():
            try:
                self._poll()
                polled_at = time.monotonic()
                self._answer_the_doorbell(until=polled_at + POLL_SECONDS)
            except Exception as error:
                if not isinstance(error, psycopg.Error | Refusal):
                    log.exception("Could not follow the other processes")
                patience = 0 if self._feed.stood_down else AWAY_SECONDS
                if polled_at is not None and time.monotonic() - polled_at >= patience:
                    polled_at = None
                    self._feed.publish([Missed(None)])
                self._stopping.wait(RECONNECT_SECONDS)

    def _answer_the_doorbell(self, until: float) -> None:
        """It only says when to look. The poll would find everything without it."""
        while (wait := until - time.monotonic()) > 0 and not self._stopping.is_set():
            numbers = self._listener.notifications(wait)
            if any(int(number) > self._feed.seen.number for number in numbers):
                self._feed.catch_up(self._listener)

    def _poll(self) -> None:
        self._begin(self._listener, "")
        heard = self._feed.heard()
        led, self._running = self.leads(), locks.running(self._listener) | {self._process}
        self._feed.drop_silent({it: heard[it] for it in heard.keys() - self._running})
        if self.leads() and not led:
            self._context.memory.embedding.wake()
        if self._sharing.has_news:
            self._ask_for_a_batch()
        if self.leads() and time.monotonic() > self._next_prune:
            self._feed.prune(self._listener)
            self._next_prune = time.monotonic() + PRUNE_SECONDS
