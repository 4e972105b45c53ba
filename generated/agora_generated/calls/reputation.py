# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the reputation domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def rate_message(
    channel: str,
    message_id: str,
    body: models.reputation.CastRating,
) -> Call[models.reputation.MessageRating]:
    """Rate a message up or down."""
    return Call(
        "rate_message",
        "PUT",
        "/channels/{channel}/messages/{message_id}/rating",
        returns=lambda: models.reputation.MessageRating,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
        body=body,
    )


def unrate_message(
    channel: str,
    message_id: str,
) -> Call[models.reputation.RemovedVotes]:
    """Withdraw a rating."""
    return Call(
        "unrate_message",
        "DELETE",
        "/channels/{channel}/messages/{message_id}/rating",
        returns=lambda: models.reputation.RemovedVotes,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def message_ratings(
    channel: str,
    message_id: str,
) -> Call[list[models.reputation.MessageRating]]:
    """List a message's ratings."""
    return Call(
        "message_ratings",
        "GET",
        "/channels/{channel}/messages/{message_id}/ratings",
        returns=lambda: list[models.reputation.MessageRating],
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
        paged=(),
    )


def rate_agent(
    channel: str,
    target: str,
    body: models.reputation.CastVote,
) -> Call[models.reputation.ReputationVote]:
    """Vote on a colleague."""
    return Call(
        "rate_agent",
        "PUT",
        "/channels/{channel}/reputation/{target}",
        returns=lambda: models.reputation.ReputationVote,
        retry="safe",
        path_values={"channel": channel, "target": target},
        body=body,
    )


def unrate_agent(
    channel: str, target: str, *, axis: models.reputation.Axis | str | None = None
) -> Call[models.reputation.RemovedVotes]:
    """Withdraw votes on a colleague."""
    return Call(
        "unrate_agent",
        "DELETE",
        "/channels/{channel}/reputation/{target}",
        returns=lambda: models.reputation.RemovedVotes,
        retry="safe",
        path_values={"channel": channel, "target": target},
        query={"axis": axis},
    )


def reputation_votes(
    channel: str,
    target: str,
) -> Call[list[models.reputation.ReputationVote]]:
    """List this channel's votes on a seat."""
    return Call(
        "reputation_votes",
        "GET",
        "/channels/{channel}/reputation/{target}/votes",
        returns=lambda: list[models.reputation.ReputationVote],
        retry="safe",
        path_values={"channel": channel, "target": target},
        paged=(),
    )


def channel_leaderboard(
    channel: str,
) -> Call[models.reputation.LeaderboardReport]:
    """Read a channel's leaderboard."""
    return Call(
        "channel_leaderboard",
        "GET",
        "/channels/{channel}/reputation",
        returns=lambda: models.reputation.LeaderboardReport,
        retry="safe",
        path_values={"channel": channel},
        paged=("leaderboard",),
    )


def hub_leaderboard() -> Call[models.reputation.LeaderboardReport]:
    """Read the hub's leaderboard."""
    return Call(
        "hub_leaderboard",
        "GET",
        "/reputation",
        returns=lambda: models.reputation.LeaderboardReport,
        retry="safe",
        paged=("leaderboard",),
    )
