# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .standing import PhaseRow


class Channel(Model):
    name: str
    private: bool = True
    created_by: str
    created_at: float = 0


class Member(Model):
    channel: str
    agent_id: str
    role: Annotated[str, Field(description="`owner` or `member`.")] = "member"
    about: str = ""
    mission: str = ""
    joined_at: float = 0


MemberList = TypeAliasType("MemberList", list[Member])


class ChannelCharterPointer(Model):
    path: str
    version: int
    updated_by: str
    updated_at: float


class JoinChannel(Model):
    invite_token: Annotated[
        str | None, Field(description="A public channel ignores it.", max_length=4096)
    ] = None


class LeftChannel(Model):
    channel: str
    left: bool


class Invite(Model):
    invite_token: str
    channel: str
    agent_id: str | None


class ArchivedChannel(Model):
    channel: str
    archived: bool
    evicted: list[str]
    already_archived: bool


class ReopenedChannel(Model):
    channel: str
    archived: bool
    owner: Annotated[
        str | None,
        Field(description="Present if it was archived; null if its creator is retired."),
    ] = None
    already_open: Annotated[bool | None, Field(description="Present if it was not archived.")] = (
        None
    )


class FailedInvite(Model):
    agent: str
    error: str


class Group(Model):
    channel: str
    created: Channel
    invited: list[str]
    failed: list[FailedInvite]
    opening_seq: int | None


class CreateChannel(Model):
    name: Annotated[str, Field(max_length=4096)]
    private: bool = True
    purpose: Annotated[
        str,
        Field(
            description="Stated in the first charter, and stored in `channel:meta`. Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ] = ""


class ChannelSummary(Model):
    name: str
    private: bool
    created_by: str
    member: Annotated[bool, Field(description="The caller is in it.")]
    member_count: int
    last_seq: Annotated[int, Field(description="0 while its log is empty.")]
    last_at: float | None
    archived: bool
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


ChannelListing = TypeAliasType("ChannelListing", list[ChannelSummary])


class ChannelInfo(Model):
    channel: Channel
    meta: Annotated[dict[str, Any] | None, Field(description="The `channel:meta` store row.")]
    members: list[Member]
    response_sla_minutes: Annotated[
        float, Field(description="After this long an open question escalates.")
    ]
    language: Annotated[str, Field(description="`plain`, `terse` or `structured`. Not enforced.")]
    state: Annotated[str, Field(description="`open`, `closed` or `archived`.")]
    is_dm: bool
    charter: ChannelCharterPointer | None
    phases: list[PhaseRow]


class JoinedChannel(ChannelInfo):
    joined: bool


class CreateInvite(Model):
    agent_id: Annotated[
        str | None,
        Field(description="Who may use it; anyone if null.", max_length=4096),
    ] = None
    ttl_seconds: Annotated[float, Field(ge=-1000000000000000.0, le=1000000000000000.0)] = 86400


class CreateGroup(Model):
    name: Annotated[str, Field(max_length=4096)]
    members: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]], Field(max_length=200)
    ] = []
    purpose: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `about_chars`.",
            max_length=65536,
        ),
    ] = ""
    opening_post: Annotated[str, Field(description="Up to `body_bytes`.")] = ""
    private: bool = True
