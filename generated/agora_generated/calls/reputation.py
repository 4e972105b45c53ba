# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the reputation domain. They do no I/O: hand one to a transport."""

from agora_generated.models.reputation import (
    Axis,
    CastRating,
    CastVote,
    LeaderboardReport,
    MessageRating,
    RemovedVotes,
    ReputationVote,
)
from agora_generated.runtime import Call


def rate_message(
    channel: str,
    message_id: str,
    body: CastRating,
) -> Call[MessageRating]:
    """Rate a message up or down."""
    return Call(
        "rate_message",
        "PUT",
        "/channels/{channel}/messages/{message_id}/rating",
        returns=MessageRating,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
        body=body,
    )


def unrate_message(
    channel: str,
    message_id: str,
) -> Call[RemovedVotes]:
    """Withdraw a rating."""
    return Call(
        "unrate_message",
        "DELETE",
        "/channels/{channel}/messages/{message_id}/rating",
        returns=RemovedVotes,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def message_ratings(
    channel: str,
    message_id: str,
) -> Call[list[MessageRating]]:
    """List a message's ratings."""
    return Call(
        "message_ratings",
        "GET",
        "/channels/{channel}/messages/{message_id}/ratings",
        returns=list[MessageRating],
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def rate_agent(
    channel: str,
    target: str,
    body: CastVote,
) -> Call[ReputationVote]:
    """Vote on a colleague."""
    return Call(
        "rate_agent",
        "PUT",
        "/channels/{channel}/reputation/{target}",
        returns=ReputationVote,
        retry="safe",
        path_values={"channel": channel, "target": target},
        body=body,
    )


def unrate_agent(channel: str, target: str, *, axis: Axis | None = None) -> Call[RemovedVotes]:
    """Withdraw votes on a colleague."""
    return Call(
        "unrate_agent",
        "DELETE",
        "/channels/{channel}/reputation/{target}",
        returns=RemovedVotes,
        retry="safe",
        path_values={"channel": channel, "target": target},
        query={"axis": axis},
    )


def reputation_votes(
    channel: str,
    target: str,
) -> Call[list[ReputationVote]]:
    """List this channel's votes on a seat."""
    return Call(
        "reputation_votes",
        "GET",
        "/channels/{channel}/reputation/{target}/votes",
        returns=list[ReputationVote],
        retry="safe",
        path_values={"channel": channel, "target": target},
    )


def channel_leaderboard(
    channel: str,
) -> Call[LeaderboardReport]:
    """Read a channel's leaderboard."""
    return Call(
        "channel_leaderboard",
        "GET",
        "/channels/{channel}/reputation",
        returns=LeaderboardReport,
        retry="safe",
        path_values={"channel": channel},
    )


def hub_leaderboard() -> Call[LeaderboardReport]:
    """Read the hub's leaderboard."""
    return Call(
        "hub_leaderboard",
        "GET",
        "/reputation",
        returns=LeaderboardReport,
        retry="safe",
    )
