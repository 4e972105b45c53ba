"""Puts other applications on the hub's own port, such as the MCP tools at /mcp."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any

from agora_server.core.refusal import Code, Refusal
from agora_server.transport.problems import send_problem
from agora_server.transport.server import AsgiApp

log = logging.getLogger(__name__)

_NOT_LOADED = Refusal(
    Code.storage_unavailable,
    "The hub could not load this part of itself. Retry shortly; if it goes on, its operator will "
    "find why in its log.",
    retry_after=1,
)


def mounted(
    hub_app: AsgiApp, serves: Callable[[str], bool], load: Callable[[], AsgiApp]
) -> AsgiApp:
    """HTTP requests whose path it `serves` go to what `load` returns.

    That runs in a thread at the first such request, so neither start-up nor other requests pay for
    its imports. If it fails, as when descriptors run short, the next request runs it again.
    """
    loading: asyncio.Task[AsgiApp | None] | None = None

    async def try_loading() -> AsgiApp | None:
        nonlocal loading
        try:
            return await asyncio.to_thread(load)
        except Exception:
            log.exception("Could not load a mounted application")
            loading = None
            return None

    async def app(scope: dict[str, Any], receive: object, send: Any) -> None:
        nonlocal loading
        if scope["type"] != "http" or not serves(scope["path"]):
            return await hub_app(scope, receive, send)
        loading = loading or asyncio.create_task(try_loading())
        if loaded := await asyncio.shield(loading):
            return await loaded(scope, receive, send)
        return await send_problem(_NOT_LOADED, scope, receive, send)

    return app


def with_mcp(hub_app: AsgiApp, url: str, origins: Sequence[str] = ()) -> AsgiApp:
    """`url` is where this machine reaches the hub: the tools are its clients like any other."""

    def load() -> AsgiApp:
        from agora_mcp.endpoint import Endpoint

        return Endpoint(url, origins)

    return mounted(hub_app, lambda path: path in ("/mcp", "/mcp/"), load)
