"""The queue between push and the program."""

import asyncio
import contextlib
from collections.abc import Callable

from agora_generated.models.attention import Envelope
from agora_generated.models.messages import Urgency

__all__ = ["Inbox"]


class Inbox:
    """Nothing is dropped: at `maxsize` the client stops reading until the inbox is drained.

    If push has ended for good, as on a revoked key, an empty inbox raises the reason.
    """

    def __init__(self, maxsize: int = 1000) -> None:
        self._maxsize = maxsize
        self._queue: dict[str, Envelope] = {}
        self._failure: BaseException | None = None
        self._filled = asyncio.Event()
        self._drained = asyncio.Event()
        self._on_drain: Callable[[list[Envelope]], None] = lambda _: None

    def __len__(self) -> int:
        return len(self._queue)

    @property
    def has_interrupt(self) -> bool:
        """Whether something critical or interrupting waits."""
        return any(
            envelope.critical or envelope.effective_urgency == Urgency.interrupt
            for envelope in self._queue.values()
        )

    def deliver(self, envelope: Envelope) -> None:
        """Queue an envelope. One that still waits gives its place to its tombstone or update."""
        self._queue[envelope.id] = envelope
        self._filled.set()

    def drain(self) -> list[Envelope]:
        """All that waits, in the order of arrival."""
        if self._failure and not self._queue:
            raise self._failure
        envelopes = self._clear()
        self._on_drain(envelopes)
        return envelopes

    async def wait(self, timeout: float | None = None) -> list[Envelope]:
        """As `drain`, once something waits. Empty if `timeout` seconds pass first."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._first()
        return self.drain()

    async def _first(self) -> Envelope:
        while not self._queue:
            if self._failure:
                raise self._failure
            self._filled.clear()
            await self._filled.wait()
        return next(iter(self._queue.values()))

    def _take(self, envelope: Envelope) -> None:
        self._on_drain([self._queue.pop(envelope.id)])
        self._drained.set()

    def _clear(self) -> list[Envelope]:
        envelopes, self._queue = list(self._queue.values()), {}
        self._drained.set()
        return envelopes

    def _is_full(self) -> bool:
        return 0 < self._maxsize <= len(self._queue)

    async def _room(self) -> None:
        while self._is_full():
            self._drained.clear()
            await self._drained.wait()

    def _fail(self, failure: BaseException | None) -> None:
        self._failure = failure
        self._filled.set()
