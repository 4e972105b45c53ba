"""Reads a request into the typed arguments of its handler."""

import asyncio
import json
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from falcon.asgi import Request
from pydantic import TypeAdapter, ValidationError

from agora_generated.runtime import Route
from agora_server.core.refusal import Code, Refusal
from agora_server.core.values import FAULTS_READ

T = TypeVar("T")

FAULTS_SHOWN = 3

BODY_ENDED = "body_ended"
"""In a request's ASGI state: whether the parser saw the end of the body."""
HUNG_UP = "hung_up"
"""There too: whether the connection has closed."""

# A body that trickles in would keep the room that `bulk` has given it.
BODY_SECONDS = 60
SLOWEST_BYTES_PER_SECOND = 2**13


class NotJson(Refusal):
    """Refused before the key is looked at, unlike a body that merely misses its schema."""


async def read_body(request: Request, cap: int, carries: Collection[tuple[str, int]]) -> bytes:
    """Stops as soon as the cap is passed, so an oversize body is never held."""
    declared = request.content_length
    if (declared or 0) > cap or len(body := await request.stream.read(cap + 1)) > cap:
        raise Refusal(Code.request_too_large, _why_too_large(cap, carries))
    if _broke_off(request, declared, len(body)):
        raise Refusal(
            Code.invalid_request,
            f"The body broke off after {len(body)} bytes. Send it again, over plain HTTP/1.1 "
            "if the client asks for an upgrade to HTTP/2.",
        )
    return body


def seconds_for(size: int) -> float:
    return BODY_SECONDS + size // SLOWEST_BYTES_PER_SECOND


async def read_large_body(
    request: Request, cap: int, carries: Collection[tuple[str, int]]
) -> bytes:
    seconds = seconds_for(request.content_length or cap)
    try:
        async with asyncio.timeout(seconds):
            return await read_body(request, cap, carries)
    except TimeoutError:
        detail = f"The body did not arrive within {seconds} s. Send it again on a faster link."
        raise Refusal(Code.invalid_request, detail) from None


def _why_too_large(cap: int, carries: Collection[tuple[str, int]]) -> str:
    """The cap would mislead where a field's own limit is far below it."""
    if not carries:
        return f"The request is over {cap} bytes. Send less."
    own = ", and ".join(f"`{field}` may be {limit} bytes" for field, limit in carries)
    return f"The request is too large: {own}. Shorten it, or upload the bulk as an attachment."


def _broke_off(request: Request, declared: int | None, received: int) -> bool:
    """Falcon ends the stream quietly when the client has gone, or has asked for an upgrade."""
    if declared is not None:
        return received < declared
    return "transfer-encoding" in request.headers and not request.scope["state"].get(BODY_ENDED)


def parameters(route: Route, request: Request, path_values: dict[str, str]) -> dict[str, Any]:
    if route.parameters is None:
        return {}
    given: dict[str, object] = dict(path_values)
    for name in route.query:
        if (value := request.params.get(name)) is not None:
            values = value if isinstance(value, list) else [value]
            given[name] = values if name in route.repeated else _only(name, values)
    for name, header in route.headers:
        if (value := request.get_header(header)) is not None:
            given[name] = value
    try:
        return vars(route.parameters.model_validate(given))
    except ValidationError as error:
        raise _refusal(error, route.ruled) from None


def _only(name: str, values: list[str]) -> str:
    if len(set(values)) > 1:
        raise Refusal(Code.invalid_request, f"`{name}` is given several values. Send just one.")
    return values[0]


def from_json(shape: TypeAdapter[T], text: bytes, ruled: Collection[str] = ()) -> T:
    try:
        try:
            return shape.validate_json(text, strict=True, extra="ignore")
        except ValidationError as error:
            if (count := error.error_count()) > FAULTS_READ:
                detail = f"The body misses its schema in {count} places. See /openapi.json."
                raise Refusal(Code.invalid_request, detail) from None
            if not all(_is_whole_float(fault) for fault in error.errors()):
                raise
            return shape.validate_json(text, extra="ignore")
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise NotJson(Code.invalid_request, _why_not_json(text, error)) from None
        raise _refusal(error, ruled) from None


def _is_whole_float(fault: Any) -> bool:
    """JSON Schema counts 346.0 as an integer, and pydantic's strict mode does not."""
    return fault["type"] == "int_type" and isinstance(fault["input"], float)


def _refusal(error: ValidationError, ruled: Collection[str]) -> Refusal:
    faults = error.errors(include_url=False, include_input=False)
    sentences = [
        f"`{'.'.join(map(str, fault['loc']))[:100] or 'body'}`: "
        + fault["msg"].removeprefix("Value error, ")[:300]
        for fault in faults[:FAULTS_SHOWN]
    ]
    only_unknown_words = all(
        fault["type"] == "value_error" and fault["loc"][-1] in ruled for fault in faults
    )
    code = Code.unknown_value if only_unknown_words else Code.invalid_request
    return Refusal(code, "; ".join(sentences) + ". Correct the request and send it again.")


def _why_not_json(text: bytes, error: ValidationError) -> str:
    """pydantic gives only a column. Where a laxer parser copes, name the field as well."""
    try:
        field = next(_unstorable_fields(json.loads(text)), None)
    except (ValueError, RecursionError):
        field = None
    cause = error.errors()[0]["msg"]
    where = f" in `{field}`" if field else ""
    return f"{cause}{where}. Send UTF-8 JSON with whole characters and shallow nesting."


def _unstorable_fields(document: object) -> Iterator[str]:
    anything: TypeAdapter[object] = TypeAdapter(object)
    for name, value in document.items() if isinstance(document, dict) else ():
        try:
            anything.validate_json(json.dumps([value]))
        except ValidationError:
            yield ascii(name)[1:-1][:100]
