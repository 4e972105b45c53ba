"""Takes in the batches of all processes, each once and in the order of their commits.

Every transaction begins by catching up, so it knows of all that was committed before it.
"""

import logging
import threading
import time
from collections import Counter
from typing import NamedTuple

from agora_server.core import clock_steps, properties, sqlite
from agora_server.core.clock import steady_seconds
from agora_server.core.events import Event, Missed
from agora_server.core.postgres import batches
from agora_server.core.postgres.connection import Connection
from agora_server.core.postgres.server_time import ServerTime
from agora_server.core.postgres.sharing import Sharing
from agora_server.core.refusal import Code, Refusal
from agora_server.core.storage import Publish
from agora_server.core.tx import Context

log = logging.getLogger(__name__)

KEPT_SECONDS = 60
DOORBELL = "agora"

PREPARE = f"""PREPARE catch_up (BIGINT) AS SELECT
        format, terms, (SELECT value FROM properties WHERE name = '{properties.EPOCH}'),
        (SELECT value FROM properties WHERE name = '{clock_steps.HISTORY}'),
        date_part('epoch', clock_timestamp()),
        number, process, at, CASE WHEN number > $1 THEN content END
    FROM hub LEFT JOIN events ON number >= $1 ORDER BY number"""

_APPEND = f"""INSERT INTO events (number, process, at, content)
    VALUES ((SELECT max(number) + 1 FROM events), ?, ?, ?)
    RETURNING number, CAST(pg_notify('{DOORBELL}', CAST(number AS TEXT)) AS TEXT)"""
_LATEST = "SELECT number, process, at FROM events ORDER BY number DESC LIMIT 1"
_PRUNE = """DELETE FROM events WHERE number < (SELECT max(number) FROM events)
    AND stored_at < now() - make_interval(secs => ?)"""


class Mark(NamedTuple):
    """After a failover or a restore by other means, the same number may be another batch's."""

    number: int
    process: int
    at: float


class Feed:
    def __init__(
        self, context: Context, process: int, terms: str, sharing: Sharing, time_there: ServerTime
    ) -> None:
        self._context, self._process, self._terms = context, process, terms
        self._sharing, self._server_time = sharing, time_there
        self._lock = threading.Lock()
        self._heard = Counter[int]()
        self._epoch: str | None = None
        self._history: str | None = None
        self.stood_down = ""
        """Why this process serves nothing more, if so."""
        self.publish: Publish = lambda _: None

    def start_at_the_end(self, connection: Connection) -> None:
        self.seen = Mark(*connection.execute(_LATEST).fetchone())
        self._in_touch_at = time.monotonic()

    def catch_up(self, connection: Connection, begin: str = "") -> None:
        """`begin` opens the transaction, in the same round trip."""
        mark, asked_at = self.seen, steady_seconds()
        rows = connection.script(f"{begin}; EXECUTE catch_up({mark.number})").fetchall()
        stored_format, terms, epoch, history, reading = rows[0][:5]
        self._server_time.note_reading(reading, asked_at)
        self._check_fit(stored_format, terms)
        with self._lock:
            was_away = time.monotonic() - self._in_touch_at > KEPT_SECONDS
            self._in_touch_at = time.monotonic()
            if was_away or rows[0][5:8] != mark:
                if mark == self.seen:  # or another thread has dealt with it
                    self._follow_clock(history)
                    self._start_over(connection, epoch)
            elif rows[-1][5] >= self.seen.number:  # or another thread has seen a later state
                self._follow_clock(history)
                for *_, number, process, at, content in rows:
                    if number > self.seen.number:
                        self._take_in(Mark(number, process, at), content)
                if self._epoch not in (None, epoch):
                    self.publish([Missed(epoch)])
                self._epoch = epoch

    def append(self, connection: Connection, events: list[Event]) -> Mark | None:
        """As the last statement of a batch. None if it has nothing to tell."""
        if not (content := batches.encoded(events, self._sharing.tell())):
            return None
        at = self._context.clock()
        number, _ = connection.execute(_APPEND, [self._process, at, content]).fetchone()
        return Mark(number, self._process, at)

    def take_in_own(self, mark: Mark, events: list[Event]) -> None:
        """Spares a committed batch the way through the table, unless another must come first."""
        with self._lock:
            if mark.number == self.seen.number + 1:
                self.seen = mark
                if events:
                    self.publish(events)

    def heard(self) -> dict[int, int]:
        """How many batches have come from each other process."""
        with self._lock:
            return dict(self._heard)

    def drop_silent(self, processes: dict[int, int]) -> None:
        """They have ended, unless one has come back since `heard` said so."""
        with self._lock:
            for process, batches_heard in processes.items():
                if self._heard[process] == batches_heard:
                    del self._heard[process]
                    self._sharing.drop_process(process)

    def prune(self, connection: Connection) -> None:
        connection.execute(_PRUNE, [KEPT_SECONDS])

    def refusal(self) -> Refusal:
        detail = f"This process has stood down, as {self.stood_down}. Retry, to reach another."
        return Refusal(Code.storage_unavailable, detail, retry_after=0)

    def _take_in(self, mark: Mark, content: str) -> None:
        self.seen = mark
        self._server_time.note_used(mark.at)
        try:
            events, news = batches.decoded(content)
        except (ValueError, TypeError):
            log.error("Batch %d is another version's, and cannot be read here", mark.number)
            self.publish([Missed(self._epoch)])
            return
        if mark.process != self._process:
            self._heard[mark.process] += 1
            self._sharing.hear(mark.process, news)
        if events:
            self.publish(events)
            if (embedding := self._context.memory.embedding).is_on:
                embedding.wake()

    def _start_over(self, connection: Connection, epoch: str | None) -> None:
        before = self.seen
        self.start_at_the_end(connection)
        if self.seen.number < before.number and epoch == self._epoch:
            log.warning("The database has lost commits. Tell the clients with `agora new-epoch`.")
        self._epoch = epoch
        self._sharing.forget()
        self._sharing.start_over()
        self.publish([Missed(epoch)])

    def _follow_clock(self, history: str | None) -> None:
        if history != self._history:
            self._history = history
            clock_steps.adopt(self._context, history)

    def _check_fit(self, stored_format: int, terms: str | None) -> None:
        if stored_format != sqlite.FORMAT:
            why = f"the database is now in format {stored_format}, which is another version's"
        elif terms not in (None, self._terms):
            why = "the hub was started anew with another admin key or dialect"
        else:
            return
        if not self.stood_down:
            log.error("This process serves nothing more, as %s. Replace it.", why)
        self.stood_down = why
        raise self.refusal()
