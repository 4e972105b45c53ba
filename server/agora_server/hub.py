"""One running hub: its database, what it holds in memory, and its background work."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from agora_server.core import properties
from agora_server.core.clock import Clock
from agora_server.core.clock_steps import Follower
from agora_server.core.database import Database
from agora_server.core.events import Event, Missed
from agora_server.core.memory import SweepRun
from agora_server.core.refusal import Refusal
from agora_server.core.settings import Settings
from agora_server.core.sqlite_storage import SqliteStorage
from agora_server.core.storage import Storage
from agora_server.core.tx import Context, Tx
from agora_server.live.fanout import Fanout
from agora_server.live.notify_files import NotifyFiles
from agora_server.reactions import ON_START, REACTIONS, SERVICES, SWEEPS, Sweep
from agora_server.records.log import last_written_at

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0
RESTART_SECONDS = 5.0


class Hub:
    """Opening raises `UnusableDatabase`, and leaves the file as it was, if it cannot be served."""

    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        self.settings = settings
        self.clock = clock or Clock()
        self.context = Context(settings, self.clock, REACTIONS)
        self.fanout = Fanout()
        self._files = files = NotifyFiles(settings.notify_dir, settings.notify_rotate_bytes)
        self.storage = _open(self.context, sets_the_clock=clock is None)
        self.database = Database(self.storage, self.context, self._publish, files.publish)
        self.epoch = ""
        self._follower = Follower(self.clock, self.database, last_written_at)
        self._due: dict[Sweep, float] = {}
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        self.database.start()
        await self._follower.start()
        self.epoch = await self.database.write(self._prepare)
        now = self.clock.steady()
        self._due = {sweep: now + sweep.every_seconds for sweep in SWEEPS}
        self._tasks = [asyncio.create_task(self._keep_up(work)) for work in (*SERVICES, Hub._tick)]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._follower.stop()
        await asyncio.to_thread(self.database.close)
        await asyncio.to_thread(self._files.close)

    async def run_due_sweeps(self) -> None:
        """Each sweep is a transaction of its own, so one that fails stops no other."""
        self._files.retry()
        await self._follower.follow()
        now = self.clock.steady()
        due = [sweep for sweep, at in self._due.items() if at <= now]
        self._due |= {sweep: now + sweep.every_seconds for sweep in due}
        for sweep in due:
            try:
                job = partial(_sweep, sweep=sweep, now=now)
                self._due[sweep], has_more = await self.database.write(job)
                while has_more:
                    has_more = await self.database.write(partial(_sweep_on, sweep=sweep))
            except Refusal as refusal:
                log.warning("The %s sweep did not run: %s", sweep.name, refusal.detail)
            except Exception:
                log.exception("The %s sweep failed", sweep.name)

    def _publish(self, events: list[Event]) -> None:
        if isinstance(events[0], Missed):  # which comes alone
            self.epoch = events[0].epoch or self.epoch
        self.fanout.publish(events)

    def _prepare(self, tx: Tx) -> str:
        for step in ON_START:
            step(tx)
        return properties.epoch(tx)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await self.run_due_sweeps()

    async def _keep_up(self, work: Callable[["Hub"], Awaitable[None]]) -> None:
        """A fault may pass, such as a shortage of descriptors."""
        while True:
            try:
                return await work(self)
            except Exception:
                log.exception("Background work failed, and will start again")
                await asyncio.sleep(RESTART_SECONDS)


def _open(context: Context, *, sets_the_clock: bool) -> Storage:
    if isinstance(database := context.settings.database, Path):
        return SqliteStorage(database)
    from agora_server.core.postgres.storage import PostgresStorage  # it needs an extra

    return PostgresStorage(database, context, sets_the_clock=sets_the_clock)


def _sweep(tx: Tx, sweep: Sweep, now: float) -> tuple[float, bool]:
    """Unless another process has just run it. Returns when it is next due, and if it has more."""
    runs, began = tx.memory.sweeps, time.perf_counter()
    last = runs.get(sweep.name)
    if last is None or last.at + sweep.every_seconds <= tx.steady:
        actions = sweep.run(tx)
        runs[sweep.name] = SweepRun(now, time.perf_counter() - began, actions)
        return now + sweep.every_seconds, sweep.has_more(tx)
    return last.at + sweep.every_seconds, False


def _sweep_on(tx: Tx, sweep: Sweep) -> bool:
    """Adds to the run that `_sweep` began. Returns whether there is more still."""
    runs, began = tx.memory.sweeps, time.perf_counter()
    actions, last = sweep.run(tx), runs[sweep.name]
    took = last.took_seconds + time.perf_counter() - began
    runs[sweep.name] = SweepRun(last.at, took, last.actions + actions)
    return sweep.has_more(tx)
