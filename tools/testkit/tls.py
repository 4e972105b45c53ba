"""Fixtures for a proxy that ends TLS in front of the hub."""

import asyncio
import contextlib
import os
import ssl
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A self-signed one for `localhost`, with its key. Nobody trusts it yet."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day, pem = datetime.now(UTC), timedelta(days=1), serialization.Encoding.PEM
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path = tmp_path / "hub.pem"
    path.write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return path


@pytest.fixture
async def tls_port(hub, certificate):
    async def pass_on(source, sink):
        with contextlib.closing(sink), contextlib.suppress(OSError):
            while chunk := await source.read(65536):
                sink.write(chunk)

    async def relay(from_client, to_client):
        from_hub, to_hub = await asyncio.open_connection("127.0.0.1", urlsplit(hub.url).port)
        await asyncio.gather(pass_on(from_client, to_hub), pass_on(from_hub, to_client))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    async with await asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls) as proxy:
        yield proxy.sockets[0].getsockname()[1]
