"""How far a feed has come, and which envelopes are news to it. No I/O."""

from collections.abc import Iterable, Mapping
from itertools import islice

from agora_generated.models.attention import Envelope

_REMEMBERED = 10_000


class Position:
    def __init__(self, since: Mapping[str, int], epoch: str | None) -> None:
        self.epoch = epoch
        self.marks = dict(since)
        """Per channel, the seq that a replay resumes after."""
        self._floors = dict(since)  # at or below these, the caller wants nothing
        self._states: dict[str, int] = {}

    def start_after(self, since: Mapping[str, int]) -> None:
        self.marks.update(since)
        self._floors.update(since)

    def enter(self, epoch: str | None, heads: Mapping[str, int]) -> None:
        """Drop the seqs that belong to another history, or to a channel that the seat has left.

        A hub without epochs shows a restore only by a head that is below the mark.
        """
        restored = None not in (self.epoch, epoch) and epoch != self.epoch
        self.epoch = epoch
        for channel, mark in list(self.marks.items()):
            if restored or mark > heads.get(channel, -1):
                del self.marks[channel]
                self._floors.pop(channel, None)

    def advance(self, channel: str, seq: int) -> None:
        self.marks[channel] = max(seq, self.marks.get(channel, 0))

    def is_wanted(self, envelope: Envelope) -> bool:
        return envelope.seq > self._floors.get(envelope.channel, 0)

    def is_news(self, envelope: Envelope) -> bool:
        """A message is news at first sight, when it escalates, and when it is retracted."""
        return _state(envelope) > self._states.get(envelope.id, -1)

    def note(self, envelope: Envelope) -> None:
        self._states[envelope.id] = _state(envelope)

    def forget(self, ids: Iterable[str]) -> None:
        for message_id in ids:
            self._states.pop(message_id, None)

    def trim(self, unread: Iterable[Envelope]) -> None:
        """Bound the memory, keeping what the hub's inbox would offer again."""
        oldest = set(islice(self._states, max(len(self._states) - _REMEMBERED, 0)))
        self.forget(oldest - {envelope.id for envelope in unread})


def _state(envelope: Envelope) -> int:
    return 2 if envelope.retracted else int(envelope.escalated)
