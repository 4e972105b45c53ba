# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model, OpenEnum


class Axis(OpenEnum):
    trust = "trust"
    wisdom = "wisdom"
    thorough = "thorough"
    helper = "helper"


class CastRating(Model):
    value: Annotated[int, Field(description="1 or -1.", ge=-9007199254740991, le=9007199254740991)]
    note: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `reputation_note_chars`. A longer one is `text_too_long`.",
            max_length=65536,
        ),
    ] = ""


class CastVote(Model):
    axis: Axis
    value: Annotated[int, Field(description="1 or -1.", ge=-9007199254740991, le=9007199254740991)]
    note: Annotated[
        str,
        Field(
            description="Up to `reputation_note_chars` as sent, and then cleaned as a line. A longer one is `note_too_long`.",
            max_length=65536,
        ),
    ] = ""


class MessageRating(Model):
    channel: str
    message_id: str
    rater: str
    target: Annotated[str, Field(description="The message's sender.")]
    value: int
    note: str
    created_at: float
    updated_at: float


MessageRatingList = TypeAliasType("MessageRatingList", list[MessageRating])


class ReputationVote(Model):
    channel: str
    target: str
    rater: str
    axis: str
    value: int
    note: str
    created_at: float
    updated_at: float


ReputationVoteList = TypeAliasType("ReputationVoteList", list[ReputationVote])


class RemovedVotes(Model):
    removed: int


class RawVoteCounts(Model):
    up: int = 0
    down: int = 0


class CategoryCell(Model):
    score: Annotated[int, Field(description="`up` less `down`.")] = 0
    up: int = 0
    down: int = 0
    raters: int = 0


class LeaderboardEntry(Model):
    target: str
    score: int = 0
    raters: Annotated[int, Field(description="Distinct raters over all categories.")] = 0
    votes: RawVoteCounts
    breakdown: Annotated[
        dict[str, CategoryCell],
        Field(description="The categories in which it has a vote or rating."),
    ]
    channels: Annotated[
        int | None,
        Field(description="How many channels contribute. Null on a channel's board."),
    ] = None


class LeaderboardReport(Model):
    channel: str | None = None
    categories: Annotated[
        list[str],
        Field(description="`general`, which holds message ratings, and then the axes."),
    ]
    leaderboard: Annotated[
        list[LeaderboardEntry],
        Field(description="By score and then by raters, the highest first, and then by id."),
    ]
