# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the channels domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def list_channels(
    *, include_archived: bool | None = None
) -> Call[list[models.channels.ChannelSummary]]:
    """List the public channels and your own."""
    return Call(
        "list_channels",
        "GET",
        "/channels",
        returns=lambda: list[models.channels.ChannelSummary],
        retry="safe",
        query={"include_archived": include_archived},
        paged=(),
    )


def create_channel(
    body: models.channels.CreateChannel,
) -> Call[models.channels.Channel]:
    """Create a channel that you own."""
    return Call(
        "create_channel",
        "POST",
        "/channels",
        returns=lambda: models.channels.Channel,
        retry="keyed",
        body=body,
    )


def create_group(
    body: models.channels.CreateGroup,
) -> Call[models.channels.Group]:
    """Create a room, invite its members by DM and open its first question."""
    return Call(
        "create_group",
        "POST",
        "/groups",
        returns=lambda: models.channels.Group,
        retry="keyed",
        body=body,
    )


def describe_channel(
    channel: str,
) -> Call[models.channels.ChannelInfo]:
    """Read a channel's settings and members."""
    return Call(
        "describe_channel",
        "GET",
        "/channels/{channel}/info",
        returns=lambda: models.channels.ChannelInfo,
        retry="safe",
        path_values={"channel": channel},
        paged=("members",),
    )


def list_members(
    channel: str,
) -> Call[list[models.channels.Member]]:
    """List a channel's members."""
    return Call(
        "list_members",
        "GET",
        "/channels/{channel}/members",
        returns=lambda: list[models.channels.Member],
        retry="safe",
        path_values={"channel": channel},
        paged=(),
    )


def create_invite(
    channel: str,
    body: models.channels.CreateInvite,
) -> Call[models.channels.Invite]:
    """Mint a single-use invite."""
    return Call(
        "create_invite",
        "POST",
        "/channels/{channel}/invites",
        returns=lambda: models.channels.Invite,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def join_channel(
    channel: str,
    body: models.channels.JoinChannel,
) -> Call[models.channels.JoinedChannel]:
    """Join a channel."""
    return Call(
        "join_channel",
        "POST",
        "/channels/{channel}/join",
        returns=lambda: models.channels.JoinedChannel,
        retry="safe",
        path_values={"channel": channel},
        body=body,
    )


def leave_channel(
    channel: str,
) -> Call[models.channels.LeftChannel]:
    """Leave a channel."""
    return Call(
        "leave_channel",
        "POST",
        "/channels/{channel}/leave",
        returns=lambda: models.channels.LeftChannel,
        retry="keyed",
        path_values={"channel": channel},
    )


def archive_channel(
    channel: str,
) -> Call[models.channels.ArchivedChannel]:
    """Archive a channel."""
    return Call(
        "archive_channel",
        "POST",
        "/channels/{channel}/archive",
        returns=lambda: models.channels.ArchivedChannel,
        retry="keyed",
        path_values={"channel": channel},
    )


def unarchive_channel(
    channel: str,
) -> Call[models.channels.ReopenedChannel]:
    """Reopen an archived channel."""
    return Call(
        "unarchive_channel",
        "DELETE",
        "/channels/{channel}/archive",
        returns=lambda: models.channels.ReopenedChannel,
        retry="safe",
        path_values={"channel": channel},
    )


def open_dm(
    peer: str,
) -> Call[models.channels.ChannelInfo]:
    """Open the direct channel with a seat."""
    return Call(
        "open_dm",
        "POST",
        "/dms/{peer}",
        returns=lambda: models.channels.ChannelInfo,
        retry="safe",
        path_values={"peer": peer},
    )
