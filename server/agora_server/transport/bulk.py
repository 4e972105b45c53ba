"""Bounds the memory that large requests and answers take. What waits is left in the socket."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from falcon.asgi import Request

from agora_generated import limits
from agora_server.core.lanes import Lanes
from agora_server.transport import decoding

SMALL_BYTES = 2**16
"""uvicorn buffers this much of any request, whether or not it is read."""

DOWNLOADS_PER_KEY = 4
_SLICE_BYTES = 2**18

AsgiApp = Callable[..., Awaitable[None]]


def expected_bytes(request: Request, cap: int) -> int:
    """0 for a body that is small, or is refused unread for its size."""
    if (declared := request.content_length) is None:
        return cap if request.get_header("Transfer-Encoding") else 0
    return declared if SMALL_BYTES < declared <= cap else 0


class Bulk:
    def __init__(self) -> None:
        self._uploads, self._downloads = Lanes(1), Lanes(DOWNLOADS_PER_KEY)
        self._held = 0
        self._freed = asyncio.Event()

    @contextlib.asynccontextmanager
    async def receiving(
        self, key: str, size: int, check: Callable[[], Awaitable[object]] | None = None
    ) -> AsyncIterator[None]:
        """`check` runs in the key's turn, when what it sent before has been counted."""
        async with self._uploads.of(key):
            if check:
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


def bounded(app: AsgiApp) -> AsgiApp:
    """The same for an application that is a client of the hub, and so needs room of its own."""
    bulk = Bulk()

    async def serve(scope: dict[str, Any], receive: Callable[[], Any], send: object) -> None:
        headers = dict(scope["headers"])
        key = (headers.get(b"authorization") or headers.get(b"cookie", b"")).decode("latin-1")
        size = int(headers.get(b"content-length", limits.ATTACHMENT_BYTES))
        received, is_whole, deadline = 0, False, None

        async def receive_in_turn() -> Any:
            """Room is taken only once the application, having admitted the caller, reads on."""
            nonlocal received, is_whole, deadline
            if not is_whole and received > SMALL_BYTES and deadline is None:
                await room.enter_async_context(bulk.receiving(key, size))
                deadline = asyncio.get_running_loop().time() + decoding.seconds_for(size)
            try:
                async with asyncio.timeout_at(None if is_whole else deadline):
                    event = await receive()
            except TimeoutError:
                return {"type": "http.disconnect"}
            received, is_whole = received + len(event.get("body", b"")), not event.get("more_body")
            return event

        async with contextlib.AsyncExitStack() as room:
            await app(scope, receive_in_turn, send)

    return serve
