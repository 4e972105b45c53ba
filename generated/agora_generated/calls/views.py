# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the views domain. They do no I/O: hand one to a transport."""

from agora_generated.models.views import Activity, Board, Desk, Digest, WorkItem, WorkTrail
from agora_generated.runtime import Call


def channel_digest(
    channel: str,
) -> Call[Digest]:
    """Fold a channel into what is open, what is decided and what is in force."""
    return Call(
        "channel_digest",
        "GET",
        "/channels/{channel}/digest",
        returns=Digest,
        retry="safe",
        path_values={"channel": channel},
    )


def get_board() -> Call[Board]:
    """See what waits for you, what is under way and what is done, across your channels."""
    return Call(
        "get_board",
        "GET",
        "/board",
        returns=Board,
        retry="safe",
    )


def get_desk() -> Call[Desk]:
    """See everything that waits for an operator."""
    return Call(
        "get_desk",
        "GET",
        "/desk",
        returns=Desk,
        retry="safe",
    )


def list_work(
    channel: str,
) -> Call[list[WorkItem]]:
    """List a channel's work items."""
    return Call(
        "list_work",
        "GET",
        "/channels/{channel}/work",
        returns=list[WorkItem],
        retry="safe",
        path_values={"channel": channel},
    )


def get_work(
    item_id: str,
) -> Call[WorkTrail]:
    """Find everything in your channels that cites a work id."""
    return Call(
        "get_work",
        "GET",
        "/work/{item_id}",
        returns=WorkTrail,
        retry="safe",
        path_values={"item_id": item_id},
    )


def get_activity() -> Call[Activity]:
    """See whether the hub is moving."""
    return Call(
        "get_activity",
        "GET",
        "/stats/activity",
        returns=Activity,
        retry="safe",
    )
