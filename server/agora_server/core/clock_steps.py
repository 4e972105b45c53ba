"""Notices steps of the wall clock, also one back while the hub was stopped, and follows them."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from agora.protocol.clock_steps import STEP_SECONDS
from agora_server.core import properties
from agora_server.core.clock import Clock, ClockStepped, History
from agora_server.core.database import Database
from agora_server.core.refusal import Refusal
from agora_server.core.tx import Context, Tx

log = logging.getLogger(__name__)

HISTORY = "clock_history"
_STOPPED_AT = "stopped_at"
_STORED = TypeAdapter(History)


@dataclass
class Follower:
    clock: Clock
    database: Database
    last_written_at: Callable[[Tx], float]
    _started_at: float = 0.0
    _downtime: float = 0.0
    _following: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def start(self) -> None:
        await self.database.read(self._resume)
        await self.follow()

    async def follow(self) -> None:
        async with self._following:
            if self.clock.unfollowed_step():
                # If it cannot be stored, the hub keeps its own time until it can.
                with contextlib.suppress(Refusal):
                    await self._follow_step()

    async def _follow_step(self) -> None:
        if seconds := await self.database.write(self._step):
            self._downtime = 0
            log.warning("The clock stepped by %+.0f s. Deadlines moved with it.", seconds)

    async def stop(self) -> None:
        with contextlib.suppress(Refusal):
            await self.database.write(lambda tx: properties.put(tx, _STOPPED_AT, repr(tx.now)))

    def _resume(self, tx: Tx) -> None:
        self.clock.history = _STORED.validate_json(properties.get(tx, HISTORY) or "{}")
        last_seen = max(
            float(properties.get(tx, _STOPPED_AT) or 0),
            self.clock.history.last_step,
            tx.corrected(self.last_written_at(tx)),
        )
        if last_seen - tx.now >= STEP_SECONDS:
            self.clock.offset += last_seen - tx.now
        elif last_seen:
            self._started_at, self._downtime = tx.now, tx.now - last_seen

    def _step(self, tx: Tx) -> float:
        clock = self.clock
        if not (seconds := clock.unfollowed_step()):  # another process has followed it meanwhile
            return 0
        # A machine that boots with its clock ahead seems to have been off for that much longer.
        booted_ahead = 0 < -seconds <= self._downtime
        step = ClockStepped(seconds, self._started_at if booted_ahead else -math.inf)
        offset, history = clock.offset, clock.history

        def undo() -> None:
            clock.offset, clock.history = offset, history

        tx.on_rollback(undo)
        tx.now += seconds
        clock.offset, clock.history = offset + seconds, history.after(step, tx.now)
        properties.put(tx, HISTORY, _STORED.dump_json(clock.history).decode())
        properties.delete(tx, _STOPPED_AT)
        tx.signal(step)
        return seconds


def adopt(context: Context, stored: str | None) -> None:
    """Follows a step for which another process has already moved the stored deadlines."""
    clock, history = context.clock, _STORED.validate_json(stored or "{}")
    if history != clock.history and history.stretches:
        clock.offset, clock.history = clock.wall() - clock.steady(), history
        context.memory.move(history.stretches[-1].moved)
