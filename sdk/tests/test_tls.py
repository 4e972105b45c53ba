"""https:// and wss://, through a proxy that ends TLS in front of the hub."""

from urllib.parse import urlsplit

import pytest

from agora.client import AgoraClient
from agora.errors import ConfigError, HubUnreachable
from agora.transport import NO_RETRIES
from testkit.hub import PATIENCE_SECONDS

pytest_plugins = ["testkit.tls"]


async def test_requests_and_push_trust_the_named_ca(
    tls_port, certificate, ana, ben, room, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with AgoraClient(f"https://localhost:{tls_port}", ben.key) as client:
        await client.connect()
        client.inbox.drain()
        ana.say(room, "over wss")
        assert [it.body for it in await client.inbox.wait(PATIENCE_SECONDS)] == ["over wss"]


@pytest.mark.parametrize(
    ("url", "trusted", "error", "remedy"),
    [
        ("https://localhost:{proxy}", None, HubUnreachable, "set SSL_CERT_FILE"),
        ("https://127.0.0.1:{proxy}", "hub.pem", HubUnreachable, "host's name"),
        ("https://localhost:{proxy}", "gone.pem", ConfigError, "PEM file"),
        ("https://localhost:{hub}", "hub.pem", HubUnreachable, "write http://"),
    ],
)
async def test_a_failed_handshake_names_its_remedy(
    tls_port, hub, ben, tmp_path, monkeypatch, url, trusted, error, remedy
):
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / trusted))
    url = url.format(proxy=tls_port, hub=urlsplit(hub.url).port)
    async with AgoraClient(url, ben.key, retries=NO_RETRIES) as client:
        with pytest.raises(error, match=remedy):
            await client.whoami()
