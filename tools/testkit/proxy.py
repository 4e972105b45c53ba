"""A proxy in front of a hub, which can alter its answers and its frames."""

import asyncio
import contextlib
import json
import socket
import threading
from dataclasses import dataclass
from typing import Any

import aiohttp
from aiohttp import web
from yarl import URL

from agora_conformance._spec import operation_for

_PER_CONNECTION = {"connection", "content-length", "host", "transfer-encoding"}
_ROOMY = {"max_line_size": 2**20, "max_field_size": 2**20}


@dataclass
class Answer:
    source: str
    """An operation's id, or `frame`, `handshake` or `close` for a WebSocket."""
    status: int
    """For a close, its code."""
    headers: dict[str, str]
    body: Any
    """Parsed, if it is JSON. For a frame, the list of those that are passed on in its place."""


class Proxy:
    """Set `alter` to a function that changes an `Answer` in place."""

    def __init__(self, hub_url):
        self.alter = lambda answer: None
        self._hub_url = hub_url
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._over = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self._thread.join()

    async def _serve(self):
        runner = web.ServerRunner(web.Server(self._handle, **_ROOMY), shutdown_timeout=1)
        await runner.setup()
        async with aiohttp.ClientSession() as self._client:
            await web.SockSite(runner, self._listener).start()
            await asyncio.to_thread(self._over.wait)
            await runner.cleanup()

    def _altered(self, *fields):
        self.alter(answer := Answer(*fields))
        return answer

    async def _handle(self, request):
        url = URL(self._hub_url + request.raw_path, encoded=True)
        if request.path == "/ws":
            return await self._relay_socket(request, url)
        sent = {"headers": _passed_on(request.headers), "data": await request.content.read()}
        async with self._client.request(request.method, url, **sent) as real:
            is_json, content = real.content_type == "application/json", await real.read()
        operation = operation_for(request.method, request.raw_path)
        body = json.loads(content) if is_json else content
        answer = self._altered(
            operation.id if operation else "", real.status, _passed_on(real.headers), body
        )
        content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body)
        return web.Response(status=answer.status, headers=answer.headers, body=content)

    async def _relay_socket(self, request, url):
        key = {name: text for name, text in request.headers.items() if name == "Authorization"}
        try:
            hub = await self._client.ws_connect(url, headers=key)
        except aiohttp.WSServerHandshakeError as refusal:
            return web.Response(status=self._altered("handshake", refusal.status, {}, b"").status)
        client = web.WebSocketResponse()
        await client.prepare(request)

        async def downstream():
            async for message in hub:
                for frame in self._altered("frame", 200, {}, [message.json()]).body:
                    await client.send_json(frame)
            await client.close(code=self._altered("close", hub.close_code, {}, b"").status)

        relaying = asyncio.create_task(downstream())
        async for message in client:
            await (hub.send_str if isinstance(message.data, str) else hub.send_bytes)(message.data)
        await hub.close()
        with contextlib.suppress(ConnectionError):
            await relaying
        return client


def _passed_on(headers):
    named = {name.lower(): text for name, text in headers.items()}
    return {name: text for name, text in named.items() if name not in _PER_CONNECTION}
