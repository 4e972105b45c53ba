"""Whose certificates a connection to a hub trusts."""

from typing import TYPE_CHECKING

import httpx

from agora.errors import ConfigError

if TYPE_CHECKING:
    import ssl


def tls_context(url: str) -> "ssl.SSLContext | None":
    """For requests and the WebSocket alike, whose libraries would trust different CAs.

    None for plain HTTP.
    """
    if not url.lower().startswith("https:"):
        return None
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise ConfigError(
            f"Cannot load the certificates that SSL_CERT_FILE names ({error}). "
            "Point it at a PEM file, or unset it."
        ) from error
