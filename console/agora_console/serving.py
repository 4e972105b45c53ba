"""Serves the pages and the actions. Each is a client of the hub, on a thread away from its loop."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from falcon.asgi import Request, Response

from agora import needs
from agora.errors import AgoraError
from agora.transport import Retries, in_background
from agora_console import responses
from agora_console.core import door, drawing, inputs
from agora_console.core.answers import Download, GoTo, Outcome, Page
from agora_console.core.visit import Hub, Visit

T = TypeVar("T")

_THREADS = 8
_RETRIES = Retries(attempts=2, longest_wait=1)
_OWN_PATH = re.compile(r"(?:[a-z][!-~]*)?")


class Visits:
    def __init__(self, url: str) -> None:
        self.url = url
        # Not the loop's own pool: the hub may need that one to answer what these threads ask.
        self._threads = ThreadPoolExecutor(_THREADS, "console")

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    @contextlib.contextmanager
    def of(self, request: Request, folder: str) -> Iterator[Visit]:
        """Nothing is sent until `admit`."""
        with Hub(self.url, door.token_for(request, folder), retries=_RETRIES) as hub:
            yield Visit(hub, request.cookies)

    async def admit(self, request: Request, visit: Visit, *, must_say_origin: bool) -> None:
        def check() -> None:
            with in_background():
                door.check_sender(request, visit.session.origin, must_say=must_say_origin)

        await self.run(check)


class PageResource:
    def __init__(self, visits: Visits, show: Callable[..., Page | Download]) -> None:
        self._visits, self._show = visits, show

    async def on_get(
        self, request: Request, response: Response, folder: str, **path: object
    ) -> None:
        def serve() -> None:
            with in_background():  # looking is not being there
                shown = self._show(visit, **path)
                if isinstance(shown, Download):
                    responses.download(response, shown)
                else:
                    responses.page(response, _drawn(request, visit, shown))

        with self._visits.of(request, folder) as visit:
            await self._visits.admit(request, visit, must_say_origin=False)
            visit.given = inputs.of_query(request)
            await self._visits.run(serve)


class ActionResource:
    def __init__(self, visits: Visits, act: Callable[[Visit], GoTo | Outcome | None]) -> None:
        self._visits, self._act = visits, act

    async def on_post(self, request: Request, response: Response, folder: str) -> None:
        with self._visits.of(request, folder) as visit:
            await self._visits.admit(request, visit, must_say_origin=True)
            visit.given = given = await inputs.of_form(request)
            door.check_form_token(visit.hub.api_key, given.word("csrf"))
            request.context.given = given
            done = await self._visits.run(lambda: self._perform(visit))
        if isinstance(done, Outcome):
            responses.outcome(request, response, done, given)
        elif request.get_header("X-Agora-Script"):  # it refreshes the page by itself
            response.status = 204
            if done:
                response.set_header("X-Agora-Next", responses.root_of(request) + done.path)
        else:
            back = given.word("back") if _OWN_PATH.fullmatch(given.word("back")) else ""
            responses.redirect(request, response, done.path if done else back)

    def _perform(self, visit: Visit) -> GoTo | Outcome | None:
        if not visit.given.word("once"):
            raise AgoraError(400, "This form lacks its `once` field. Load its page again.")
        visit.hub.form_digest = visit.given.digest()
        return self._act(visit)


def _drawn(request: Request, visit: Visit, page: Page) -> str:
    here = request.scope["raw_path"].decode().split("/", 3)[-1]
    values = dict(page.values)
    if "needs_count" not in values:
        waiting = needs.gather(visit.hub.transport, limit=0)
        values |= {"needs_count": waiting.total, "needs_more": waiting.is_cut}
    return drawing.draw(
        page.template,
        **responses.frame_of(request),
        title=page.title,
        visit=visit,
        me=visit.me,
        here=f"{here}?{request.query_string}" if request.query_string else here,
        csrf=door.form_token_of(visit.hub.api_key),
        **values,
    )
