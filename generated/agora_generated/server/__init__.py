# Generated from spec/ by `nox -s generate`. Do not edit.
"""The route table: every operation of the spec."""

from agora_generated.server import (
    attachments,
    attention,
    channels,
    charters,
    delegation,
    embedding,
    files,
    identity,
    messages,
    moderation,
    oversight,
    presence,
    reputation,
    search,
    service,
    store,
    views,
)

ROUTES = (
    *attachments.ROUTES,
    *attention.ROUTES,
    *channels.ROUTES,
    *charters.ROUTES,
    *delegation.ROUTES,
    *embedding.ROUTES,
    *files.ROUTES,
    *identity.ROUTES,
    *messages.ROUTES,
    *moderation.ROUTES,
    *oversight.ROUTES,
    *presence.ROUTES,
    *reputation.ROUTES,
    *search.ROUTES,
    *service.ROUTES,
    *store.ROUTES,
    *views.ROUTES,
)
