"""Runs transactions: one writer thread with group commit, and a small pool of readers."""

import asyncio
import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from queue import SimpleQueue
from typing import Any, TypeVar

from agora_server.core.events import Event
from agora_server.core.refusal import Code, Refusal
from agora_server.core.search_tables import is_corruption
from agora_server.core.storage import Connection, Publish, Storage
from agora_server.core.tx import Context, Tx

T = TypeVar("T")
BeforeReplies = Callable[[list[Event], Callable[[], object]], None]
"""Is given committed events, returns at once, and calls back when the replies may go."""

READS_PER_REPLY = 16
SHARING_SECONDS = 0.5

_NOT_SURELY_STORED = (Code.storage_full, Code.storage_unavailable, Code.commit_in_doubt)


@dataclass(frozen=True)
class CorruptionMet:
    """A fact: some page is damaged. A reaction may look and take note, but its writes are undone.

    The transactions that failed are then run once more.
    """


@dataclass(slots=True)
class _Job:
    run: Callable[[Tx], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None
    is_alone: bool = False


class Database:
    """Nothing is answered or published before its commit."""

    def __init__(
        self, storage: Storage, context: Context, on_loop: Publish, before_replies: BeforeReplies
    ) -> None:
        self._storage = storage
        self._context = context
        self._on_loop = on_loop
        self._before_replies = before_replies
        self._writer, self._readers = storage.writer, storage.readers
        self._idle_readers = list(storage.readers)
        self._writes: SimpleQueue[_Job | None] = SimpleQueue()
        self._reads: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._held_back: _Job | None = None
        self._gathered_reads: list[_Job] = []
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        soon = self._loop.call_soon_threadsafe
        self._storage.start(
            lambda events: soon(self._on_loop, events), lambda: soon(self._share_news)
        )
        self._threads = [threading.Thread(target=self._serve_writes, name="writer", daemon=True)]
        self._threads += [
            threading.Thread(target=self._serve_reads, name="reader", daemon=True)
            for _ in self._readers
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        """Finishes what is queued first."""
        self._writes.put(None)
        for _ in self._readers:
            self._reads.put(None)
        for thread in self._threads:
            thread.join()
        self._storage.close()

    def write(self, job: Callable[[Tx], T]) -> asyncio.Future[T]:
        """All of the job's changes are made, or, if it raises, none."""
        future = self._loop.create_future()
        self._writes.put(_Job(job, future))
        return future

    def alone(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """For work on the file that no transaction can hold. Writes wait meanwhile."""
        future = self._loop.create_future()
        self._writes.put(_Job(lambda _: work(), future, is_alone=True))
        return future

    def read(self, job: Callable[[Tx], T], *, apart: bool = False) -> asyncio.Future[T]:
        """The job sees one snapshot. One that may be slow goes `apart`, so none waits behind it."""
        future = self._loop.create_future()
        if apart:
            self._reads.put([_Job(job, future)])
            return future
        if not self._gathered_reads:
            self._loop.call_soon(self._hand_over_reads)
        self._gathered_reads.append(_Job(job, future))
        return future

    async def read_recording(self, job: Callable[[Tx], T]) -> T:
        """A read that records a receipt. It is served even if the receipt cannot be stored."""
        try:
            return await self.write(job)
        except Refusal as refusal:
            if refusal.code not in _NOT_SURELY_STORED:
                raise
        return await self.read(job)

    def _hand_over_reads(self) -> None:
        """Reads that arrive together go to one thread: several would only fight for the GIL."""
        self._reads.put(self._gathered_reads)
        self._gathered_reads = []

    def _serve_reads(self) -> None:
        while jobs := self._reads.get():
            for start in range(0, len(jobs), READS_PER_REPLY):
                some = jobs[start : start + READS_PER_REPLY]
                connection = self._idle_readers.pop()  # the last one used has the warmest cache
                for job in some:
                    self._read(connection, job)
                self._idle_readers.append(connection)
                reply = self._reply_once_shared if self._storage.has_urgent_news() else _reply
                self._loop.call_soon_threadsafe(reply, some)

    def _reply_once_shared(self, jobs: list[_Job]) -> None:
        """The caller's next request may reach another process. A slow write holds no read up."""
        self._share_news().add_done_callback(lambda _: _reply(jobs))
        self._loop.call_later(SHARING_SECONDS, _reply, jobs)

    def _share_news(self) -> asyncio.Future[None]:
        """Any batch carries it. If this one fails, a later one will."""
        shared = self.write(lambda _: None)
        shared.add_done_callback(asyncio.Future.exception)
        return shared

    def _read(self, connection: Connection, job: _Job) -> None:
        try:
            self._storage.begin_read(connection)
            job.result = job.run(Tx(connection, self._context, writes=False))
        except Exception as error:  # noqa: BLE001 - raised again where it is awaited
            job.error = self._storage.explained(error)
            if is_corruption(error):
                self._loop.call_soon_threadsafe(self._note_corruption)
        connection.rollback()

    def _note_corruption(self) -> None:
        self.alone(self._diagnose)

    def _diagnose(self) -> None:
        with contextlib.suppress(sqlite3.Error):  # the request that met it has its own refusal
            self._storage.begin_write()
            Tx(self._writer, self._context).signal(CorruptionMet())
        self._writer.rollback()

    def _serve_writes(self) -> None:
        while first := self._held_back or self._writes.get():
            self._held_back = None
            batch = self._run_alone(first) if first.is_alone else self._commit(first)
            events = _events_of(batch)
            self._storage.after_batch(events, has_erased=any(tx.has_erased for _, tx in batch))
            # An erasure takes longer to show, and the writes beside it need not wait for that.
            for _, alike in groupby(batch, key=lambda done: done[1].has_erased):
                self._answer(list(alike))

    def _answer(self, batch: list[tuple[_Job, Tx]]) -> None:
        reply = partial(self._loop.call_soon_threadsafe, _reply, [job for job, _ in batch])
        if events := _events_of(batch):
            self._before_replies(events, reply)
        else:
            reply()

    def _run_alone(self, job: _Job) -> list[tuple[_Job, Tx]]:
        tx = Tx(self._writer, self._context)
        try:
            job.result = job.run(tx)
        except Exception as error:  # noqa: BLE001 - raised again where it is awaited
            job.error = self._storage.explained(error)
        return [(job, tx)]

    def _commit(self, first: _Job, *, again: bool = False) -> list[tuple[_Job, Tx]]:
        """Jobs that arrive while the batch is being applied join it, and share its sync."""
        first.error = None
        batch = [(first, Tx(self._writer, self._context))]
        try:
            self._storage.begin_write()
            batch[0][1].now = self._context.clock()  # another process may have kept it waiting
            self._apply(*batch[-1])
            most = 1 if again else self._storage.jobs_in_a_batch
            while len(batch) < most and (job := self._next_write()):
                batch.append((job, Tx(self._writer, self._context)))
                self._apply(*batch[-1])
            began = time.perf_counter()
            self._storage.commit(_events_of(batch))
            self._context.memory.served.commits.note(time.perf_counter() - began)
        except Exception as error:  # noqa: BLE001 - raised again where it is awaited
            self._writer.rollback()
            for job, tx in batch:
                job.error = self._storage.explained(error)
                tx.rolled_back()
            if is_corruption(error) and not again:
                self._diagnose()
                return [done for job, _ in batch for done in self._commit(job, again=True)]
        return batch

    def _next_write(self) -> _Job | None:
        if self._writes.empty():
            return None
        if (job := self._writes.get()) is None:
            self._writes.put(None)  # the order to stop is for after this batch
        elif job.is_alone:
            self._held_back = job
            return None
        return job

    def _apply(self, job: _Job, tx: Tx) -> None:
        try:
            with tx.attempt():
                job.result = job.run(tx)
        except Exception as error:
            # After it has met a damaged page, SQLite lets a transaction write no more.
            if is_corruption(error) or not self._writer.in_transaction:
                raise  # the jobs before this one are lost too
            job.error = self._storage.explained(error)


def _events_of(batch: list[tuple[_Job, Tx]]) -> list[Event]:
    return [event for _, tx in batch for event in tx.events]


def _reply(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.future.done():
            continue
        if job.error:
            job.future.set_exception(job.error)
        else:
            job.future.set_result(job.result)
