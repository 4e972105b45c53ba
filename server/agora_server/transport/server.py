"""Serves a hub with uvicorn, on a socket that is already bound."""

import asyncio
import logging
import signal
import socket
import time
from collections.abc import Callable
from types import FrameType

import uvicorn

from agora_generated import limits
from agora_server.core.refusal import Refusal
from agora_server.hub import Hub
from agora_server.transport.bulk import AsgiApp
from agora_server.transport.uvicorn_protocols import BoundedHeadProtocol, DirectFramesProtocol

log = logging.getLogger(__name__)

PING_SECONDS = 20
SHUTDOWN_SECONDS = 3

# The steps after SIGTERM. Together they stay under the 30 s that Kubernetes allows by default.
NOTICE_SECONDS = 5.0
OWN_CALLS_SECONDS = 1
FINISH_SECONDS = 20


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Once an answer has begun, a refusal can only break it off. uvicorn takes that for a fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], Refusal))


class HubServer(uvicorn.Server):
    """Starts and stops the hub along with itself. `ready` is called once requests are served.

    After SIGTERM it serves for `drain_seconds` more while `/readyz` refuses. With None that is
    `NOTICE_SECONDS` if anything has asked `/readyz`, and otherwise nobody would notice.
    """

    def __init__(
        self,
        hub: Hub,
        app: AsgiApp,
        listener: socket.socket,
        ready: Callable[[], None],
        drain_seconds: float | None = None,
    ) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            http=BoundedHeadProtocol,
            lifespan="off",
            # Below this level uvicorn logs URLs, and a WebSocket's URL may hold a key.
            log_level="warning",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            ws=DirectFramesProtocol,
            ws_max_size=limits.REQUEST_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
        )
        super().__init__(config)
        logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
        self._hub = hub
        self._listener = listener
        self._ready = ready
        self._drain_seconds = drain_seconds
        self._drains = False

    def run_until_stopped(self) -> None:
        """Until a signal, or until another thread sets `should_exit`."""
        self.run(sockets=[self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._hub.start()
        await super().startup(sockets)
        self._ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._drains = sig == signal.SIGTERM
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.context.memory.readiness.is_draining = True
        if self._drains:
            await self._drain()
        self._hub.fanout.close()
        await super().shutdown(sockets)
        await self._hub.stop()

    async def _drain(self) -> None:
        seconds = self._drain_seconds
        if seconds is None:
            seconds = NOTICE_SECONDS if self._hub.context.memory.readiness.is_watched else 0
        log.info("Stopping. New requests are served for %g s more.", seconds)
        # From now on each answer closes its connection, so that its client asks the balancer anew.
        self.server_state.lame_duck = True
        for connection in list(self.server_state.connections):
            connection.retire(within=seconds)
        await self._serve_while(lambda: True, seconds)
        self._hub.fanout.close()
        # A tool at /mcp is a client of this port, and may need it for more calls.
        await self._serve_while(self._is_busy, OWN_CALLS_SECONDS)
        self.config.timeout_graceful_shutdown = FINISH_SECONDS

    async def _serve_while(self, condition: Callable[[], bool], seconds: float) -> None:
        """Ctrl-C cuts it short."""
        end = time.monotonic() + seconds
        while time.monotonic() < end and condition() and not self.force_exit:
            await asyncio.sleep(0.02)

    def _is_busy(self) -> bool:
        connections = self.server_state.connections
        return any(isinstance(it, BoundedHeadProtocol) and it.is_busy for it in connections)
