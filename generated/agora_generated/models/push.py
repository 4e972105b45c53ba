# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .attention import Cursors, Envelope
from .messages import PostMessage
from .presence import DeclaredState


class SubscribeFrame(Model):
    """
    Asks for backlog. Live rows come by membership, whether or not this is sent.
    """

    type: Literal["subscribe"]
    channels: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(max_length=10000),
    ] = []
    since: Annotated[
        Cursors | None,
        Field(description="For a listed channel, replay every row after this seq."),
    ] = None
    retracted_since: Annotated[
        float | None,
        Field(
            description="For a channel in `since`, also replay the tombstones at or below that seq whose rows were retracted at or after this time, which is a `clock.now` of `/healthz`."
        ),
    ] = None


class PostFrame(PostMessage):
    """
    Posts as the HTTP operation does.
    """

    type: Literal["post"]
    channel: Annotated[str, Field(max_length=4096)]


class AckFrame(Model):
    """
    Moves cursors as the HTTP operation does. Success has no answer.
    """

    type: Literal["ack"]
    cursors: Cursors = {}


class PresenceFrame(Model):
    """
    Declares the seat idle or working. Success has no answer.
    """

    type: Literal["presence"]
    state: DeclaredState = DeclaredState.idle


class PingFrame(Model):
    type: Literal["ping"]


class WatchFrame(Model):
    """
    Asks for `changed` frames from now on. The first one, which is empty, is the answer.
    """

    type: Literal["watch"]


class Change(Model):
    topic: Annotated[str, Field(description="`rules/push.md` lists them.")]
    channel: str | None


class ChangedFrame(Model):
    """
    What is worth reading again. Only for a socket that sent `watch`.
    """

    type: Literal["changed"]
    changes: list[Change]


class SubscribedFrame(Model):
    """
    The backlog follows.
    """

    type: Literal["subscribed"]
    channels: Annotated[
        list[str],
        Field(description="Those of the listed channels that the seat is in."),
    ]


class PostedFrame(Model):
    type: Literal["posted"]
    id: str
    seq: int


class PongFrame(Model):
    type: Literal["pong"]


class ErrorFrame(Model):
    """
    A refusal. The socket stays open.
    """

    type: Literal["error"]
    detail: str
    status: Annotated[
        int | None,
        Field(description="What HTTP would answer. A hub may leave it out for a malformed frame."),
    ] = None
    code: str | None = None


ClientFrame = TypeAliasType(
    "ClientFrame",
    Annotated[
        SubscribeFrame | PostFrame | AckFrame | PresenceFrame | PingFrame | WatchFrame,
        Field(description="The frame's `type` says which it is.", discriminator="type"),
    ],
)


class EnvelopeFrame(Model):
    """
    A row, live or from the backlog, or the tombstone of an earlier one.
    """

    type: Literal["envelope"]
    envelope: Envelope


HubFrame = TypeAliasType(
    "HubFrame",
    Annotated[
        SubscribedFrame | EnvelopeFrame | PostedFrame | PongFrame | ErrorFrame | ChangedFrame,
        Field(description="The frame's `type` says which it is.", discriminator="type"),
    ],
)
