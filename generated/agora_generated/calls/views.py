# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the views domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def channel_digest(
    channel: str,
) -> Call[models.views.Digest]:
    """Fold a channel into what is open, what is decided and what is in force."""
    return Call(
        "channel_digest",
        "GET",
        "/channels/{channel}/digest",
        returns=lambda: models.views.Digest,
        retry="safe",
        path_values={"channel": channel},
        paged=("open_questions", "decisions"),
    )


def get_board() -> Call[models.views.Board]:
    """See what waits for you, what is under way and what is done, across your channels."""
    return Call(
        "get_board",
        "GET",
        "/board",
        returns=lambda: models.views.Board,
        retry="safe",
        paged=("pending_on_me", "queue", "proposals", "in_progress", "pending_review"),
    )


def get_desk() -> Call[models.views.Desk]:
    """See everything that waits for an operator."""
    return Call(
        "get_desk",
        "GET",
        "/desk",
        returns=lambda: models.views.Desk,
        retry="safe",
        paged=("rows", "satisfied"),
    )


def list_work(
    channel: str,
) -> Call[list[models.views.WorkItem]]:
    """List a channel's work items."""
    return Call(
        "list_work",
        "GET",
        "/channels/{channel}/work",
        returns=lambda: list[models.views.WorkItem],
        retry="safe",
        path_values={"channel": channel},
        paged=(),
    )


def get_work(
    item_id: str,
) -> Call[models.views.WorkTrail]:
    """Find everything in your channels that cites a work id."""
    return Call(
        "get_work",
        "GET",
        "/work/{item_id}",
        returns=lambda: models.views.WorkTrail,
        retry="safe",
        path_values={"item_id": item_id},
        paged=("messages",),
    )


def get_activity() -> Call[models.views.Activity]:
    """See whether the hub is moving."""
    return Call(
        "get_activity",
        "GET",
        "/stats/activity",
        returns=lambda: models.views.Activity,
        retry="safe",
    )
