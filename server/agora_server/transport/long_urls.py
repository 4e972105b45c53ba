"""Refuses a URL over its limit. uvicorn would buffer all of it, then answer in plain text."""

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, Scope
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from agora_generated import limits
from agora_generated.codes import STATUS
from agora_generated.models.common import Problem
from agora_server.refusal import Code


class BoundedUrlProtocol(HttpToolsProtocol):
    def on_url(self, url: bytes) -> None:
        if len(self.url) <= limits.URL_BYTES:
            self.url += url

    def on_headers_complete(self) -> None:
        hub_app = self.app
        if len(self.url) > limits.URL_BYTES:
            # As an ordinary exchange, so that a client that is still sending hears the answer.
            self.url, self.app = b"/", _refuse
        super().on_headers_complete()
        self.app = hub_app


async def _refuse(_: Scope, __: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    detail = f"The URL is over {limits.URL_BYTES} bytes. Shorten its names or its query."
    body = Problem(detail=detail, code=Code.url_too_long).model_dump_json(exclude_unset=True)
    headers = [(b"content-type", b"application/json")]
    await send(
        {"type": "http.response.start", "status": STATUS[Code.url_too_long], "headers": headers}
    )
    await send({"type": "http.response.body", "body": body.encode()})
