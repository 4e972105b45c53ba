"""Bounds the memory that large requests and answers take. What waits is left in the socket."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from falcon.asgi import Request

from agora_generated import limits
from agora_server.core.lanes import Lanes

SMALL_BYTES = 2**16
"""uvicorn buffers this much of any request, whether or not it is read."""

DOWNLOADS_PER_KEY = 4
_SLICE_BYTES = 2**18


def expected_bytes(request: Request, cap: int) -> int:
    """0 for a body that is small, or is refused unread for its size."""
    if (declared := request.content_length) is None:
        return cap if "transfer-encoding" in request.headers else 0
    return declared if SMALL_BYTES < declared <= cap else 0


class Bulk:
    def __init__(self) -> None:
        self._uploads, self._downloads = Lanes(1), Lanes(DOWNLOADS_PER_KEY)
        self._held = 0
        self._freed = asyncio.Event()

    @contextlib.asynccontextmanager
    async def receiving(
        self, key: str, size: int, check: Callable[[], Awaitable[object]]
    ) -> AsyncIterator[None]:
        """`check` runs in the key's turn, when what it sent before has been counted."""
        async with self._uploads.of(key):
            await check()
            while self._held and self._held + size > limits.BODIES_IN_FLIGHT_BYTES:
                self._freed.clear()
                await self._freed.wait()
            self._held += size
            try:
                yield
            finally:
                self._held -= size
                self._freed.set()

    async def sending(self, key: str, load: Callable[[], Awaitable[bytes]]) -> AsyncIterator[bytes]:
        """Loads an answer in the key's turn, which lasts until the client has taken it all."""
        slices = self._slices(key, load)
        await anext(slices)  # so that a refusal comes before the answer has begun
        return slices

    async def _slices(self, key: str, load: Callable[[], Awaitable[bytes]]) -> AsyncIterator[bytes]:
        async with self._downloads.of(key):
            content = await load()
            yield b""
            for start in range(0, len(content), _SLICE_BYTES):
                yield content[start : start + _SLICE_BYTES]
