"""A seat's debts, set against how reachable it is."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agora.protocol.names import HUB
from agora_server.attention import owed
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import blocks, grants, receipts, seats
from agora_server.records.debts import Owed

_AT_A_TIME = 16


class Tally(NamedTuple):
    """Of what a seat has to answer."""

    owed: int
    overdue: int
    acked: int
    oldest_at: float | None
    silence_class: str | None


class Debtor:
    def __init__(self, tx: Tx, seat_id: str) -> None:
        tracker = tx.memory.presence
        self.id = seat_id
        self.presence = tracker.presence(seat_id, tx.now).state
        self.reception = tracker.reception(seat_id, tx.now)
        self.viewer = Viewer(tx, seat_id)

    @cached_property
    def seconds_until_overdue(self) -> float | None:
        return owed.seconds_until_overdue(self.viewer)

    @property
    def has_overdue(self) -> bool:
        return (self.seconds_until_overdue or 0) < 0

    @property
    def is_dark(self) -> bool:
        return self.presence == "offline" and self.has_overdue

    @property
    def is_deaf(self) -> bool:
        return self.presence != "offline" and self.reception == "stale" and self.has_overdue

    def tally(self, most: int) -> Tally:
        """Of the oldest, up to that many."""
        found = list(itertools.islice(owed.oldest_first(self.viewer, most), most))
        overdue = [debt for debt in found if self.viewer.lateness(debt) > 1]
        return Tally(
            owed=len(found),
            overdue=len(overdue),
            acked=sum(map(self._has_acked, found)),
            oldest_at=found[0].since if found else None,
            silence_class=self._silence_class(overdue) if overdue else None,
        )

    def later_than(self, lateness: float) -> Iterator[Owed]:
        """What it has owed for more than that many response times. Oldest first."""
        viewer = self.viewer
        least = lateness * min(map(viewer.sla_seconds, viewer.channels), default=0)
        for debt in owed.oldest_first(viewer, _AT_A_TIME):
            if viewer.ages.since_timer(debt.since) <= least:
                return
            if viewer.lateness(debt) > lateness:
                yield debt

    def unread(self, among: Iterator[Owed]) -> Iterator[Owed]:
        """Those that it holds no receipt for."""
        while some := list(itertools.islice(among, _AT_A_TIME)):
            read = receipts.held(self.viewer.tx, self.id, [debt.root for debt in some])
            yield from (debt for debt in some if debt.root not in read)

    def _silence_class(self, overdue: list[Owed]) -> str:
        if self.presence == "offline":
            return "dead"
        if self.reception == "stale":
            return "deaf"
        return "seen-and-ignored" if all(map(self._has_acked, overdue)) else "unseen"

    def _has_acked(self, debt: Owed) -> bool:
        return debt.seq <= self.viewer.channels[debt.channel].cursor


def is_watched(tx: Tx, seat_id: str) -> bool:
    """It could answer, being neither retired nor blocked from the hub."""
    return seats.is_active(tx, seat_id) and not blocks.find(tx, HUB, seat_id)


def seconds_until_unsignalled(tx: Tx, seat_id: str) -> list[float]:
    """Until each change that marks no agenda: a kick's end, and whatever a delegate may carry."""
    block = blocks.find(tx, HUB, seat_id)
    kicked_for = [block.expires_at - tx.now] if block and block.expires_at else []
    return kicked_for + [0.0] * bool(grants.find(tx, seat_id))
