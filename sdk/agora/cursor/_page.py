"""One answer of the inbox, with what it leaves out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from agora.protocol.inbox import ends_a_wait
from agora_generated.models.attention import Envelope


@dataclass(frozen=True)
class Gap:
    """Unread messages of a channel that a page does not hold."""

    after: int
    """The page is whole up to this seq, so an ack is safe this far."""
    count: int
    exact: bool = True
    """If not, `count` may include the seat's own messages."""

    @property
    def amount(self) -> str:
        return str(self.count) if self.exact else f"up to {self.count}"


class Page:
    """`envelopes` has what is not acked first. The mappings are by channel."""

    def __init__(
        self,
        envelopes: Iterable[Envelope],
        acked: Mapping[str, int],
        heads: Mapping[str, int],
        gaps: Mapping[str, Gap],
        *,
        has_more: bool = False,
    ) -> None:
        self.has_more = has_more
        """Only a first page was asked for, and more messages are pinned than it holds."""
        self.acked, self.heads, self.gaps = acked, heads, gaps
        self.envelopes = list(envelopes)
        self.unread = Counter(it.channel for it in self.envelopes if not self.is_acked(it))
        """How many messages are not acked, those in a gap too."""
        self.unread.update({channel: gap.count for channel, gap in gaps.items()})
        self.envelopes.sort(key=self._rank)

    def is_acked(self, envelope: Envelope) -> bool:
        return envelope.seq <= self.acked.get(envelope.channel, 0)

    def needs_attention(self, envelope: Envelope) -> bool:
        """It is not acked, or it is the seat's own debt."""
        return ends_a_wait(envelope, self.acked.get(envelope.channel, 0))

    def _rank(self, it: Envelope) -> tuple[int, int, str, int]:
        """Quiet channels go before busy ones, so that no flood keeps a DM off a screen.

        Each is in order, so that whoever shows only the first few can ack them and go on.
        """
        if self.is_acked(it) or it.redelivery:
            tier = 2 if it.critical else 3 if self.needs_attention(it) else 4
            return tier, not it.escalated, "", 0
        if it.critical or it.urgency == "interrupt":
            return 0, not it.critical, "", 0
        return 1, self.unread[it.channel], it.channel, it.seq
