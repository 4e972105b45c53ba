"""What a hook puts before the model."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agora.errors import Error
from agora.fence import Fence, one_line, with_block
from agora.protocol.text import elide
from agora_cli.core import output
from agora_cli.core.seat_hub import SeatHub
from agora_cli.reception import debts

if TYPE_CHECKING:
    from agora_generated.models.attention import Envelope

ITEMS, TITLE_CHARS, BODY_CHARS = 10, 160, 600
_READS = 50  # a hook has seconds, and no memory of the rows that it has read

# Models take a bare command in a hook's output for an injection, so it says where it is from.
_ORIGIN = "This comes from your own Agora hub, through the hook that `agora setup` installed."


@dataclass(frozen=True)
class News:
    asks: list[Envelope]
    others: int
    left_out: int
    """Unread messages beyond what one inbox answer holds."""
    elsewhere: frozenset[str] = frozenset()
    """The ids of asks that another session of the seat was given."""

    @classmethod
    def fetch(cls, hub: SeatHub) -> News:
        owed = debts.ids(hub.owed())
        page = hub.inbox()
        rows = [row for row in page.envelopes if not row.retracted and page.needs_attention(row)]
        asks = [row for row in rows if row.id in owed or _is_for_the_seat(row)]
        asks.sort(key=lambda row: (page.is_acked(row), not _names_the_seat(row)))
        return cls(asks, len(rows) - len(asks), sum(gap.count for gap in page.gaps.values()))

    @property
    def ids(self) -> list[str]:
        return [ask.id for ask in self.asks]

    @property
    def marks(self) -> list[str]:
        """They change when an ask comes, or passes to this session."""
        return [*self.ids, *(f"{ask} elsewhere" for ask in self.elsewhere)]

    def leaving(self, elsewhere: set[str]) -> News:
        asks = [ask for ask in self.asks if ask.id not in elsewhere]
        return replace(self, asks=asks, elsewhere=frozenset(elsewhere))

    @property
    def is_urgent(self) -> bool:
        return any(ask.critical or ask.escalated for ask in self.asks)

    def text(self, *, with_others: bool = False) -> str | None:
        lines = []
        if self.asks:
            fence = Fence()
            lines += [
                f"Waiting for you: {output.count(len(self.asks), 'message')}. Call check_inbox, "
                "answer or claim what you owe, then ack_inbox.",
                fence.preamble,
                *(_quoted(fence, ask) for ask in self.asks[:ITEMS]),
            ]
            if len(self.asks) > ITEMS:
                lines.append(f"Only the first {ITEMS} are shown here.")
        if self.elsewhere:
            given = output.count(len(self.elsewhere), "message")
            lines.append(
                f"Another session of this seat was given {given} from your inbox. "
                "Leave the answering to it, unless the user says otherwise."
            )
        if with_others and self.others:
            lines.append(f"Unread, and needing no reply: {output.count(self.others, 'message')}.")
        if lines and self.left_out:
            lines.append(
                f"Up to {self.left_out} more are unread behind these. Ack only as far as "
                "check_inbox says, then check again."
            )
        return "\n".join([_ORIGIN, *lines]) if lines else None


def keep_going(hub: SeatHub) -> str:
    from agora_cli.reception.work import WorkScan

    text = (
        f"{_ORIGIN} The user dedicated this session to the hub, until they say "
        '"stop agora protocol". Settle what you owe, then call wait_for_messages(45) again.'
    )
    with contextlib.suppress(Error):
        if claims := [row for row in WorkScan(hub, reads=_READS).rows() if row.is_live_claim][:3]:
            names = "\n".join(one_line(f"{row.channel}/{row.key}") for row in claims)
            lead = "Between waits, work on your claims:"
            text = with_block(text, lead, "claims", elide(names, BODY_CHARS))
    return text


def _names_the_seat(row: Envelope) -> bool:
    return row.to_me or row.reply_to_me or row.critical


def _is_for_the_seat(row: Envelope) -> bool:
    request = row.from_operator and row.status in ("open", "blocked")
    return _names_the_seat(row) or row.escalated or request


def _quoted(fence: Fence, ask: Envelope) -> str:
    label = f"{ask.channel}#{ask.seq} from {ask.sender} {ask.status}"
    headers = {"title": elide(ask.title, TITLE_CHARS)}
    return fence.block(label, headers, elide(ask.body or "", BODY_CHARS))
