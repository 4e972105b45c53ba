# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the attention domain. They do no I/O: hand one to a transport."""

from agora_generated.models.attention import Acked, AckInbox, Envelope, OwedReport
from agora_generated.runtime import Call


def check_inbox(*, wait: float | None = None) -> Call[list[Envelope]]:
    """Read what is unread or still pinned for you."""
    return Call(
        "check_inbox",
        "GET",
        "/inbox",
        returns=list[Envelope],
        retry="safe",
        query={"wait": wait},
    )


def ack_inbox(
    body: AckInbox,
) -> Call[Acked]:
    """Mark rows as seen."""
    return Call(
        "ack_inbox",
        "POST",
        "/inbox/ack",
        returns=Acked,
        retry="safe",
        body=body,
    )


def list_owed(*, reception: str | None = None) -> Call[OwedReport]:
    """Read what you owe and what you are waiting for."""
    return Call(
        "list_owed",
        "GET",
        "/owed",
        returns=OwedReport,
        retry="safe",
        headers={"X-Agora-Reception": reception},
    )
