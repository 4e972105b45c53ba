"""A caller's way to the database, for operations that wait between transactions."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from agora_generated.runtime import Access
from agora_server.actions import admission
from agora_server.core.refusal import Abandoned
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records.seats import Seat

T = TypeVar("T")


@dataclass(slots=True)
class Session:
    """Every transaction checks the key anew, so a ban or a rotation takes effect mid-wait."""

    hub: RunningHub
    access: Access
    key: str = field(repr=False)
    background: bool = False
    """The request is no sign that the seat is present."""
    has_hung_up: Callable[[], bool] = lambda: False

    async def read(self, job: Callable[[Tx], T]) -> T:
        return await self.queue_read(lambda tx: job(self._admitted(tx)))

    async def write(self, job: Callable[[Tx], T]) -> T:
        return await self.queue_write(lambda tx: job(self._admitted(tx)))

    async def read_as_seat(self, job: Callable[[Tx, Seat], T]) -> T:
        return await self.queue_read(lambda tx: job(tx, self._seat(tx)))

    async def write_as_seat(self, job: Callable[[Tx, Seat], T]) -> T:
        return await self.queue_write(lambda tx: job(tx, self._seat(tx)))

    async def read_recording(self, job: Callable[[Tx, Seat], T]) -> T:
        return await self.queue_recording(lambda tx: job(tx, self._seat(tx)))

    async def poll(self, wait: float, job: Callable[[Tx, Seat], tuple[T, bool]]) -> T:
        """Reads again at each thing that concerns the seat, until the job says that it has news."""
        fanout = self.hub.fanout
        deadline = asyncio.get_running_loop().time() + wait

        def read(tx: Tx) -> tuple[str, T, bool]:
            seat = self._seat(tx)
            return seat.id, *job(tx, seat)

        while True:
            stamp = fanout.stamp
            seat_id, found, is_news = await self.queue_read(read)
            if is_news or not wait or not await fanout.wait_for_news(seat_id, stamp, deadline):
                return found

    # These three run a job in the key's turn, and leave it to the job to check the key.

    async def queue_read(self, job: Callable[[Tx], T]) -> T:
        """A key's backlog goes one at a time: more threads would only take the GIL from others."""
        memory = self.hub.context.memory
        lane, backlog = memory.read_lanes.of(self.key), memory.backlog_lanes.of(self.key)
        if lane.locked() or backlog.locked():
            async with backlog, lane:
                self._drop_if_abandoned()
                return await self.hub.database.read(job, apart=True)
        async with lane:
            self._drop_if_abandoned()
            return await self.hub.database.read(job)

    async def queue_recording(self, job: Callable[[Tx], T]) -> T:
        async with self.hub.context.memory.write_lanes.of(self.key):
            self._drop_if_abandoned()
            return await self.hub.database.read_recording(job)

    async def queue_write(self, job: Callable[[Tx], T]) -> T:
        """A write that arrived whole is made, even if its sender did not wait."""
        async with self.hub.context.memory.write_lanes.of(self.key):
            return await self.hub.database.write(job)

    async def rehearse(self, checks: Callable[[Tx, Seat], object]) -> None:
        """Refuses as a write would. It is a read, and gives back what it draws from a budget."""

        def job(tx: Tx, seat: Seat) -> None:
            try:
                checks(tx, seat)
            finally:
                tx.rolled_back()

        await self.read_as_seat(job)

    def _drop_if_abandoned(self) -> None:
        if self.has_hung_up():
            raise Abandoned

    def _admitted(self, tx: Tx) -> Tx:
        admission.admit(tx, self.access, self.key, self.background)
        return tx

    def _seat(self, tx: Tx) -> Seat:
        return admission.seat_of(tx, self.key, self.background)
