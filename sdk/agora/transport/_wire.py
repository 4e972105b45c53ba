"""A call as an HTTP request, and an HTTP response as its answer. No I/O.

Pydantic takes a third of a short program's time, so it is imported where a model is at hand.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote, urlencode

import httpx

from agora.errors import AgoraError, BadAnswer
from agora_generated.runtime import RESPONSE, AnswerT, Blob, Call

if TYPE_CHECKING:
    from pydantic import TypeAdapter

MULTI_SEGMENT = {"path"}
"""The path parameters that may hold a slash. In any other, it would select another operation."""

_FOREIGN_TEXT_CHARS = 300


def request(base_url: str, call: Call[Any], headers: Mapping[str, str]) -> httpx.Request:
    try:
        target = _path(call) + _query(call)
        kind, content = _body(call)
        own = {name: str(value) for name, value in call.headers.items() if value is not None}
        return httpx.Request(
            call.method, base_url + target, headers={**headers, **kind, **own}, content=content
        )
    except (ValueError, TypeError, RecursionError, httpx.InvalidURL) as error:
        raise _unsendable(f"An argument cannot be sent: {error}. Correct it.") from error


def _path(call: Call[Any]) -> str:
    segments = {name: str(value) for name, value in call.path_values.items()}
    for name, text in segments.items():
        if "/" in text and name not in MULTI_SEGMENT:
            raise _unsendable(f"`{name}` cannot hold a slash, as {text!r} does. Leave it out.")
        if text in ("", ".", ".."):
            raise _unsendable(f"`{name}` cannot be {text!r}. Check its spelling.")
    return call.path.format_map({name: quote(text, safe="") for name, text in segments.items()})


def _query(call: Call[Any]) -> str:
    pairs = [
        (name, json.dumps(item) if isinstance(item, bool) else str(item))
        for name, value in call.query.items()
        if value is not None
        for item in (value if isinstance(value, list | tuple) else [value])
    ]
    return "?" + urlencode(pairs) if pairs else ""


def _body(call: Call[Any]) -> tuple[Mapping[str, str], bytes | None]:
    if isinstance(call.body, Blob):
        kind = {"content-type": "application/octet-stream", **call.body.headers}
        return kind, call.body.content
    if call.body is None and call.method not in ("POST", "PUT"):
        return {}, None
    from pydantic_core import to_jsonable_python

    # pydantic's own JSON would turn NaN into null. This lets the hub refuse it by name.
    fields = {} if call.body is None else call.body.model_dump(exclude_unset=True, warnings=False)
    text = json.dumps(fields, separators=(",", ":"), default=to_jsonable_python)
    return {"content-type": "application/json"}, text.encode()


def _unsendable(detail: str) -> AgoraError:
    return AgoraError(400, detail, "invalid_request")


def answer(call: Call[AnswerT], response: httpx.Response, json_of: Callable[[], Any]) -> AnswerT:
    returns: Any = call.returns()
    if returns is Blob:
        return cast(AnswerT, Blob(response.content, dict(response.headers)))
    from pydantic import ValidationError

    shape = _shape(returns)
    try:
        return cast(AnswerT, shape.validate_python(json_of(), context=RESPONSE))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the answer"
        raise foreign(response, f"{where}: {first['msg']}") from error


@cache
def _shape(returns: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(returns)


def plain_json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError as error:
        raise foreign(response, "it is not JSON") from error


def failure(response: httpx.Response) -> AgoraError | BadAnswer:
    """What a response other than a success means."""
    if not response.is_error:
        return foreign(response, f"status {response.status_code}")
    try:
        problem = dict(response.json())
    except (ValueError, TypeError):
        problem = {}
    text = " ".join(response.text[:_FOREIGN_TEXT_CHARS].split()) or response.reason_phrase
    wait = response.headers.get("Retry-After", "")
    return AgoraError(
        response.status_code,
        problem.get("detail", text),
        str(problem.get("code", "")),
        retry_after=float(wait) if wait.isdecimal() else None,
        current_version=problem.get("current_version"),
    )


def foreign(response: httpx.Response, why: str) -> BadAnswer:
    url = response.request.url.copy_with(query=None, userinfo=b"")
    return BadAnswer(
        f"The answer from {url} is not agora/0.4 ({why}). Check that the URL is an Agora hub's."
    )
