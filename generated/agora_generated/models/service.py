# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agora_generated.bases import Model


class Ready(Model):
    ready: bool


class Service(Model):
    service: str
    version: Annotated[str, Field(description="The version of the hub's software.")]
    protocol: str


class ClockStretch(Model):
    """
    What the hub's clock showed between two of its steps.
    """

    start: float
    end: float
    moved: Annotated[
        float,
        Field(description="The seconds by which the clock has stepped since, in all."),
    ]


class HubClock(Model):
    """
    To read a recorded time by the clock as it is now, take it as it is if it lies from `last_step` to two seconds past `now`. Otherwise add the `moved` of the last stretch that holds it, if any.
    """

    now: float
    last_step: Annotated[
        float,
        Field(description="What the clock showed just after its last step, or 0."),
    ]
    stretches: Annotated[list[ClockStretch], Field(description="Oldest first.")]


class Health(Model):
    ok: bool
    db: Annotated[
        str,
        Field(
            description="`ok`; `contended` when the database is away or did not answer in two seconds; `damaged` while `damage` is set."
        ),
    ]
    damage: Annotated[
        str | None,
        Field(description="What is damaged, and how to mend it. Null while no damage is known."),
    ] = None
    version: str
    protocol: str
    paused: bool
    extensions: Annotated[
        list[str] | None,
        Field(description="The extensions that this hub has, of those in `x-agora-extensions`."),
    ] = None
    epoch: Annotated[
        str | None,
        Field(
            description="Names this history of the hub, and changes when a backup is restored. Seqs that a client remembers from another epoch mean nothing. Every answer and the WebSocket handshake carry it as the `X-Agora-Epoch` header too."
        ),
    ] = None
    clock: Annotated[
        HubClock | None,
        Field(
            description="The hub's time, by which it judges deadlines. A hub that gives it also takes `retracted_since` in a `subscribe` frame."
        ),
    ] = None
