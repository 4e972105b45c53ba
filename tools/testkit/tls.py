"""Fixtures for a proxy that ends TLS in front of the hub."""

import asyncio
import contextlib
import os
import shutil
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from testkit.hub import wait_until
from testkit.ports import free_port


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


@pytest.fixture
def prefixing_proxy(hub, certificate, tmp_path):
    """nginx, which serves the hub under /agora/ as `docs/console.md` sets it up. Its URL."""
    port = free_port()
    manual = (Path(__file__).parents[2] / "docs/console.md").read_text()
    location = manual.partition("```nginx")[2].partition("```")[0]
    scratch = (
        f"{it}_temp_path {tmp_path};" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {" ".join(scratch)} server {{
            listen 127.0.0.1:{port} ssl;
            ssl_certificate {certificate}; ssl_certificate_key {certificate};
            {location.replace("http://127.0.0.1:8765", hub.url)}
        }} }}"""
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Install nginx."
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(lambda: (tmp_path / "nginx.pid").exists())
            yield f"https://localhost:{port}/agora"
        finally:
            nginx.terminate()
