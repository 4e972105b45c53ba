"""Puts other applications on the hub's own port: the MCP tools, and the console."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any

from agora_server.core.refusal import Code, Refusal
from agora_server.transport.bulk import AsgiApp, bounded
from agora_server.transport.problems import send_problem

log = logging.getLogger(__name__)

_NOT_LOADED = Refusal(
    Code.storage_unavailable,
    "The hub could not load this part of itself. Retry shortly; if it goes on, its operator will "
    "find why in its log.",
    retry_after=1,
)


def mounted(
    hub_app: AsgiApp, serves: Callable[[dict[str, Any]], bool], load: Callable[[], AsgiApp]
) -> AsgiApp:
    """Requests and sockets that it `serves` go to what `load` returns.

    That runs in a thread at the first such request, so neither start-up nor other requests pay for
    its imports. If it fails, as when descriptors run short, the next request runs it again.
    """
    loading: asyncio.Task[AsgiApp | None] | None = None

    async def try_loading() -> AsgiApp | None:
        nonlocal loading
        try:
            return bounded(await asyncio.to_thread(load))
        except Exception:
            log.exception("Could not load a mounted application")
            loading = None
            return None

    async def serve(scope: dict[str, Any], receive: object, send: Any) -> None:
        nonlocal loading
        loading = loading or asyncio.create_task(try_loading())
        if loaded := await asyncio.shield(loading):
            return await loaded(scope, receive, send)
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
            return None
        return await send_problem(_NOT_LOADED, scope, receive, send)

    return lambda scope, *channel: (serve if serves(scope) else hub_app)(scope, *channel)


def with_mcp(hub_app: AsgiApp, url: str, origins: Sequence[str] = ()) -> AsgiApp:
    """`url` is where this machine reaches the hub: the tools are its clients like any other."""

    def load() -> AsgiApp:
        from agora_mcp.endpoint import Endpoint

        return Endpoint(url, origins)

    def serves(scope: dict[str, Any]) -> bool:
        return scope["type"] == "http" and scope["path"] in ("/mcp", "/mcp/")

    return mounted(hub_app, serves, load)


def with_console(hub_app: AsgiApp, url: str) -> AsgiApp:
    def load() -> AsgiApp:
        from agora_console.app import create_app

        return create_app(url)

    return mounted(hub_app, lambda scope: f"{scope['path']}/".startswith("/console/"), load)
