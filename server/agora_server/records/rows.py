"""A row of a log, as it may be served: a retracted one is loaded as its tombstone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json

from agora_generated.models.messages import Kind, Message, Status, Urgency

COLUMNS = """m.pos, m.id, m.channel, m.seq, m.sender, m.kind, m.status, m.urgency, m.critical,
    m.downgraded, m.created_at, m.authority, m.reply_to, m.parent, m.parent_sender, m.retracted_at,
    m.retracted_by, m.addressees, m.title, m.data, m.body,
    (SELECT above.seq FROM messages above WHERE above.pos = m.parent)"""

QUESTION_STATUSES = (Status.open, Status.blocked)

Authority = Literal["operator", "reporter", "none"]

_KINDS, _STATUSES, _URGENCIES = Kind.__members__, Status.__members__, Urgency.__members__


class Ask(NamedTuple):
    id: str
    text: str
    to: tuple[str, ...] = ()
    assignee: str | None = None

    @property
    def named(self) -> tuple[str, ...]:
        return (*self.to, self.assignee) if self.assignee else self.to


@dataclass(slots=True)
class Row:
    pos: int
    id: str
    channel: str
    seq: int
    sender: str
    kind: Kind
    status: Status
    urgency: Urgency
    critical: bool
    downgraded: bool
    created_at: float
    authority: Authority
    reply_to: str | None
    parent: int | None
    parent_sender: str | None
    retracted_at: float | None
    to: list[str]
    title: str
    data: dict[str, Any] | None
    body: str
    parent_seq: int | None

    @property
    def reference(self) -> str:
        return f"{self.channel}#{self.seq}"

    @property
    def is_retracted(self) -> bool:
        return self.retracted_at is not None

    @property
    def is_question(self) -> bool:
        return self.status in QUESTION_STATUSES

    @property
    def from_operator(self) -> bool:
        return self.authority == "operator"

    @property
    def answers(self) -> list[str]:
        """The asks of its parent that it settles, declined ones included."""
        return self.field("answers") or []

    @property
    def declines(self) -> list[str]:
        return self.field("declines") or []

    def field(self, name: str) -> Any:
        """A value of `data`, or None."""
        return self.data.get(name) if self.data else None

    def asks(self) -> list[Ask]:
        return [
            Ask(ask["id"], ask["text"], tuple(ask.get("to") or ()), ask.get("assignee"))
            for ask in self.field("asks") or ()
        ]

    def message_fields(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "channel": self.channel,
            "seq": self.seq,
            "sender": self.sender,
            "kind": self.kind,
            "status": self.status,
            "urgency": self.urgency,
            "critical": self.critical,
            "downgraded": self.downgraded,
            "to": self.to,
            "title": self.title,
            "body": self.body,
            "data": self.data,
            "reply_to": self.reply_to,
            "created_at": self.created_at,
            "retracted": self.is_retracted,
            "retracted_at": self.retracted_at,
        }

    def hashed_fields(self) -> dict[str, Any]:
        """With its two flags as integers, which is how the chain has them."""
        fields = self.message_fields()
        fields["critical"], fields["downgraded"] = int(self.critical), int(self.downgraded)
        return fields

    def as_message(self) -> Message:
        return Message(**self.message_fields())


def from_columns(columns: Sequence[Any], *, as_posted: bool = False) -> Row:
    """From the values of `COLUMNS`. `as_posted` keeps words that are about to be erased."""
    (pos, id_, channel, seq, sender, kind, status, urgency, critical, downgraded, at, authority,
        reply_to, parent, parent_sender, retracted_at, retractor, to, title, data, body, parent_seq,
    ) = columns  # fmt: skip
    if retracted_at is not None and not as_posted:
        status, title, data, body = "fyi", "", None, f"[retracted by {retractor}]"
    return Row(
        pos, id_, channel, seq, sender, _KINDS[kind], _STATUSES[status], _URGENCIES[urgency],
        bool(critical), bool(downgraded), at, authority, reply_to, parent, parent_sender,
        retracted_at, [] if to == "[]" else from_json(to), title,
        json.loads(data) if data else None, body, parent_seq,
    )  # fmt: skip
