"""An answer as an HTTP response. `request.context.folder` is the session's, or empty."""

from falcon import HTTP_303
from falcon.asgi import Request, Response

from agora_console.core import drawing
from agora_console.core.answers import Download, Outcome
from agora_console.core.inputs import Inputs

_HTML = "text/html; charset=utf-8"
_SHOWN_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
"""All else only downloads: HTML and SVG could run a script."""


def root_of(request: Request) -> str:
    """From the address that the browser shows up to the session's folder, or else to /console/."""
    depth: int = request.scope["raw_path"].count(b"/") - (3 if request.context.folder else 2)
    return "../" * depth or "./"


def frame_of(request: Request) -> dict[str, str]:
    """What the outermost template needs."""
    root = root_of(request)
    top = root + "../" if request.context.folder else root
    return {"root": root, "top": top}


def page(response: Response, html: str, status: int = 200) -> None:
    response.status, response.content_type = status, _HTML
    response.data = html.encode(errors="replace")  # JSON can hold half a surrogate pair


def bare_page(
    request: Request, response: Response, template: str, status: int = 200, **values: object
) -> None:
    """One that shows nothing of the hub."""
    page(response, drawing.draw(template, **frame_of(request), **values), status)


def outcome(request: Request, response: Response, said: Outcome, given: Inputs | None) -> None:
    """The script shows the words beside its form. Without it, this page has the form again."""
    fields = given.fields | {name: [it] for name, it in said.retry_with.items()} if given else {}
    bare_page(request, response, "outcome", said.status, said=said, fields=fields)


def redirect(request: Request, response: Response, path: str) -> None:
    response.status, response.location = HTTP_303, root_of(request) + path


def download(response: Response, file: Download) -> None:
    response.data = file.content
    response.set_header("Content-Security-Policy", "default-src 'none'; sandbox")
    # Falcon puts a name that is all ASCII between quotes as it is.
    name = "".join(it if it.isprintable() and it not in '"\\' else "_" for it in file.filename)
    if file.declared_type in _SHOWN_TYPES:
        response.content_type, response.viewable_as = file.declared_type, name
    else:
        response.content_type, response.downloadable_as = "application/octet-stream", name
