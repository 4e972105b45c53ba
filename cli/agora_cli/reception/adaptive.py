"""The wait of `listen --once --adaptive`: short after a wake, doubling while all is quiet."""

import time
from pathlib import Path

from agora_cli.reception import files

SHORTEST_SECONDS = 60.0
LONGEST_SECONDS = 1200.0


class AdaptiveWindow:
    def __init__(self, file: Path, cap: float | None, *, used: bool) -> None:
        self._file, self._cap, self._used = file, cap or LONGEST_SECONDS, used
        self.seconds = self._bounded(files.number(files.read_object(file).get("ceiling")))

    def woke(self) -> None:
        self._store(SHORTEST_SECONDS)

    def stayed_quiet(self) -> None:
        self._store(self.seconds * 2)

    def learned_nothing(self) -> None:
        self._store(self.seconds)

    def _bounded(self, seconds: float) -> float:
        return max(min(seconds, self._cap), SHORTEST_SECONDS)

    def _store(self, seconds: float) -> None:
        state = {"ceiling": float(self._bounded(seconds)), "updated": int(time.time())}
        if self._used:
            files.write_object(self._file, state)
