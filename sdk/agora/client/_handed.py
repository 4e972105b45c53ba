"""The seqs that the program has been handed, and may therefore ack. No I/O."""

from collections.abc import Iterable, Mapping

from agora_generated.models.attention import Envelope


class Handed:
    def __init__(self) -> None:
        self.epoch: str | None = None
        self.highest: dict[str, int] = {}
        self.drained: dict[str, int] = {}
        """The highest seq that left the queue and is not acked."""
        self.polled: dict[str, list[int]] = {}
        """The seqs of the latest `check_inbox` answer that had any, unless they are acked."""
        self._stale: dict[str, int] = {}

    def enter(self, epoch: str | None) -> bool:
        """Whether this is another history, in which case the seqs so far mean nothing."""
        restored = None not in (self.epoch, epoch) and epoch != self.epoch
        self.epoch = epoch or self.epoch
        if restored:
            self._stale = self._stale | self.highest
            self.highest, self.drained, self.polled = {}, {}, {}
        return restored

    def add_drained(self, envelopes: Iterable[Envelope]) -> None:
        for envelope in envelopes:
            _lift(self.highest, envelope)
            _lift(self.drained, envelope)

    def add_polled(self, envelopes: Iterable[Envelope]) -> None:
        seqs: dict[str, list[int]] = {}
        for envelope in envelopes:
            _lift(self.highest, envelope)
            seqs.setdefault(envelope.channel, []).append(envelope.seq)
        self.polled |= seqs

    def safe(self, cursors: Mapping[str, int]) -> dict[str, int]:
        """A seq handed out before a restore now names a row that nobody has seen."""
        return {
            channel: min(seq, self.highest.get(channel, 0))
            if seq <= self._stale.get(channel, 0)
            else seq
            for channel, seq in cursors.items()
        }

    def acked(self, cursors: Mapping[str, int]) -> None:
        for channel, seq in cursors.items():
            if self.drained.get(channel, 0) <= seq:
                self.drained.pop(channel, None)
            if max(self.polled.get(channel, [0])) <= seq:
                self.polled.pop(channel, None)

    def forget(self, channel: str) -> None:
        self.drained.pop(channel, None)
        self.polled.pop(channel, None)


def _lift(seqs: dict[str, int], envelope: Envelope) -> None:
    seqs[envelope.channel] = max(envelope.seq, seqs.get(envelope.channel, 0))
