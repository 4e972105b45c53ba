# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .standing import Delegation


class SetDelegation(Model):
    agent_id: Annotated[str, Field(max_length=4096)]
    powers: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(
            description="One or more of `moderation`, `operational`, `proxy`, `reporting` and `ruling`.",
            max_length=100,
        ),
    ]
    ttl_seconds: Annotated[
        float | None,
        Field(
            description="Seven days by default, or one day with `proxy`.",
            ge=-1000000000000000.0,
            le=1000000000000000.0,
        ),
    ] = None
    note: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `delegation_note_chars`.",
            max_length=65536,
        ),
    ] = ""
    scope: Annotated[
        str,
        Field(
            description="A channel; or `*` or empty for the whole hub. `proxy` needs one that is not empty.",
            max_length=4096,
        ),
    ] = ""
    mission: Annotated[
        str | None,
        Field(
            description="Sets the seat's mission too. A delegate must have one. Cleaned as a block, and then up to `mission_chars`."
        ),
    ] = None


class RevokedDelegation(Model):
    agent_id: str
    revoked: Annotated[bool, Field(description="False if it held none.")]


DelegationList = TypeAliasType("DelegationList", list[Delegation])
