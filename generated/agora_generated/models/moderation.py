# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class SetPause(Model):
    reason: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `reason_chars`.",
            max_length=65536,
        ),
    ] = ""
    now: Annotated[bool, Field(description="Also end every driven turn, and let none start.")] = (
        False
    )


class ImposeBlock(Model):
    agent: Annotated[str, Field(max_length=4096)]
    seconds: Annotated[
        float | None,
        Field(
            description="The length of a kick. Null or absent is a ban.",
            ge=-1000000000000000.0,
            le=1000000000000000.0,
        ),
    ] = None
    reason: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `reason_chars`.",
            max_length=65536,
        ),
    ] = ""


class Block(Model):
    scope: Annotated[str, Field(description="A channel, or `hub`.")]
    agent_id: str
    imposed_by: str
    imposed_at: float
    expires_at: Annotated[float | None, Field(description="Null for a ban.")]
    reason: str


BlockList = TypeAliasType("BlockList", list[Block])


class LiftedBlock(Model):
    agent_id: str
    scope: str
    lifted: Annotated[bool, Field(description="False if none was in force.")]
