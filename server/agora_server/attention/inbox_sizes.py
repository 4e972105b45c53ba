"""Counts the inboxes of many seats, and loads none of their rows."""

import itertools
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from agora_server.attention import inbox
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import debts, log, open_questions, receipts
from agora_server.records.debts import Debt


class Size(NamedTuple):
    rows: int
    obligations: int
    """The questions and criticals among them."""
    oldest_at: float | None
    """Of those, by the clock as it is now."""
    is_cut: bool


class _ForAnyone:
    """A channel's unattended questions. Every member has them, so they are read once for all."""

    def __init__(self, tx: Tx, channel: str, most: int) -> None:
        found = open_questions.unattended_in(tx, channel, most)
        self.times = {pos: since for pos, _, since in found}
        self.spared: dict[str, set[int]] = defaultdict(set)
        """By seat, those that it sent, has read or is named by."""
        if found:
            sent = [(sender, pos) for pos, sender, _ in found]
            named = debts.seats_on(tx, Debt.named, self.times)
            for seat_id, pos in (*sent, *named, *receipts.readers_of(tx, self.times)):
                self.spared[seat_id].add(pos)


class Sizes:
    def __init__(self, tx: Tx, most: int) -> None:
        self._tx, self._most = tx, most
        self._for_anyone = cache(lambda channel: _ForAnyone(tx, channel, most))

    def of(self, viewer: Viewer) -> Size:
        tx, most = self._tx, self._most
        lists = viewer.debts(Debt.critical, most), inbox.debts_pinned(viewer, most)
        pinned = [[debt.root for debt in itertools.islice(it, most)] for it in lists]
        own = inbox.window(viewer).union(*pinned)
        obligations, oldest_at = log.count_obligations(tx, own)
        times = [tx.corrected(oldest_at)] if oldest_at else []
        more, is_cut = 0, any(len(roots) == most for roots in pinned)
        for shared in map(self._for_anyone, viewer.channels):
            if shared.times:
                counted = shared.spared[viewer.id] | (shared.times.keys() & own)
                more += len(shared.times) - len(counted)
                left = (at for pos, at in shared.times.items() if pos not in counted)
                times += itertools.islice(left, 1)
                is_cut |= len(shared.times) == most
        return Size(len(own) + more, obligations + more, min(times, default=None), is_cut)
