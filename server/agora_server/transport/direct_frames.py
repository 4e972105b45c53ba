"""Lets one framed text go to many sockets. ASGI would frame it, and wake a task, for each."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

_EXTENSION = "agora.try_send"


class DirectFramesProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"call": self._try_send}
        await super().run_asgi()

    def _try_send(self, text: str) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        self.transport.write(_framed(text))
        return True


def sender(scope: dict[str, Any]) -> Callable[[str], bool]:
    """For an accepted socket: sends a text at once, or returns False if it would have to wait."""
    try_send: Callable[[str], bool] = scope["extensions"][_EXTENSION]["call"]
    return try_send


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """The same for every socket, because the hub negotiates no compression."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
