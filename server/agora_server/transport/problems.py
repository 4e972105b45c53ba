"""Turns refusals and faults into HTTP answers."""

import logging
import math
from collections.abc import Awaitable, Callable
from typing import Any

import falcon
from falcon.asgi import Request, Response, WebSocket

from agora_generated.codes import STATUS
from agora_generated.models.common import Problem
from agora_server.core.refusal import Code, Refusal

log = logging.getLogger(__name__)

INTERNAL_ERROR = 1011


def as_refusal(error: Exception, where: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, falcon.HTTPMethodNotAllowed):
        return Refusal(Code.wrong_method, f"{where} is not an operation. See the Allow header.")
    if isinstance(error, falcon.HTTPNotFound):
        return Refusal(Code.unknown_route, f"{where} is not an operation. See /openapi.json.")
    if isinstance(error, falcon.HTTPBadRequest):
        return Refusal(Code.invalid_request, error.description or "The request is malformed.")
    log.error("%r failed", where, exc_info=error)
    return Refusal(Code.internal_error, "The hub failed. Its operator will find why in its log.")


async def answer_problem(
    request: Request,
    response: Response | None,
    error: Exception,
    _params: object,
    *,
    ws: WebSocket | None = None,
) -> None:
    refusal = as_refusal(error, f"{request.method} {request.path[:200]}")
    if ws:
        await ws.close(INTERNAL_ERROR)  # before the handshake, this is a 403
    if response is None:
        return
    response.set_headers(_headers(refusal))
    if isinstance(error, falcon.HTTPError) and error.headers:
        response.set_headers(error.headers)
    response.status = STATUS[refusal.code]
    response.data = problem_json(refusal)


async def send_problem(
    refusal: Refusal, _scope: object, _receive: object, send: Callable[[Any], Awaitable[None]]
) -> None:
    """For a request that never reaches Falcon. Given its refusal, this is an ASGI application."""
    headers = [(name.encode(), value.encode()) for name, value in _headers(refusal).items()]
    await send({"type": "http.response.start", "status": STATUS[refusal.code], "headers": headers})
    await send({"type": "http.response.body", "body": problem_json(refusal)})


def problem_json(refusal: Refusal) -> bytes:
    problem = Problem(detail=refusal.detail, code=refusal.code)
    if refusal.current_version is not None:
        problem.current_version = refusal.current_version
    return problem.model_dump_json(exclude_unset=True).encode()


def _headers(refusal: Refusal) -> dict[str, str]:
    headers = {"content-type": "application/json"}
    if refusal.retry_after is not None:
        headers["retry-after"] = str(math.ceil(refusal.retry_after))
    return headers
