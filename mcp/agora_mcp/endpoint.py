"""The tools over Streamable HTTP. There are no sessions: each request carries its seat's key."""

import asyncio
from collections.abc import Sequence
from typing import Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import RequestBodyLimitMiddleware
from mcp.types import INVALID_REQUEST, ErrorData, JSONRPCError
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agora import config
from agora.errors import AgoraError, Error
from agora_generated import limits
from agora_mcp import frames, server
from agora_mcp.core.profiles import ALL, PROFILES
from agora_mcp.core.seat import ServedSeat
from agora_mcp.remote_seats import RemoteSeats

__all__ = ["Endpoint"]

_REQUEST_BYTES = limits.ATTACHMENT_BYTES * 3 // 2  # an attachment in base64, and room to spare
_SEAT = "agora.seat"


class Endpoint:
    """An ASGI application for the hub at `url`. Browsers may call it only from `origins`.

    Making one is slow and needs no event loop.
    """

    def __init__(self, url: str, origins: Sequence[str] = ()) -> None:
        self._url, self._origins = url, origins
        self._seats = RemoteSeats(url)
        self._profiles = {
            name: RequestBodyLimitMiddleware(_Profile(name), _REQUEST_BYTES) for name in PROFILES
        }
        self._app = CORSMiddleware(
            self._answer, allow_origins=origins, allow_methods=["POST"], allow_headers=["*"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            self._check_origin(request)
            scope[_SEAT] = await self._seats.admit(_bearer(request))
            app: ASGIApp = self._profile(request)
        except Error as error:
            app = _refusal(error)
        await app(scope, receive, send)

    def _check_origin(self, request: Request) -> None:
        """Never against `Host`, which a page that rebinds its name to this address also sets."""
        for origin in request.headers.getlist("origin"):
            listed = origin in self._origins or "*" in self._origins
            if not (listed or config.same_hub(origin, self._url)):
                detail = "This origin may not call the hub. Allow it with `agora up --cors-origin`."
                raise AgoraError(403, detail)

    def _profile(self, request: Request) -> ASGIApp:
        name = request.query_params.get("profile") or ALL
        if name not in self._profiles:
            raise AgoraError(400, f"`profile` must be {' or '.join(self._profiles)}.")
        return self._profiles[name]


class _Profile:
    """One set of tools, whose server runs from its first request until the event loop ends."""

    def __init__(self, name: str) -> None:
        server.listing(name, local=False)  # cached now, away from the hub's event loop
        self._server = server.build(name, _callers_seat, local=False)
        self._running: asyncio.Task[None] | None = None
        self._started: asyncio.Future[StreamableHTTPSessionManager]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = [await receive()]  # the whole body, which the limit before this has gathered
        if refusal := frames.refusal(unread[0].get("body", b"")):
            return await _json(refusal, 200)(scope, receive, send)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        if self._running is None or self._running.done():  # a fault may have passed
            self._started = asyncio.get_running_loop().create_future()
            self._running = asyncio.create_task(self._run())
        manager = await asyncio.shield(self._started)
        return await manager.handle_request(scope, replay, send)

    async def _run(self) -> None:
        manager = StreamableHTTPSessionManager(  # each can be run only once
            self._server,
            stateless=True,
            json_response=True,
            json_cancel_on_disconnect=True,
            max_request_body_size=_REQUEST_BYTES,
        )
        try:
            async with manager.run():
                self._started.set_result(manager)
                await asyncio.Event().wait()
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)


async def _callers_seat(context: server.Context) -> ServedSeat:
    request: Any = context.request
    seat: ServedSeat = request.scope[_SEAT]
    return seat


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
    refusal = ErrorData(code=INVALID_REQUEST, message=detail)
    return _json(JSONRPCError(jsonrpc="2.0", id=None, error=refusal), status)


def _json(error: JSONRPCError, status: int) -> Response:
    challenge = {"WWW-Authenticate": 'Bearer realm="agora"'} if status == 401 else {}
    body = error.model_dump_json(exclude_unset=True)
    return Response(body, status, challenge, media_type="application/json")
