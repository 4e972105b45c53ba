# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the reputation domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import (
    DescribeChannelParams,
    ListSeatsParams,
    MessageRatingsParams,
    RateAgentParams,
    ReadMessageParams,
    ReputationVotesParams,
    UnrateAgentParams,
)
from agora_generated.models.reputation import (
    Axis,
    CastRating,
    CastVote,
    LeaderboardReport,
    MessageRating,
    RemovedVotes,
    ReputationVote,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ReputationApi(Protocol[PageT, SeatT, TxT]):
    def rate_message(
        self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str, body: CastRating
    ) -> MessageRating:
        """Rate a message up or down."""

    def unrate_message(
        self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str
    ) -> RemovedVotes:
        """Withdraw a rating."""

    def message_ratings(
        self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str, page: PageT
    ) -> list[MessageRating]:
        """List a message's ratings."""

    def rate_agent(
        self, tx: TxT, seat: SeatT, /, *, channel: str, target: str, body: CastVote
    ) -> ReputationVote:
        """Vote on a colleague."""

    def unrate_agent(
        self, tx: TxT, seat: SeatT, /, *, channel: str, target: str, axis: Axis | None
    ) -> RemovedVotes:
        """Withdraw votes on a colleague."""

    def reputation_votes(
        self, tx: TxT, seat: SeatT, /, *, channel: str, target: str, page: PageT
    ) -> list[ReputationVote]:
        """List this channel's votes on a seat."""

    def channel_leaderboard(
        self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT
    ) -> LeaderboardReport:
        """Read a channel's leaderboard."""

    def hub_leaderboard(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> LeaderboardReport:
        """Read the hub's leaderboard."""


ROUTES = (
    Route(
        "reputation",
        "rate_message",
        "PUT",
        "/channels/{channel}/messages/{message_id}/rating",
        access="seat",
        returns=MessageRating,
        retry="safe",
        writes=True,
        parameters=ReadMessageParams,
        body=CastRating,
        body_required=True,
    ),
    Route(
        "reputation",
        "unrate_message",
        "DELETE",
        "/channels/{channel}/messages/{message_id}/rating",
        access="seat",
        returns=RemovedVotes,
        retry="safe",
        writes=True,
        parameters=ReadMessageParams,
    ),
    Route(
        "reputation",
        "message_ratings",
        "GET",
        "/channels/{channel}/messages/{message_id}/ratings",
        access="seat",
        returns=list[MessageRating],
        retry="safe",
        writes=False,
        paged=True,
        parameters=MessageRatingsParams,
        query=("limit", "after"),
    ),
    Route(
        "reputation",
        "rate_agent",
        "PUT",
        "/channels/{channel}/reputation/{target}",
        access="seat",
        returns=ReputationVote,
        retry="safe",
        writes=True,
        parameters=RateAgentParams,
        body=CastVote,
        body_required=True,
        ruled=("axis",),
    ),
    Route(
        "reputation",
        "unrate_agent",
        "DELETE",
        "/channels/{channel}/reputation/{target}",
        access="seat",
        returns=RemovedVotes,
        retry="safe",
        writes=True,
        parameters=UnrateAgentParams,
        query=("axis",),
        ruled=("axis",),
    ),
    Route(
        "reputation",
        "reputation_votes",
        "GET",
        "/channels/{channel}/reputation/{target}/votes",
        access="seat",
        returns=list[ReputationVote],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ReputationVotesParams,
        query=("limit", "after"),
    ),
    Route(
        "reputation",
        "channel_leaderboard",
        "GET",
        "/channels/{channel}/reputation",
        access="seat",
        returns=LeaderboardReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "reputation",
        "hub_leaderboard",
        "GET",
        "/reputation",
        access="seat",
        returns=LeaderboardReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
)
