"""Sends the calls of `agora_generated.calls` to a hub, blocking or async."""

from agora.transport._attempts import NO_RETRIES, Retries, in_background
from agora.transport._pages import Page, page_of
from agora.transport._tls import proxy_for, tls_context
from agora.transport._transports import AsyncTransport, Transport

__all__ = [
    "NO_RETRIES",
    "AsyncTransport",
    "Page",
    "Retries",
    "Transport",
    "in_background",
    "page_of",
    "proxy_for",
    "tls_context",
]
