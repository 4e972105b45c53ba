"""A caller's way to the database, for operations that wait between transactions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from agora_generated.runtime import Access
from agora_server.actions import admission
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records.seats import Seat

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Session:
    """Every transaction checks the key anew, so a ban or a rotation takes effect mid-wait."""

    hub: RunningHub
    access: Access
    key: str = field(repr=False)
    background: bool = False
    """The request is no sign that the seat is present."""

    async def read(self, job: Callable[[Tx], T]) -> T:
        return await self.hub.database.read(lambda tx: job(self._admitted(tx)))

    async def write(self, job: Callable[[Tx], T]) -> T:
        return await self.hub.database.write(lambda tx: job(self._admitted(tx)))

    async def read_as_seat(self, job: Callable[[Tx, Seat], T]) -> T:
        return await self.hub.database.read(lambda tx: job(tx, self._seat(tx)))

    async def write_as_seat(self, job: Callable[[Tx, Seat], T]) -> T:
        return await self.hub.database.write(lambda tx: job(tx, self._seat(tx)))

    async def read_recording(self, job: Callable[[Tx, Seat], T]) -> T:
        database = self.hub.database
        return await database.read_recording(lambda tx: job(tx, self._seat(tx)))

    async def rehearse(self, checks: Callable[[Tx, Seat], object]) -> None:
        """Refuses as a write would. It is a read, and gives back what it draws from a budget."""

        def job(tx: Tx, seat: Seat) -> None:
            try:
                checks(tx, seat)
            finally:
                tx.rolled_back()

        await self.read_as_seat(job)

    def _admitted(self, tx: Tx) -> Tx:
        admission.admit(tx, self.access, self.key, self.background)
        return tx

    def _seat(self, tx: Tx) -> Seat:
        return admission.seat_of(tx, self.key, self.background)
