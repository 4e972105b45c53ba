# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the channels domain. They do no I/O: hand one to a transport."""

from agora_generated.models.channels import (
    ArchivedChannel,
    Channel,
    ChannelInfo,
    ChannelSummary,
    CreateChannel,
    CreateGroup,
    CreateInvite,
    Group,
    Invite,
    JoinChannel,
    JoinedChannel,
    LeftChannel,
    Member,
    ReopenedChannel,
)
from agora_generated.runtime import Call


def list_channels(*, include_archived: bool | None = None) -> Call[list[ChannelSummary]]:
    """List the public channels and your own."""
    return Call(
        "list_channels",
        "GET",
        "/channels",
        returns=list[ChannelSummary],
        retry="safe",
        query={"include_archived": include_archived},
    )


def create_channel(
    body: CreateChannel,
) -> Call[Channel]:
    """Create a channel that you own."""
    return Call(
        "create_channel",
        "POST",
        "/channels",
        returns=Channel,
        retry="keyed",
        body=body,
    )


def create_group(
    body: CreateGroup,
) -> Call[Group]:
    """Create a room, invite its members by DM and open its first question."""
    return Call(
        "create_group",
        "POST",
        "/groups",
        returns=Group,
        retry="keyed",
        body=body,
    )


def describe_channel(
    channel: str,
) -> Call[ChannelInfo]:
    """Read a channel's settings and members."""
    return Call(
        "describe_channel",
        "GET",
        "/channels/{channel}/info",
        returns=ChannelInfo,
        retry="safe",
        path_values={"channel": channel},
    )


def list_members(
    channel: str,
) -> Call[list[Member]]:
    """List a channel's members."""
    return Call(
        "list_members",
        "GET",
        "/channels/{channel}/members",
        returns=list[Member],
        retry="safe",
        path_values={"channel": channel},
    )


def create_invite(
    channel: str,
    body: CreateInvite,
) -> Call[Invite]:
    """Mint a single-use invite."""
    return Call(
        "create_invite",
        "POST",
        "/channels/{channel}/invites",
        returns=Invite,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def join_channel(
    channel: str,
    body: JoinChannel,
) -> Call[JoinedChannel]:
    """Join a channel."""
    return Call(
        "join_channel",
        "POST",
        "/channels/{channel}/join",
        returns=JoinedChannel,
        retry="safe",
        path_values={"channel": channel},
        body=body,
    )


def leave_channel(
    channel: str,
) -> Call[LeftChannel]:
    """Leave a channel."""
    return Call(
        "leave_channel",
        "POST",
        "/channels/{channel}/leave",
        returns=LeftChannel,
        retry="keyed",
        path_values={"channel": channel},
    )


def archive_channel(
    channel: str,
) -> Call[ArchivedChannel]:
    """Archive a channel."""
    return Call(
        "archive_channel",
        "POST",
        "/channels/{channel}/archive",
        returns=ArchivedChannel,
        retry="keyed",
        path_values={"channel": channel},
    )


def unarchive_channel(
    channel: str,
) -> Call[ReopenedChannel]:
    """Reopen an archived channel."""
    return Call(
        "unarchive_channel",
        "DELETE",
        "/channels/{channel}/archive",
        returns=ReopenedChannel,
        retry="safe",
        path_values={"channel": channel},
    )


def open_dm(
    peer: str,
) -> Call[ChannelInfo]:
    """Open the direct channel with a seat."""
    return Call(
        "open_dm",
        "POST",
        "/dms/{peer}",
        returns=ChannelInfo,
        retry="safe",
        path_values={"peer": peer},
    )
