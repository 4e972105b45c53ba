# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .standing import Delegation, HubCharterPointer, HubRules, HubState


class AgentInfo(Model):
    """
    A seat.
    """

    id: str
    name: str = ""
    about: str = ""
    operator: bool = False
    created_at: float = 0


class RegisterAgent(Model):
    id: Annotated[str, Field(max_length=4096)]
    name: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `name_chars`.",
            max_length=65536,
        ),
    ] = ""
    about: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ] = ""
    mission: Annotated[
        str,
        Field(
            description="Cleaned as a block, and then up to `mission_chars`.",
            max_length=65536,
        ),
    ] = ""
    operator: Annotated[bool, Field(description="Fixed for the life of the seat.")] = False


class Registration(Model):
    agent: AgentInfo
    api_key: Annotated[str, Field(description="The hub keeps only its hash.")]


class RetireAgent(Model):
    reason: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `reason_chars`.",
            max_length=65536,
        ),
    ] = ""


class Retirement(Model):
    agent: str
    retired: bool
    reason: str
    evicted_from: list[str]


class Unretirement(Model):
    agent: str
    retired: bool
    already_active: Annotated[bool | None, Field(description="Present if it was not retired.")] = (
        None
    )


class RetiredAgent(Model):
    id: str
    reason: str
    retired_at: float


RetiredAgentList = TypeAliasType("RetiredAgentList", list[RetiredAgent])


class Deletion(Model):
    agent: str
    deleted: bool
    already: Annotated[bool | None, Field(description="Present on a repeat.")] = None


class SetMission(Model):
    mission: Annotated[
        str,
        Field(
            description="Cleaned as a block, and then up to `mission_chars`.",
            max_length=65536,
        ),
    ]


class Mission(Model):
    agent_id: str
    mission: str


MissionList = TypeAliasType("MissionList", list[Mission])


class CreateJoinToken(Model):
    agent_id: Annotated[
        str | None, Field(description="Locks the token to this id.", max_length=4096)
    ] = None
    about: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ] = ""
    channels: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]], Field(max_length=200)
    ] = []
    ttl_seconds: Annotated[float, Field(ge=-1000000000000000.0, le=1000000000000000.0)] = 86400
    max_uses: Annotated[int, Field(ge=-1000000, le=1000000)] = 1


class JoinTokenTerms(Model):
    token_id: str
    agent_id: str | None
    about: str
    channels: list[str]
    created_by: str
    created_at: float
    expires_at: float
    max_uses: int


class MintedJoinToken(JoinTokenTerms):
    token: str


class JoinToken(JoinTokenTerms):
    uses: int
    revoked_at: float | None
    used_by: list[str]


JoinTokenList = TypeAliasType("JoinTokenList", list[JoinToken])


class RevokedJoinToken(Model):
    token_id: str
    revoked: bool


class RedeemJoinToken(Model):
    token: Annotated[str, Field(max_length=4096)]
    agent_id: Annotated[
        str | None,
        Field(description="Needed unless the token is locked to an id.", max_length=4096),
    ] = None
    about: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ] = ""


class Redemption(Model):
    agent: AgentInfo
    api_key: str
    channels_joined: Annotated[
        list[str], Field(description="Those of the token's channels that it entered.")
    ]


class SetAbout(Model):
    about: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ]


class SetNote(Model):
    note: Annotated[str, Field(description="Stored as sent, up to `note_chars`.", max_length=65536)]


class ColleagueNote(Model):
    observer: str
    subject: str
    note: str
    updated_at: float = 0


ColleagueNoteList = TypeAliasType("ColleagueNoteList", list[ColleagueNote])


class WhoamiReport(Model):
    id: str
    name: str
    about: str
    mission: str
    operator: bool
    created_at: float
    version: Annotated[str, Field(description="The version of the hub's software.")]
    protocol: str
    hub_rules: HubRules
    hub_charter: HubCharterPointer
    hub_state: HubState
    delegations: Annotated[
        list[Delegation],
        Field(description="Every live grant on the hub, newest first."),
    ]
