"""Puts the MCP tools at /mcp, on the hub's own port."""

import asyncio
from collections.abc import Sequence
from typing import Any

from agora_server.transport.server import AsgiApp

_PATHS = ("/mcp", "/mcp/")


def with_mcp(hub_app: AsgiApp, url: str, origins: Sequence[str] = ()) -> AsgiApp:
    """`url` is where this machine reaches the hub: the tools are its clients like any other."""
    loading: asyncio.Task[AsgiApp] | None = None

    def load() -> AsgiApp:
        from agora_mcp.endpoint import Endpoint

        return Endpoint(url, origins)

    async def app(scope: dict[str, Any], receive: object, send: object) -> None:
        nonlocal loading
        if scope["type"] != "http" or scope["path"] not in _PATHS:
            return await hub_app(scope, receive, send)
        # The import takes about a second, which neither start-up nor other requests should pay.
        loading = loading or asyncio.create_task(asyncio.to_thread(load))
        endpoint = await asyncio.shield(loading)
        return await endpoint(scope, receive, send)

    return app
