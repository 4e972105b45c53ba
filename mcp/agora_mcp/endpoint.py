"""The tools over Streamable HTTP. There are no sessions: each request carries its seat's key."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import INVALID_REQUEST
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from agora import config
from agora.errors import AgoraError, Error
from agora.transport import AsyncTransport
from agora_generated import limits
from agora_generated.calls.identity import whoami
from agora_mcp import _server
from agora_mcp._seat import Conversation, Seat

__all__ = ["Endpoint"]

_REQUEST_BYTES = limits.ATTACHMENT_BYTES * 3 // 2  # an attachment in base64, and room to spare
_SEAT = "agora.seat"


class Endpoint:
    """An ASGI application for the hub at `url`. Browsers may call it only from `origins`.

    Making one is slow and needs no event loop.
    """

    def __init__(self, url: str, origins: Sequence[str] = ()) -> None:
        self._url, self._origins = url, origins
        self._profiles = {name: _Profile(name) for name in ("all", "core")}
        self._conversations: dict[str, Conversation] = {}
        self._app = CORSMiddleware(
            self._answer, allow_origins=origins, allow_methods=["POST"], allow_headers=["*"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        async with AsyncTransport(self._url) as hub:
            try:
                self._check_origin(request)
                hub.key = _bearer(request)
                seat_id = await _identify(hub)
                profile = self._profile(request)
            except Error as error:
                return await _refusal(error)(scope, receive, send)
            if hub.key not in self._conversations:
                self._conversations[hub.key] = Conversation(hub.key)
            scope[_SEAT] = Seat(hub, seat_id, self._conversations[hub.key])
            return await profile.answer(scope, receive, send)

    def _check_origin(self, request: Request) -> None:
        """Never against `Host`, which a page that rebinds its name to this address also sets."""
        for origin in request.headers.getlist("origin"):
            listed = origin in self._origins or "*" in self._origins
            if not (listed or config.same_hub(origin, self._url)):
                detail = "This origin may not call the hub. Allow it with `agora up --cors-origin`."
                raise AgoraError(403, detail)

    def _profile(self, request: Request) -> "_Profile":
        name = request.query_params.get("profile") or "all"
        if name not in self._profiles:
            raise AgoraError(400, f"`profile` must be {' or '.join(self._profiles)}.")
        return self._profiles[name]


class _Profile:
    """One set of tools, whose server runs from its first request until the event loop ends."""

    def __init__(self, name: str) -> None:
        _server.listing(name, local=False)
        self._manager = StreamableHTTPSessionManager(
            _server.build(name, _callers_seat, local=False),
            stateless=True,
            json_response=True,
            json_cancel_on_disconnect=True,
            max_request_body_size=_REQUEST_BYTES,
        )
        self._running: asyncio.Task[None] | None = None
        self._ready = asyncio.Event()

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._running = self._running or asyncio.create_task(self._run())
        await self._ready.wait()
        await self._manager.handle_request(scope, receive, send)

    async def _run(self) -> None:
        async with self._manager.run():
            self._ready.set()
            await asyncio.Event().wait()


async def _callers_seat(context: _server.Context) -> Seat:
    request: Any = context.request
    seat: Seat = request.scope[_SEAT]
    return seat


async def _identify(hub: AsyncTransport) -> str | None:
    """None for a seat that is locked out, whose tools will say so.

    A harness would take a 403 here for a failed login, and drop the server for good.
    """
    try:
        return (await hub.send(whoami())).id
    except AgoraError as error:
        if error.status_code != 403:
            raise
        return None


def _bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip() or not (key.isascii() and key.isprintable()):
        raise AgoraError(401, "Send a seat's key in the header `Authorization: Bearer KEY`.")
    return key.strip()


def _refusal(error: Error) -> Response:
    """A JSON-RPC error, since that is the text which an MCP client shows."""
    status, detail = 503, str(error)
    if isinstance(error, AgoraError):
        status, detail = error.status_code, str(error.detail)
    body = {"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": detail}}
    challenge = {"WWW-Authenticate": 'Bearer realm="agora"'} if status == 401 else {}
    return Response(json.dumps(body), status, challenge, media_type="application/json")
