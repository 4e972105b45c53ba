# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .messages import MessageRow
from .views import DeskRow


class SeatSummary(Model):
    id: str
    name: str
    about: str
    mission: str
    operator: bool
    presence: Annotated[
        str,
        Field(
            description="The `state` of its presence; but `working` for 30 s after it declared that, even with no socket. A driver declares it throughout a turn."
        ),
    ]
    last_contact: Annotated[
        float | None, Field(description="Null if there was none since the hub started.")
    ]


SeatSummaryList = TypeAliasType("SeatSummaryList", list[SeatSummary])


class UnreadCount(Model):
    channel: str
    cursor: int
    head: int
    unread: Annotated[int, Field(description="Up to `unread_count`.")]
    more: Annotated[bool, Field(description="There are more than that.")]


UnreadCountList = TypeAliasType("UnreadCountList", list[UnreadCount])


DeskRowList = TypeAliasType("DeskRowList", list[DeskRow])


class ThreadRow(MessageRow):
    parent_seq: int | None
    parent_sender: str | None
    replies: Annotated[int, Field(description="Direct ones, tombstones included.")]
    is_open: Annotated[bool, Field(description="It is a question that is not closed.")]
    owed_by: Annotated[
        list[str],
        Field(
            description="Of the caller and the members that it names, those that would find it in `GET /owed/messages`."
        ),
    ]
    settled_by: Annotated[
        dict[str, list[str]],
        Field(description="For each of its asks, the seats that answered or declined it."),
    ]


class ThreadPage(Model):
    rows: Annotated[list[ThreadRow], Field(description="Oldest first.")]
    earlier: Annotated[
        int | None,
        Field(description="The `before` of the page with earlier rows. Null if there are none."),
    ]


class OwedMessages(Model):
    rows: list[ThreadRow]
    total: Annotated[int, Field(description="Up to `offset` plus `owed_count`.")]
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None
