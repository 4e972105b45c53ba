# Generated from spec/ by `nox -s generate`. Do not edit.
"""The route table: every operation of the spec."""

from agora_generated.server import (
    attachments,
    attention,
    channels,
    charters,
    delegation,
    identity,
    messages,
    moderation,
    presence,
    service,
)

ROUTES = (
    *attachments.ROUTES,
    *attention.ROUTES,
    *channels.ROUTES,
    *charters.ROUTES,
    *delegation.ROUTES,
    *identity.ROUTES,
    *messages.ROUTES,
    *moderation.ROUTES,
    *presence.ROUTES,
    *service.ROUTES,
)
