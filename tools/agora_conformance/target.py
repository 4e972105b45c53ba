"""The hub under test, as seen from outside."""

from contextlib import AbstractContextManager
from typing import Self

import httpx
from websockets.sync.client import ClientConnection, connect

from agora.errors import ConfigError
from agora.transport import tls_context
from agora_conformance._spec import Json

PATIENCE_SECONDS = 30.0


class CannotCheck(Exception):
    """The run cannot start or go on. The message names the cause and the remedy."""


class Target:
    def __init__(self, url: str, admin_key: str) -> None:
        self.url = url.rstrip("/")
        self.socket_url = self.url.replace("http", "ws", 1) + "/ws"
        self.admin_key = admin_key
        self.patience = PATIENCE_SECONDS
        """How long to wait for a frame."""
        if not (admin_key.isascii() and admin_key.isprintable() and admin_key.strip()):
            raise CannotCheck("The admin key must be one line of ASCII. Copy it again.")
        try:
            self.tls = tls_context(self.url)
            # No connection is reused, so one that a fault has spoilt fails no later check.
            once = httpx.Limits(max_keepalive_connections=0)
            self._http = httpx.Client(
                base_url=self.url,
                timeout=PATIENCE_SECONDS,
                limits=once,
                trust_env=False,
                verify=self.tls or False,
            )
        except ConfigError as error:
            raise CannotCheck(str(error)) from None
        except httpx.InvalidURL as error:
            raise CannotCheck(f"{url!r} is not a URL ({error}). Give http://HOST:PORT.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def request(
        self, key: str | None, method: str, path: str, headers: dict[str, str], content: bytes
    ) -> httpx.Request:
        # Without this header agorahub adds a row of its own to every inbox.
        sent = {"X-Agora-Client": "conformance"} | headers
        if key:
            sent["Authorization"] = f"Bearer {key}"
        return self._http.build_request(method, path, headers=sent, content=content)

    def send(self, request: httpx.Request) -> httpx.Response:
        return self._http.send(request)

    def socket(
        self, query: str, headers: dict[str, str]
    ) -> AbstractContextManager[ClientConnection]:
        return connect(
            self.socket_url + query,
            additional_headers=headers,
            ssl=self.tls,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
        )

    def call(self, key: str | None, method: str, path: str, body: Json = None) -> Json:
        """A call that the run itself depends on."""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        try:
            response = self._http.request(method, path, headers=headers, json=body)
            if response.status_code == httpx.codes.OK:
                return response.json()
            fault = f"was answered {response.status_code} {response.text[:200]!r}"
        except httpx.HTTPError as error:
            fault = f"failed ({error})"
        except ValueError:
            fault = "was not answered with JSON"
        raise CannotCheck(
            f"{method} {self.url}{path} {fault}. "
            "Check that an agora/0.4 hub runs at this URL, with this admin key."
        )

    def extensions(self) -> frozenset[str]:
        health = self.call(None, "GET", "/healthz")
        if not isinstance(health, dict) or "protocol" not in health:
            raise CannotCheck(f"{self.url} names no protocol at /healthz. Give the URL of a hub.")
        return frozenset(health.get("extensions") or ())

    def seat_count(self) -> int:
        rosters = ("/admin/missions", "/agents/retired")
        return sum(len(self.call(self.admin_key, "GET", path)) for path in rosters)
