# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model, OpenEnum


class DeclaredState(OpenEnum):
    idle = "idle"
    working = "working"


class SetPresence(Model):
    state: DeclaredState


class Presence(Model):
    agent_id: str
    state: Annotated[
        str,
        Field(
            description="`idle` or `working` while it holds a socket; else `active` for 600 s after a request or 2700 s after a reception mark; else `offline`."
        ),
    ] = "offline"
    updated_at: Annotated[float, Field(description="When that became so, or 0.")] = 0


PresenceList = TypeAliasType("PresenceList", list[Presence])
