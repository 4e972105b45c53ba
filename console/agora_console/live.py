"""Tells a page that it is worth loading again. The socket carries nothing else."""

import asyncio
import contextlib

from falcon import WebSocketDisconnected
from falcon.asgi import Request, WebSocket

from agora import push
from agora.errors import Error
from agora.transport import AsyncTransport
from agora_console.serving import Visits


class Live:
    """A WebSocket and not an event stream, of which a browser holds only six for each host."""

    def __init__(self, visits: Visits) -> None:
        self._visits = visits

    async def on_websocket(self, request: Request, ws: WebSocket, folder: str) -> None:
        with contextlib.suppress(Error), self._visits.of(request, folder) as visit:
            await self._visits.admit(request, visit, must_say_origin=True)
            visit.hub.close()
            await ws.accept()
            jobs = self._relay(ws, visit.hub.api_key), ws.receive_text()
            tasks = [asyncio.ensure_future(job) for job in jobs]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
        await ws.close()

    async def _relay(self, ws: WebSocket, token: str) -> None:
        with contextlib.suppress(Error, WebSocketDisconnected):
            watching = push.changes(AsyncTransport(self._visits.url, token))
            async with contextlib.aclosing(watching):
                async for changes in watching:
                    await ws.send_media([change.topic for change in changes])
