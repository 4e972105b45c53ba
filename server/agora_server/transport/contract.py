"""Serves the contract: the two bundles, the files of the spec, and the reference made of them."""

import asyncio
from functools import cache
from importlib.resources import files
from pathlib import Path

import falcon
from falcon.asgi import App, Request, Response

_PACKAGE = Path(str(files("agora_generated")))
# A wheel has the spec inside the package, and a working copy has it at its root.
_SPEC = _PACKAGE / "spec" if (_PACKAGE / "spec").is_dir() else _PACKAGE.parents[1] / "spec"
_TYPES = {".md": "text/markdown", ".yaml": "text/plain", ".css": "text/css", "": "text/html"}


def add_routes(app: App[Request, Response]) -> None:
    resource = _Contract()
    app.add_route("/openapi.json", resource, suffix="bundle")
    app.add_route("/asyncapi.json", resource, suffix="bundle")
    app.add_route("/spec/{name:path}", resource, suffix="source")
    app.add_route("/docs", resource, suffix="entrance")
    app.add_route("/docs/{name:path}", resource, suffix="page")


class _Contract:
    async def on_get_bundle(self, request: Request, response: Response) -> None:
        response.data = (_PACKAGE / request.path.lstrip("/")).read_bytes()

    async def on_get_source(self, _: Request, response: Response, name: str) -> None:
        _send(response, name, _sources().get(name))

    async def on_get_entrance(self, _: Request, response: Response) -> None:
        # Relative, like every link of the pages, since a proxy may have stripped a prefix.
        response.status, response.location = falcon.HTTP_FOUND, "docs/"

    async def on_get_page(self, _: Request, response: Response, name: str) -> None:
        _send(response, name, (await asyncio.to_thread(_pages)).get(name))


def _send(response: Response, name: str, text: str | None) -> None:
    if text is None:
        raise falcon.HTTPNotFound
    response.text = text
    response.content_type = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
    response.set_header("Content-Security-Policy", "default-src 'none'; style-src 'self'")
    response.set_header("X-Content-Type-Options", "nosniff")


@cache
def _sources() -> dict[str, str]:
    found = (file for pattern in ("*.md", "*.yaml") for file in sorted(_SPEC.rglob(pattern)))
    return {file.relative_to(_SPEC).as_posix(): file.read_text("utf-8") for file in found}


@cache
def _pages() -> dict[str, str]:
    from agora_server.transport.reference import pages  # so that start-up does not load Jinja

    return pages.render((_PACKAGE / "openapi.json").read_bytes(), _sources())
