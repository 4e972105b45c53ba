"""A rule that looks only at the subjects that the agenda has due, a few in each transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from agora_server.core.tx import Tx
from agora_server.records import agenda, pauses
from agora_server.records.agenda import Subject, Topic

BATCH = 20
NEXT_PASS = 150.0
"""Seconds: longer than a pass takes, and shorter than the time between two."""


class Verdict(NamedTuple):
    actions: int = 0
    again_in: float | None = None
    """Seconds until the clock alone could change it. None if it never could."""


@dataclass(frozen=True)
class Rule:
    topic: Topic
    examine: Callable[[Tx, Subject], Verdict]
    waits_out_a_pause: bool = False

    def run(self, tx: Tx) -> int:
        actions = 0
        for subject in self._due(tx, BATCH):
            done, again_in = self.examine(tx, subject)
            due_at = None if again_in is None else tx.now + max(again_in, NEXT_PASS)
            agenda.put(tx, self.topic, subject, due_at)
            actions += done
        return actions

    def has_more(self, tx: Tx) -> bool:
        return bool(self._due(tx, 1))

    def _due(self, tx: Tx, limit: int) -> list[Subject]:
        is_held = self.waits_out_a_pause and pauses.current(tx)
        return [] if is_held else agenda.due(tx, self.topic, limit)
