# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the channels domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated import limits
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
from agora_generated.models.parameters import (
    CreateInviteParams,
    DescribeChannelParams,
    ListChannelsParams,
    OpenDmParams,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ChannelsApi(Protocol[PageT, SeatT, TxT]):
    def list_channels(
        self, tx: TxT, seat: SeatT, /, *, include_archived: bool, page: PageT
    ) -> list[ChannelSummary]:
        """List the public channels and your own."""

    def create_channel(self, tx: TxT, seat: SeatT, /, *, body: CreateChannel) -> Channel:
        """Create a channel that you own."""

    def create_group(self, tx: TxT, seat: SeatT, /, *, body: CreateGroup) -> Group:
        """Create a room, invite its members by DM and open its first question."""

    def describe_channel(
        self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT
    ) -> ChannelInfo:
        """Read a channel's settings and members."""

    def list_members(self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT) -> list[Member]:
        """List a channel's members."""

    def create_invite(self, tx: TxT, seat: SeatT, /, *, channel: str, body: CreateInvite) -> Invite:
        """Mint a single-use invite."""

    def join_channel(
        self, tx: TxT, seat: SeatT, /, *, channel: str, body: JoinChannel
    ) -> JoinedChannel:
        """Join a channel."""

    def leave_channel(self, tx: TxT, seat: SeatT, /, *, channel: str) -> LeftChannel:
        """Leave a channel."""

    def archive_channel(self, tx: TxT, seat: SeatT, /, *, channel: str) -> ArchivedChannel:
        """Archive a channel."""

    def unarchive_channel(self, tx: TxT, seat: SeatT, /, *, channel: str) -> ReopenedChannel:
        """Reopen an archived channel."""

    def open_dm(self, tx: TxT, seat: SeatT, /, *, peer: str) -> ChannelInfo:
        """Open the direct channel with a seat."""


ROUTES = (
    Route(
        "channels",
        "list_channels",
        "GET",
        "/channels",
        access="seat",
        returns=list[ChannelSummary],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListChannelsParams,
        query=("include_archived", "limit", "after"),
    ),
    Route(
        "channels",
        "create_channel",
        "POST",
        "/channels",
        access="seat",
        returns=Channel,
        retry="keyed",
        writes=True,
        body=CreateChannel,
        body_required=True,
    ),
    Route(
        "channels",
        "create_group",
        "POST",
        "/groups",
        access="seat",
        returns=Group,
        retry="keyed",
        writes=True,
        body=CreateGroup,
        body_required=True,
        carries=(("opening_post", limits.BODY_BYTES),),
    ),
    Route(
        "channels",
        "describe_channel",
        "GET",
        "/channels/{channel}/info",
        access="seat",
        returns=ChannelInfo,
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "channels",
        "list_members",
        "GET",
        "/channels/{channel}/members",
        access="seat",
        returns=list[Member],
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "channels",
        "create_invite",
        "POST",
        "/channels/{channel}/invites",
        access="seat",
        returns=Invite,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=CreateInvite,
        body_required=True,
    ),
    Route(
        "channels",
        "join_channel",
        "POST",
        "/channels/{channel}/join",
        access="seat",
        returns=JoinedChannel,
        retry="safe",
        writes=True,
        parameters=CreateInviteParams,
        body=JoinChannel,
        body_required=True,
        unguarded=("invite_token",),
    ),
    Route(
        "channels",
        "leave_channel",
        "POST",
        "/channels/{channel}/leave",
        access="seat",
        returns=LeftChannel,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
    ),
    Route(
        "channels",
        "archive_channel",
        "POST",
        "/channels/{channel}/archive",
        access="seat",
        returns=ArchivedChannel,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
    ),
    Route(
        "channels",
        "unarchive_channel",
        "DELETE",
        "/channels/{channel}/archive",
        access="seat",
        returns=ReopenedChannel,
        retry="safe",
        writes=True,
        parameters=CreateInviteParams,
    ),
    Route(
        "channels",
        "open_dm",
        "POST",
        "/dms/{peer}",
        access="seat",
        returns=ChannelInfo,
        retry="safe",
        writes=True,
        parameters=OpenDmParams,
    ),
)
