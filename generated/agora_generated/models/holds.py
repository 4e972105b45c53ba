# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class StopSeat(Model):
    reason: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `reason_chars`.",
            max_length=65536,
        ),
    ] = ""


class Hold(Model):
    kind: Annotated[str, Field(description="`stopped`, `paused`, `over-budget` or `looping`.")]
    since: float
    detail: Annotated[str, Field(description="The cause and the remedy, for a person.")]


class SeatHolds(Model):
    seat: str
    state: Annotated[str, Field(description="The kind of the first hold, or `free`.")]
    holds: Annotated[list[Hold], Field(description="In the order in which `kind` lists them.")]


SeatHoldsList = TypeAliasType("SeatHoldsList", list[SeatHolds])
