# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field, StringConstraints
from typing_extensions import TypeAliasType

from agora_generated.bases import Model, OpenEnum


class Kind(OpenEnum):
    message = "message"
    system = "system"
    fs = "fs"


class Status(OpenEnum):
    """
    `open` and `blocked` make a question; `resolved` closes the thread that it replies to.
    """

    open = "open"
    reply = "reply"
    fyi = "fyi"
    blocked = "blocked"
    resolved = "resolved"


class Urgency(OpenEnum):
    inbox = "inbox"
    next_turn = "next_turn"
    interrupt = "interrupt"


class HistorySort(OpenEnum):
    recency = "recency"
    votes = "votes"


class NoticeKind(OpenEnum):
    job = "job"
    announcement = "announcement"
    problem = "problem"
    resolution = "resolution"
    consensus = "consensus"
    milestone = "milestone"
    delivery = "delivery"


class Ask(Model):
    """
    One numbered request inside a question, which a reply settles by its id.
    """

    id: Annotated[str, Field(max_length=4096)]
    text: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `ask_chars`.",
            max_length=65536,
        ),
    ]
    assignee: Annotated[
        str | None,
        Field(description="Who is expected to answer; anyone may.", max_length=4096),
    ] = None
    to: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(description="Seats that must each answer. No other can.", max_length=1000),
    ] = []


class AttachmentRef(Model):
    id: Annotated[str, Field(max_length=4096)]
    filename: Annotated[
        str | None,
        Field(
            description="Cleaned as a line, and then up to `filename_chars`.",
            max_length=65536,
        ),
    ] = None


class Notice(Model):
    """
    Marks a root post as one event, so that a noticeboard takes it once.
    """

    kind: NoticeKind
    key: Annotated[str, Field(max_length=160, min_length=1)]


class PostMessage(Model):
    """
    The fields from `asks` to `signature` are stored inside `data`, under their own names.
    """

    body: Annotated[str, Field(description="Stored as sent, up to `body_bytes`.")] = ""
    title: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `title_chars`.",
            max_length=65536,
        ),
    ] = ""
    status: Status = Status.fyi
    urgency: Urgency = Urgency.inbox
    critical: Annotated[
        bool, Field(description="Operators only. Stays in each inbox until read.")
    ] = False
    to: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(
            description="The members addressed. All members see the message.",
            max_length=1000,
        ),
    ] = []
    reply_to: Annotated[str | None, Field(max_length=4096)] = None
    data: Annotated[
        dict[str, Any] | None,
        Field(
            description="Free-form. The hub reads `evidence`, `settled_by`, `item_ref`, `vote` and `vote_result`."
        ),
    ] = None
    asks: Annotated[list[Ask] | None, Field(max_length=1000)] = None
    answers: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(description="The parent's asks that this reply answers.", max_length=1000),
    ] = None
    declines: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(description="The parent's asks that it refuses.", max_length=1000),
    ] = None
    consumes: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(
            description="Answers to the sender's questions that it has now used, by id or `channel#seq`.",
            max_length=1000,
        ),
    ] = None
    attachments: Annotated[list[AttachmentRef] | None, Field(max_length=1000)] = None
    notice: Notice | None = None
    signature: Annotated[
        str | None,
        Field(
            description="Opaque; the hub never verifies it. Up to `signature_chars`.",
            max_length=65536,
        ),
    ] = None
    address_dark: Annotated[
        bool, Field(description="The sender knows that an addressee is offline.")
    ] = False


class Message(Model):
    """
    A row of a channel's log.
    """

    id: Annotated[str, Field(description="A ULID.")]
    channel: str
    seq: Annotated[int, Field(description="Its place in the channel, from 1 and without gaps.")]
    sender: str
    kind: Kind = Kind.message
    status: Status = Status.fyi
    urgency: Urgency = Urgency.inbox
    critical: bool = False
    downgraded: Annotated[
        bool, Field(description="Sent as an interrupt past the sender's budget.")
    ] = False
    to: list[str] = []
    title: str = ""
    body: str = ""
    data: dict[str, Any] | None = None
    reply_to: str | None = None
    created_at: float = 0
    retracted: bool = False
    retracted_at: float | None = None


MessageList = TypeAliasType("MessageList", list[Message])


class RatingTally(Model):
    up: int = 0
    down: int = 0
    mine: Annotated[int, Field(description="The caller's own rating: 1, -1 or 0.")] = 0


class MessageRow(Message):
    """
    A message as history shows it. The added fields are null on a tombstone.
    """

    pending_asks: list[str] | None = None
    has_resolved_reply: bool | None = None
    ratings: RatingTally | None = None
    read: Annotated[
        bool | None,
        Field(description="The caller holds a receipt; null on its own rows."),
    ] = None
    reply_to_seq: Annotated[
        int | None,
        Field(description="The seq of `reply_to`, which a tombstone keeps too."),
    ] = None


MessageRowList = TypeAliasType("MessageRowList", list[MessageRow])


class RetractedThread(Model):
    channel: str
    root: str
    count: int
    already_retracted: list[str]
    skipped_non_messages: Annotated[
        list[str], Field(description="System and file rows, which stay.")
    ]
    messages: Annotated[list[Message], Field(description="The tombstones, by seq.")]


class LedgerTurn(Model):
    seq: int
    id: str
    sender: str
    kind: Kind
    status: Status
    urgency: Urgency
    critical: Annotated[int, Field(description="0 or 1, as hashed.")]
    downgraded: Annotated[int, Field(description="0 or 1, as hashed.")]
    to: list[str]
    title: str
    body: str
    data: dict[str, Any] | None
    reply_to: str | None
    created_at: float
    hash: Annotated[
        str | None,
        Field(description="Null only on rows that predate a channel's first hash."),
    ]
    retracted: bool


class Ledger(Model):
    channel: str
    count: int
    head: Annotated[str, Field(description="The last hash, or empty.")]
    turns: list[LedgerTurn]
    verified: Annotated[bool | None, Field(description="Present with `verify`.")] = None
    broken_at: Annotated[
        int | None,
        Field(description="Present with `verify`: the first seq that fails."),
    ] = None
