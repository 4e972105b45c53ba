# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the attention domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def check_inbox(*, wait: float | None = None) -> Call[list[models.attention.Envelope]]:
    """Read what is unread or still pinned for you."""
    return Call(
        "check_inbox",
        "GET",
        "/inbox",
        returns=lambda: list[models.attention.Envelope],
        retry="safe",
        query={"wait": wait},
        paged=(),
    )


def check_inbox_page(*, wait: float | None = None) -> Call[models.attention.InboxPage]:
    """Read the inbox, with what it leaves out and how far an ack is safe."""
    return Call(
        "check_inbox_page",
        "GET",
        "/inbox/page",
        returns=lambda: models.attention.InboxPage,
        retry="safe",
        query={"wait": wait},
        paged=("envelopes",),
    )


def ack_inbox(
    body: models.attention.AckInbox,
) -> Call[models.attention.Acked]:
    """Mark rows as seen."""
    return Call(
        "ack_inbox",
        "POST",
        "/inbox/ack",
        returns=lambda: models.attention.Acked,
        retry="safe",
        body=body,
    )


def list_owed(*, reception: str | None = None) -> Call[models.attention.OwedReport]:
    """Read what you owe and what you are waiting for."""
    return Call(
        "list_owed",
        "GET",
        "/owed",
        returns=lambda: models.attention.OwedReport,
        retry="safe",
        headers={"X-Agora-Reception": reception},
        paged=("to_answer", "to_consume", "to_close", "waiting_on"),
    )
