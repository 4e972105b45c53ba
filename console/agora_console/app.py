"""The console's ASGI application, for every path under /console."""

import logging
import re
from typing import Any

import falcon
from falcon.asgi import App, Request, Response
from pydantic import ValidationError

from agora.errors import AgoraError, Error
from agora_console import responses, routes
from agora_console.core import door, drawing
from agora_console.core.answers import Outcome
from agora_console.live import Live
from agora_console.serving import ActionResource, PageResource, Visits
from agora_console.signing_in import SignIn

__all__ = ["create_app"]

log = logging.getLogger("agora.console")

_IN_FOLDER = re.compile(rf"/console/({door.FOLDER_PATTERN})/")
_FORM_PARTS = 2000


def create_app(url: str) -> App[Request, Response]:
    """`url` is where this machine reaches the hub."""
    app, visits = App(middleware=[_Manners()]), Visits(url)
    forms: Any = app.req_options.media_handlers[falcon.MEDIA_MULTIPART]
    forms.parse_options.max_body_part_count = _FORM_PARTS
    for family in (Exception, falcon.HTTPError):
        app.add_error_handler(family, _answer_error)
    app.add_route("/console", _Entrance())
    app.add_route("/console/static/{name}", _Static())
    app.add_route("/console/sign-in", sign_in := SignIn(url))
    app.add_route("/console/{folder}/sign-in", sign_in, suffix="into")
    app.add_route("/console/{folder}/live", Live(visits))
    for path, show in routes.PAGES.items():
        app.add_route(f"/console/{{folder}}/{path}", PageResource(visits, show))
    for name, act in routes.ACTIONS.items():
        app.add_route(f"/console/{{folder}}/do/{name}", ActionResource(visits, act))
    drawing.prepare()
    return app


class _Manners:
    async def process_request(self, request: Request, response: Response) -> None:
        found = _IN_FOLDER.match(request.path)
        request.context.folder, request.context.given = found and found[1], None
        response.set_headers(door.HEADERS)
        if not (found or request.path.startswith("/console/static/") or _is_open(request.path)):
            raise door.signed_out()  # and the script looks for this browser's session


def _is_open(path: str) -> bool:
    return path in ("/console", "/console/sign-in")


class _Entrance:
    async def on_get(self, _: Request, response: Response) -> None:
        response.status, response.location = falcon.HTTP_303, "console/"


class _Static:
    async def on_get(self, _: Request, response: Response, name: str) -> None:
        if name not in drawing.STATIC_TYPES:
            raise falcon.HTTPNotFound
        response.data, response.content_type = drawing.static(name), drawing.STATIC_TYPES[name]
        response.set_header("Cache-Control", "max-age=31536000")  # links carry a stamp


async def _answer_error(
    request: Request, response: Response | None, error: Exception, _: object, ws: Any = None
) -> None:
    if response is None:
        await ws.close()
        return
    said = _as_outcome(error)
    if said.status == 401:
        responses.bare_page(request, response, "signed_out", 401)
    else:
        responses.outcome(request, response, said, request.context.given)


def _as_outcome(error: Exception) -> Outcome:
    if isinstance(error, AgoraError):
        return Outcome(_in_words(error.detail), error.status_code)
    if isinstance(error, Error):
        return Outcome(str(error), 503)
    if isinstance(error, ValidationError):
        return Outcome(_in_words(error.errors()), 422)
    if isinstance(error, falcon.HTTPError):
        missing = error.status_code == 404
        text = "There is no such page." if missing else error.description or error.title
        return Outcome(text, error.status_code)
    log.error("A request failed", exc_info=error)
    return Outcome("A fault in Agora. Its log has the cause: please report it.", 500)


def _in_words(detail: Any) -> str:
    """A schema's refusal is a list of faults."""
    if isinstance(detail, list):
        return " ".join(f"`{next(reversed(it['loc']), 'form')}`: {it['msg']}." for it in detail)
    return str(detail)
