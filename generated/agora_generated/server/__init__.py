# Generated from spec/ by `nox -s generate`. Do not edit.
"""The route table: every operation of the spec."""

from agora_generated.server import (
    attachments,
    attention,
    channels,
    identity,
    messages,
    presence,
    service,
)

ROUTES = (
    *attachments.ROUTES,
    *attention.ROUTES,
    *channels.ROUTES,
    *identity.ROUTES,
    *messages.ROUTES,
    *presence.ROUTES,
    *service.ROUTES,
)
