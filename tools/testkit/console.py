"""A hub with its console, a person's browser as plain HTTP, and a busy team to look at."""

import re
import secrets
from html.parser import HTMLParser
from unittest import mock

import httpx

from agora_cli.hosting.mounting import with_console
from testkit.contract import checked
from testkit.hub import PATIENCE_SECONDS, RunningHub


class HubWithConsole(RunningHub):
    def start(self):
        def mounted(app, *more):
            return with_console(checked(app, *more), f"http://127.0.0.1:{self.port}")

        with mock.patch("testkit.hub.checked", mounted):
            super().start()


def link_for(seat, url=None):
    return f"{url or seat.hub.url}/console/sign-in#{seat.post('/me/sign-in-links')['token']}"


class Tab:
    """Signed in as a seat or by a link, with no script."""

    def __init__(self, seat):
        page, _, self.link = (seat if isinstance(seat, str) else link_for(seat)).partition("#")
        self.origin = re.match(r"\w+://[^/]+", page)[0]
        self.http = httpx.Client(verify=False, timeout=PATIENCE_SECONDS, trust_env=False)
        form = self.http.get(page)
        action = form.url.join(re.search(r'action="(.+?)"', form.text)[1])
        self.entry = self.http.post(action, data={"link": self.link}, headers=self.from_here)
        assert self.entry.status_code == 303, self.entry.text
        self.root = str(action.join(self.entry.headers["location"]))
        self.csrf = re.search(r'name="csrf" value="(.+?)"', self.page("account"))[1]

    @property
    def from_here(self):
        return {"Origin": self.origin}

    def get(self, path="", **options):
        return self.http.get(self.root + path, **options)

    def page(self, path=""):
        response = self.get(path)
        assert response.status_code == 200, (path, outcome(response))
        return response.text

    def text(self, path=""):
        return text_of(self.page(path))

    def send(self, action, /, files=None, headers=None, **fields):
        form = {"csrf": self.csrf, "once": secrets.token_hex(8)} | fields
        headers = self.from_here if headers is None else headers
        return self.http.post(f"{self.root}do/{action}", data=form, files=files, headers=headers)

    def do(self, action, /, **fields):
        response = self.send(action, **fields)
        assert response.status_code in (200, 303), outcome(response)
        return response


def outcome(response):
    found = re.search(r'<p id="outcome".*?>(.*?)</p>', response.text, re.DOTALL)
    return text_of(found[1]) if found else response.text


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.words, self.tags = [], []
        self.feed(html)

    def handle_data(self, data):
        self.words.append(data)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))


def text_of(html):
    return " ".join("".join(Parsed(html).words).split())
