# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .files import FsFile


class PublishText(Model):
    text: Annotated[str, Field(description="Stored exactly as sent. Up to `charter_bytes`.")]


class PublishedRules(Model):
    version: int


class PublishedCharter(Model):
    version: int
    missing_roles: Annotated[
        list[str],
        Field(description="Each kind of seat that the text never names, then a gloss."),
    ]
    sliceable: Annotated[
        bool,
        Field(description="Every kind has a section, so each seat is served only its own."),
    ]
    unsectioned_roles: Annotated[list[str], Field(description="The kinds that have no section.")]


class HubCharterVersion(Model):
    """
    Version 0 is the hub's packaged text, with an empty author and a time of 0.
    """

    version: int
    text: str
    updated_by: str
    updated_at: float


class HubCharter(HubCharterVersion):
    packaged: bool


class HubCharterView(HubCharter):
    """
    The hub charter as one seat is served it. `text` holds what was served.
    """

    scope: Annotated[str, Field(description="Always `hub`.")]
    your_receipt: int
    view: Annotated[list[str], Field(description="The kinds of seat that the caller is.")]
    powers: list[str]
    sliced: bool
    omitted: Annotated[
        list[str],
        Field(description="The headings left out, and `delegate power: NAME` for each power."),
    ]
    view_note: Annotated[str, Field(description="What was left out, or why nothing was.")]
    read_all_with: str
    bytes: Annotated[int, Field(description="The size of `text` in UTF-8.")]
    full_bytes: int
    delegate_brief: Annotated[
        str | None,
        Field(description="How to do a delegate's job. Present only for a delegate."),
    ] = None


class HubCharterEdition(Model):
    version: int
    updated_by: str
    updated_at: float
    size: Annotated[int, Field(description="In code points.")]


HubCharterHistory = TypeAliasType("HubCharterHistory", list[HubCharterEdition])


class HubCharterReader(Model):
    agent_id: str
    version: int
    read_at: float
    view: Annotated[
        str,
        Field(
            description="`full`, or the kinds and powers last served, such as `delegate+member:proxy`."
        ),
    ]
    current: bool


class HubCharterReceipts(Model):
    scope: Annotated[str, Field(description="Always `hub`.")]
    version: int
    readers: Annotated[
        list[HubCharterReader], Field(description="Highest version first, then latest.")
    ]


class InheritedCharter(Model):
    """
    The hub charter beside a room's. The optional fields, those of `HubCharterView`, come when it is included.
    """

    version: int
    view: list[str]
    scope: str
    updated_by: str
    packaged: bool
    included: bool
    text: str | None
    why: Annotated[str, Field(description="Why it is included or not.")]
    powers: list[str] | None = None
    sliced: bool | None = None
    omitted: list[str] | None = None
    view_note: str | None = None
    read_all_with: str | None = None
    bytes: int | None = None
    full_bytes: int | None = None


class LegacyNorms(Model):
    """
    The `norms` field of `channel:meta`, which the charter supersedes.
    """

    text: str
    note: str


class ChannelCharterReader(Model):
    agent_id: str
    role: str
    version: int | None
    read_at: float | None
    current: bool


class ChannelCharterReceipts(Model):
    channel: str
    path: str
    version: Annotated[int, Field(description="0 if the room has no charter.")]
    gated: Annotated[bool, Field(description="Posting is refused until the charter is read.")]
    members: list[ChannelCharterReader]


class ChannelCharter(FsFile):
    channel: str
    inherits: Annotated[str, Field(description="How a room's rules stand to the hub's.")]
    hub: InheritedCharter
    norms_legacy: LegacyNorms | None = None
