"""What a transaction asks to have done once it is committed."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from agora_generated.models.attention import Envelope


@dataclass(frozen=True, slots=True)
class Deliver:
    """Push an envelope to the seats that all see it alike."""

    envelope: Envelope
    seats: Collection[str]


@dataclass(frozen=True, slots=True)
class Ring:
    """Write an envelope to one seat's notify file, and nowhere else."""

    seat: str
    envelope: Envelope


@dataclass(frozen=True, slots=True)
class Scrub:
    """Blank the words of these messages in every notify file."""

    message_ids: Collection[str]


@dataclass(frozen=True, slots=True)
class Evict:
    """Drop what still waits to be pushed to a seat from a channel that it has left."""

    channel: str
    seat: str


@dataclass(frozen=True, slots=True)
class CutOff:
    """End a seat's sockets and long polls, because its key no longer admits it."""

    seat: str
    reason: str
    token_hash: str | None = None
    """Only those of this session."""


Topic = Literal[
    "messages", "store", "files", "members", "reading", "sessions", "seats", "presence", "usage"
]


@dataclass(frozen=True, slots=True)
class Changed:
    """Tell watching sockets: those of `seat`, or else of the channel's members, or else all."""

    topic: Topic
    channel: str | None = None
    seat: str | None = None


@dataclass(frozen=True, slots=True)
class Wake:
    """Have these seats' long polls look again."""

    seats: Collection[str]


@dataclass(frozen=True, slots=True)
class Missed:
    """This process may have missed events of the others, or the history is another."""

    epoch: str | None


Event = Deliver | Ring | Scrub | Evict | CutOff | Changed | Wake | Missed
