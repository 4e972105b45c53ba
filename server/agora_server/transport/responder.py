"""The one responder behind every HTTP operation."""

import asyncio
import hmac
import importlib
import re
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from falcon.asgi import Request, Response
from pydantic import TypeAdapter

from agora_generated import limits
from agora_generated.codes import STATUS
from agora_generated.runtime import Access, Blob, Route
from agora_server.actions import admission, key_guard
from agora_server.api.session import Session
from agora_server.core.base64_text import Base64Text
from agora_server.core.paging import Page
from agora_server.core.refusal import Abandoned, Code, Refusal
from agora_server.core.tx import Tx
from agora_server.hub import Hub
from agora_server.records.first_answers import Retry
from agora_server.records.seats import Seat
from agora_server.transport import decoding
from agora_server.transport.bulk import SMALL_BYTES, Bulk, expected_bytes

_IDEMPOTENCY_KEY = re.compile(rf"[!-~]{{1,{limits.IDEMPOTENCY_KEY_CHARS}}}")
_DELIBERATE_FETCHES = {"empty", "document", "iframe", "frame"}
_DOWNLOADS = {"download_attachment", "fs_read"}

CLIENT_CLOSED = 499
"""What a dropped read is counted as. The number is nginx's."""


def bearer(request: Request) -> str:
    """Empty if there is none."""
    scheme, _, key = (request.get_header("Authorization") or "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def is_background(request: Request) -> bool:
    return request.get_header("X-Agora-Background") == "1"


class Responder:
    """Checks in this order: JSON syntax, key, schema, role, key guard, the domain's rules.

    Before it reads a large body it checks the key and the role, and runs `before_<operation>` if
    the operation's module has that.
    """

    def __init__(self, hub: Hub, route: Route, bulk: Bulk) -> None:
        self._bulk = bulk
        self._hub = hub
        self._route = route
        self._slow = hub.context.memory.slow_requests
        self._served = hub.context.memory.served
        api = importlib.import_module(f"agora_server.api.{route.domain}")
        self._handler: Callable[..., Any] = getattr(api, route.operation)
        self._before: Callable[..., None] | None = getattr(api, f"before_{route.operation}", None)
        self._cap = route.max_bytes or limits.REQUEST_BYTES
        if route.body is Blob:
            self._cap = hub.settings.max_attachment_bytes

    @cached_property
    def _body_shape(self) -> TypeAdapter[Any]:
        model: Any = self._route.body
        return TypeAdapter(model)

    @cached_property
    def _answer_shape(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._route.returns)

    async def respond(self, request: Request, response: Response, **path_values: str) -> None:
        key, state = bearer(request), request.scope["state"]
        has_hung_up = partial(state.get, decoding.HUNG_UP, False)
        session = Session(self._hub, self._access(key), key, is_background(request), has_hung_up)
        status = 500
        try:
            await self._receive(session, request, response, path_values)
            status = 200
        except Refusal as refusal:
            status = CLIENT_CLOSED if isinstance(refusal, Abandoned) else STATUS[refusal.code]
            raise
        finally:
            self._served.answers[self._route.operation, status] += 1

    async def _receive(
        self, session: Session, request: Request, response: Response, path_values: dict[str, str]
    ) -> None:
        route, cap = self._route, self._cap
        if route.body is None:
            content = b""
        elif size := expected_bytes(request, cap):
            check = partial(self._check_ahead, session, request, path_values)
            async with self._bulk.receiving(session.key, size, check):
                content = await decoding.read_large_body(request, cap, route.carries)
                if len(content) > SMALL_BYTES:  # one of unknown length may not be
                    return await self._serve(session, request, response, path_values, content)
        else:
            content = await decoding.read_body(request, cap, route.carries)
        return await self._serve(session, request, response, path_values, content)

    async def _check_ahead(
        self, session: Session, request: Request, path_values: dict[str, str]
    ) -> None:
        """Refuses what it can before a large body is read. A repeat is owed its first answer."""
        route, before = self._route, self._before
        if before is None:
            return await session.read(lambda _: None)
        key = request.get_header("Idempotency-Key") if route.retry == "keyed" else None

        def checks(tx: Tx, seat: Seat) -> None:
            if not (key and Retry(route.operation, session.key, key, b"").is_known(tx, seat)):
                before(tx, seat, request.content_length or 0, **path_values)

        return await session.rehearse(checks)

    async def _serve(
        self,
        session: Session,
        request: Request,
        response: Response,
        path_values: dict[str, str],
        content: bytes,
    ) -> None:
        began = time.perf_counter()
        try:
            given = session, request, path_values, content
            arguments, retry, suspects = (
                await asyncio.to_thread(self._decode, *given)
                if len(content) > SMALL_BYTES
                else self._decode(*given)
            )
        except Refusal as refusal:
            if not isinstance(refusal, decoding.NotJson):
                await session.queue_read(
                    lambda tx: admission.identify(
                        tx, session.access, session.key, session.background
                    )
                )
            raise
        if suspects:
            await session.read(suspects.refuse_if_live)
        if self._route.streams:
            response.stream = await self._handler(session, **arguments)
            return
        if self._route.operation in _DOWNLOADS:
            load = partial(self._download, session, arguments, response)
            response.stream = await self._bulk.sending(session.key, load)
        else:
            response.data = _content_of(await self._answer(session, arguments, retry), response)
        if self._route.paged and (after := arguments["page"].next):
            response.set_header("X-Agora-Next", after)
        took = time.perf_counter() - began
        wait = arguments.get("wait", 0)
        self._slow.note(request.method, request.path, took - wait, took)
        if not wait:
            self._served.requests[self._route.operation].note(took)

    async def _download(
        self, session: Session, arguments: dict[str, Any], response: Response
    ) -> bytes:
        content = _content_of(await self._answer(session, arguments, None), response)
        response.content_length = len(content)
        return content

    def _access(self, key: str) -> Access:
        scrapes = self._route.operation == "get_metrics" and key
        if scrapes and hmac.compare_digest(key.encode(), self._hub.settings.metrics_key.encode()):
            return "open"
        return self._route.access

    def _decode(
        self, session: Session, request: Request, path_values: dict[str, str], content: bytes
    ) -> tuple[dict[str, Any], Retry | None, key_guard.Suspects | None]:
        route, admin_key, suspects = self._route, self._hub.settings.admin_key, None
        arguments = self._arguments(request, path_values, content)
        if route.method != "GET":
            suspects = key_guard.suspects(arguments, admin_key, unguarded=route.unguarded)
        return arguments, self._retry(session, request, content, arguments), suspects

    def _arguments(
        self, request: Request, path_values: dict[str, str], content: bytes
    ) -> dict[str, Any]:
        route = self._route
        body: dict[str, object] = {}
        if route.body is Blob:
            body["body"] = Blob(content, {"content-type": request.content_type or ""})
        elif route.body is not None:
            text = content if content or route.body_required else b"{}"
            if not text:
                raise Refusal(Code.invalid_request, "This needs a JSON body. Send at least {}.")
            body["body"] = decoding.from_json(self._body_shape, text, route.ruled)
            for field in route.in_base64:
                if encoded := getattr(body["body"], field):
                    setattr(body["body"], field, Base64Text(encoded))
        if route.writes and route.method == "GET":
            _refuse_embedded_fetch(request)
        arguments: dict[str, Any] = decoding.parameters(route, request, path_values) | body
        if route.paged:
            limit, after = arguments.pop("limit"), arguments.pop("after")
            arguments["page"] = Page(limit, after or "", route.operation)
        return arguments

    def _retry(
        self, session: Session, request: Request, content: bytes, arguments: dict[str, Any]
    ) -> Retry | None:
        key = request.get_header("Idempotency-Key")
        if key is None or self._route.retry != "keyed":
            return None
        if not _IDEMPOTENCY_KEY.fullmatch(key):
            detail = (
                f"`Idempotency-Key` must be 1 to {limits.IDEMPOTENCY_KEY_CHARS} visible ASCII "
                "characters. Use a UUID."
            )
            raise Refusal(Code.invalid_request, detail)
        credential = arguments["body"].token if session.access == "open" else session.key
        target = f"{request.method} {request.path}?{request.query_string}\n"
        retry = Retry(self._route.operation, credential, key, target.encode() + content)
        if len(content) > SMALL_BYTES:
            retry.hash_ahead()
        return retry

    async def _answer(
        self, session: Session, arguments: dict[str, Any], retry: Retry | None
    ) -> bytes | Blob:
        route = self._route
        if route.waits:
            if session.access in ("staff", "admin"):
                await session.read(lambda _: None)  # before the handler can call out
            return self._encode(await self._handler(session, **arguments))

        def transact(tx: Tx) -> bytes | Blob:
            if retry and (first := retry.answer_to_ended_key(tx)):
                return first
            seat = admission.admit(tx, route.access, session.key, session.background)
            if not route.takes_sessions:
                admission.refuse_session(session.key)
            if retry and (first := retry.first_answer(tx, seat)):
                return first
            context = (tx, seat) if route.access == "seat" else (tx,)
            answer = self._handler(*context, **arguments)
            # Encoding inside the transaction keeps out whatever could not be read back.
            encoded = self._encode(answer)
            if retry and isinstance(encoded, bytes):
                retry.remember(tx, seat, answer, encoded)
            return encoded

        if not route.writes:
            return await session.queue_read(transact)
        if route.method == "GET":
            return await session.queue_recording(transact)
        return await session.queue_write(transact)

    def _encode(self, answer: object) -> bytes | Blob:
        """A field that the handler did not set is left out, which is how a key is optional."""
        if isinstance(answer, Blob):
            return answer
        return self._answer_shape.dump_json(answer, exclude_unset=True)


def _content_of(answer: bytes | Blob, response: Response) -> bytes:
    if isinstance(answer, Blob):
        response.set_headers(answer.headers)
        return answer.content
    return answer


def _refuse_embedded_fetch(request: Request) -> None:
    if request.get_header("Sec-Fetch-Dest", default="empty") not in _DELIBERATE_FETCHES:
        detail = "This read records a receipt, so a page may not embed it. Fetch it from a script."
        raise Refusal(Code.embedded_fetch, detail)
