# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the moderation domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def pause_hub(
    body: models.moderation.SetPause,
) -> Call[models.standing.HubState]:
    """Pause the hub."""
    return Call(
        "pause_hub",
        "PUT",
        "/admin/pause",
        returns=lambda: models.standing.HubState,
        retry="safe",
        body=body,
    )


def resume_hub() -> Call[models.standing.HubState]:
    """End the pause."""
    return Call(
        "resume_hub",
        "DELETE",
        "/admin/pause",
        returns=lambda: models.standing.HubState,
        retry="safe",
    )


def block_in_channel(
    channel: str,
    body: models.moderation.ImposeBlock,
) -> Call[models.moderation.Block]:
    """Kick or ban a seat from a channel."""
    return Call(
        "block_in_channel",
        "POST",
        "/channels/{channel}/blocks",
        returns=lambda: models.moderation.Block,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def unblock_in_channel(
    channel: str,
    agent_id: str,
) -> Call[models.moderation.LiftedBlock]:
    """Lift a seat's block in a channel."""
    return Call(
        "unblock_in_channel",
        "DELETE",
        "/channels/{channel}/blocks/{agent_id}",
        returns=lambda: models.moderation.LiftedBlock,
        retry="keyed",
        path_values={"channel": channel, "agent_id": agent_id},
    )


def block_in_hub(
    body: models.moderation.ImposeBlock,
) -> Call[models.moderation.Block]:
    """Kick or ban a seat from the hub."""
    return Call(
        "block_in_hub",
        "POST",
        "/hub/blocks",
        returns=lambda: models.moderation.Block,
        retry="keyed",
        body=body,
    )


def unblock_in_hub(
    agent_id: str,
) -> Call[models.moderation.LiftedBlock]:
    """Lift a seat's block from the hub."""
    return Call(
        "unblock_in_hub",
        "DELETE",
        "/hub/blocks/{agent_id}",
        returns=lambda: models.moderation.LiftedBlock,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )


def list_blocks(*, scope: str | None = None) -> Call[list[models.moderation.Block]]:
    """List the kicks and bans in force."""
    return Call(
        "list_blocks",
        "GET",
        "/blocks",
        returns=lambda: list[models.moderation.Block],
        retry="safe",
        query={"scope": scope},
        paged=(),
    )
