# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model

from .messages import Kind, Status, Urgency
from .standing import CharterDebt, PhaseRow


class MessageAttachment(Model):
    id: str
    filename: str
    content_type: str
    size: int


class ChannelPlace(Model):
    channel: str
    cursor: Annotated[int, Field(description="The seat has acked up to this seq.")]
    head: Annotated[int, Field(description="The channel's last seq.")]
    safe_cursor: Annotated[
        int,
        Field(description="An ack up to this seq passes no unread row that the page leaves out."),
    ]
    left_out: Annotated[
        int,
        Field(
            description="Unread rows that the page leaves out. Above `gap_count`, or where a page stops counting, the seat's own may be counted too."
        ),
    ]


CursorsAdditionalProperty = TypeAliasType(
    "CursorsAdditionalProperty",
    Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)],
)


Cursors = TypeAliasType(
    "Cursors", Annotated[dict[str, CursorsAdditionalProperty], Field(max_length=10000)]
)
"""
A seq for each channel.
"""


class Acked(Model):
    acked: Annotated[dict[str, int], Field(description="The request, echoed.")]
    cursors: Annotated[
        dict[str, int] | None,
        Field(description="Where each of those cursors now stands."),
    ] = None


class ObligationRow(Model):
    """
    A question or directive that waits for the seat's reply.
    """

    channel: str
    id: str
    seq: int
    sender: str
    title: str = ""
    pending_asks: list[str] = []
    asks_naming_you: list[str] = []
    created_at: float = 0
    escalated: bool = False
    tasks: Annotated[int, Field(description="The tasks that have it as their `source`.")] = 0
    open_tasks: Annotated[
        int, Field(description="Those of them that are neither done nor cancelled.")
    ] = 0


class ConsumeRow(Model):
    """
    An answer to one of the seat's questions that it has not read.
    """

    channel: str
    id: Annotated[str, Field(description="The question.")]
    seq: int
    title: str = ""
    your_asks: list[str] = []
    answered_by: str
    answer_id: str
    answer_seq: int
    answer_created_at: float = 0


class CloseRow(Model):
    """
    A question of the seat's that was answered five minutes ago or more, and that it has not marked resolved.
    """

    channel: str
    id: str
    seq: int
    title: str = ""
    answered_by: str = ""
    answered_at: float = 0
    declined_asks: list[str] = []
    declined_by: list[str] = []


class WaitingRow(Model):
    """
    A seat that has not replied to one of this seat's asks.
    """

    channel: str
    seq: int
    ask: str
    seat: str
    state: Annotated[str, Field(description="`not-yet-acked`, `acked-past-no-reply` or `retired`.")]


class Envelope(Model):
    """
    A row as one seat should triage it.
    """

    id: str
    channel: str
    seq: int
    sender: str
    kind: Kind
    status: Status
    urgency: Urgency
    effective_urgency: Annotated[
        Urgency, Field(description="`interrupt` if critical or escalated.")
    ]
    escalated: Annotated[
        bool, Field(description="Still open past the channel's response time.")
    ] = False
    downgraded: bool = False
    critical: bool = False
    to_me: bool = False
    addressed: Annotated[bool, Field(description="It names some seat.")] = False
    from_operator: bool = False
    reply_to_me: bool = False
    title: str = ""
    body_bytes: int = 0
    body: Annotated[
        str | None,
        Field(description="Null if too long to inline, or on redelivery: read the message by id."),
    ] = None
    data: Annotated[dict[str, Any] | None, Field(description="Withheld with the body.")] = None
    reply_to: str | None = None
    reply_to_seq: Annotated[int | None, Field(description="The seq of that message.")] = None
    pending_asks: list[str] = []
    your_pending_asks: list[str] = []
    ask_progress: Annotated[str, Field(description="Such as `1/3`; empty without asks.")] = ""
    declined_asks: list[str] = []
    has_resolved_reply: bool = False
    redelivery: Annotated[bool, Field(description="The seat has read it before.")] = False
    retracted: bool = False
    attachments: Annotated[list[MessageAttachment], Field(validate_default=True)] = []
    signature: str | None = None
    verified_by: Annotated[str | None, Field(description="Reserved; always null.")] = None
    created_at: float = 0


EnvelopeList = TypeAliasType("EnvelopeList", list[Envelope])


class InboxPage(Model):
    envelopes: list[Envelope]
    channels: list[ChannelPlace]


class AckInbox(Model):
    cursors: Cursors
    answers_read: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(
            description="The ids of replies that the seat has been shown whole. Each that is in its `to_consume` gets a receipt, and the rest are ignored.",
            max_length=100,
        ),
    ] = []


class OwedCounts(Model):
    to_answer: int = 0
    to_consume: int = 0
    to_close: int = 0
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class OwedReport(Model):
    to_answer: Annotated[list[ObligationRow], Field(validate_default=True)] = []
    to_consume: Annotated[list[ConsumeRow], Field(validate_default=True)] = []
    to_close: Annotated[list[CloseRow], Field(validate_default=True)] = []
    waiting_on: Annotated[list[WaitingRow], Field(validate_default=True)] = []
    phases: Annotated[list[PhaseRow], Field(validate_default=True)] = []
    charters: Annotated[list[CharterDebt], Field(validate_default=True)] = []
    counts: OwedCounts
    computed_at: float = 0
