"""From a sign-in link to a session's cookie. Only a person's click spends the link."""

import re

from falcon.asgi import Request, Response

from agora.client import AgoraClient
from agora_console import responses
from agora_console.core import door, inputs
from agora_console.core.answers import invalid

_FORM_BYTES = 4096
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Mac", "Windows", "Linux")


class SignIn:
    """The link's token is in its fragment, which no log and no preview sees."""

    def __init__(self, url: str) -> None:
        self._url = url

    async def on_get(self, request: Request, response: Response) -> None:
        responses.bare_page(request, response, "sign_in", folder=door.new_folder())

    async def on_post_into(self, request: Request, response: Response, folder: str) -> None:
        origin = door.own_origin(request)
        pasted = (await inputs.of_form(request, _FORM_BYTES)).word("link")
        if not (found := re.search(r"[\w-]+$", pasted, re.ASCII)):
            raise invalid("Paste the whole link that `agora console` printed.")
        async with AgoraClient(self._url, "") as hub:
            label = _device(request.user_agent or "")
            opened = await hub.open_session(found[0], origin=origin, label=label)
        door.give_cookie(response, folder, opened)
        responses.redirect(request, response, "")


def _device(agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    system = next((name for name in _SYSTEMS if name in agent), "")
    return f"{browser} on {system}" if system else browser
