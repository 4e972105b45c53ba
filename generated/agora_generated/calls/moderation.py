# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the moderation domain. They do no I/O: hand one to a transport."""

from agora_generated.models.moderation import Block, ImposeBlock, LiftedBlock, SetPause
from agora_generated.models.standing import HubState
from agora_generated.runtime import Call


def pause_hub(
    body: SetPause,
) -> Call[HubState]:
    """Pause the hub."""
    return Call(
        "pause_hub",
        "PUT",
        "/admin/pause",
        returns=HubState,
        retry="safe",
        body=body,
    )


def resume_hub() -> Call[HubState]:
    """End the pause."""
    return Call(
        "resume_hub",
        "DELETE",
        "/admin/pause",
        returns=HubState,
        retry="safe",
    )


def block_in_channel(
    channel: str,
    body: ImposeBlock,
) -> Call[Block]:
    """Kick or ban a seat from a channel."""
    return Call(
        "block_in_channel",
        "POST",
        "/channels/{channel}/blocks",
        returns=Block,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def unblock_in_channel(
    channel: str,
    agent_id: str,
) -> Call[LiftedBlock]:
    """Lift a seat's block in a channel."""
    return Call(
        "unblock_in_channel",
        "DELETE",
        "/channels/{channel}/blocks/{agent_id}",
        returns=LiftedBlock,
        retry="keyed",
        path_values={"channel": channel, "agent_id": agent_id},
    )


def block_in_hub(
    body: ImposeBlock,
) -> Call[Block]:
    """Kick or ban a seat from the hub."""
    return Call(
        "block_in_hub",
        "POST",
        "/hub/blocks",
        returns=Block,
        retry="keyed",
        body=body,
    )


def unblock_in_hub(
    agent_id: str,
) -> Call[LiftedBlock]:
    """Lift a seat's block from the hub."""
    return Call(
        "unblock_in_hub",
        "DELETE",
        "/hub/blocks/{agent_id}",
        returns=LiftedBlock,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )


def list_blocks(*, scope: str | None = None) -> Call[list[Block]]:
    """List the kicks and bans in force."""
    return Call(
        "list_blocks",
        "GET",
        "/blocks",
        returns=list[Block],
        retry="safe",
        query={"scope": scope},
    )
