"""The two subclasses that reach into uvicorn's protocols, which it does not promise to keep.

`pyproject.toml` therefore admits only the minor version of uvicorn that they are tested with.

`BoundedHeadProtocol` is a guard: uvicorn would buffer a URL or headers of any size. It also
lets a request that is already on its way arrive when the hub stops.
`DirectFramesProtocol` sends one framed text to many sockets, where ASGI would frame it, and wake
a task, for each. The benchmark's row for pushes measures that.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from http import HTTPStatus
from itertools import chain
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from agora_generated import limits
from agora_generated.codes import STATUS
from agora_server.core.refusal import Code, Refusal
from agora_server.transport.decoding import BODY_ENDED, HUNG_UP
from agora_server.transport.problems import problem_json, send_problem

_LONG_URL = Refusal(
    Code.url_too_long, f"The URL is over {limits.URL_BYTES} bytes. Shorten its names or its query."
)
_LONG_HEADERS = Refusal(
    Code.request_too_large, f"The headers are over {limits.HEADER_BYTES} bytes. Send fewer."
)
_NOT_HTTP = Refusal(
    Code.invalid_request,
    "This is not valid HTTP/1.1. Percent-encode the URL, and use http:// unless a proxy adds TLS.",
)
# The separators of a header line are not counted against the limit, but they arrive too.
_MOST_HELD = 4 * limits.HEADER_BYTES

_SKIPPED_FREELY = 2**15
_SKIPPING_PAUSE_SECONDS = 0.01

_SHORT_BYTES = 2**16
LAST_CALL_SECONDS = 0.25


class _JoinedWrites:
    """Sends a short answer's head with its body, where uvicorn would wake the client for each."""

    def __init__(self, cycle: Any) -> None:
        self._cycle, self._transport = cycle, cycle.transport
        self._head = b""
        self.is_closing = cycle.transport.is_closing

    def write(self, data: bytes) -> None:
        cycle = self._cycle
        if self._head:
            data = self._head + data
        elif 0 < cycle.expected_content_length <= _SHORT_BYTES and cycle.scope["method"] != "HEAD":
            self._head = data
            return
        cycle.transport = self._transport  # the rest goes straight there
        self._transport.write(data)

    def close(self) -> None:
        self._transport.close()


class BoundedHeadProtocol(HttpToolsProtocol):
    _held = 0
    """Bytes since the last piece of URL or body. The parser reports a header only once it ends."""

    _deaf = False

    def data_received(self, data: bytes) -> None:
        if self._deaf:
            return
        self._held += len(data)
        super().data_received(data)
        if self._held > _MOST_HELD:
            self._hang_up(_LONG_HEADERS)

    def on_url(self, url: bytes) -> None:
        self._held = 0
        if len(self.url) <= limits.URL_BYTES:
            self.url += url

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
        if self.cycle.response_complete and len(body) > _SKIPPED_FREELY:
            # The rest of a refused body is read so that its sender hears why, but with no hurry.
            self.flow.pause_reading()
            self.loop.call_later(_SKIPPING_PAUSE_SECONDS, self._read_on)

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def on_headers_complete(self) -> None:
        hub_app = self.app
        if refusal := self._fault():
            # As an ordinary exchange, so that a client that is still sending hears the answer.
            self.url, self.app = b"/", partial(send_problem, refusal)
            self.headers.clear()
        super().on_headers_complete()
        self.app = hub_app

    def _start_asgi_task(self, cycle: Any, app: Any) -> None:
        cycle.transport = _JoinedWrites(cycle)
        super()._start_asgi_task(cycle, app)

    def on_message_complete(self) -> None:
        self.scope["state"][BODY_ENDED] = not self.parser.should_upgrade()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.cycle:
            self.cycle.scope["state"][HUNG_UP] = True
        super().connection_lost(exc)

    @property
    def is_busy(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def shutdown(self) -> None:
        """A client whose request met a closed connection could not tell whether it was served."""
        self.retire(within=0)
        self.loop.call_later(LAST_CALL_SECONDS, super().shutdown)

    def send_400_response(self, msg: str) -> None:
        self._hang_up(_NOT_HTTP)

    def _unsupported_upgrade_warning(self) -> None:
        """The parser skips such a request's body, and would take it for the next request."""
        self._deaf = True
        self.cycle.keep_alive = False

    def _fault(self) -> Refusal | None:
        if len(self.url) > limits.URL_BYTES:
            return _LONG_URL
        size = sum(map(len, chain.from_iterable(self.headers)))
        return _LONG_HEADERS if size > limits.HEADER_BYTES else None

    def _hang_up(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        status, body = HTTPStatus(STATUS[refusal.code]), problem_json(refusal)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()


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


def direct_sender(scope: dict[str, Any]) -> Callable[[str], bool]:
    """For an accepted socket: sends a text at once, or returns False if it would have to wait."""
    try_send: Callable[[str], bool] = scope["extensions"][_EXTENSION]["call"]
    return try_send


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """The same for every socket, because the hub negotiates no compression."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
