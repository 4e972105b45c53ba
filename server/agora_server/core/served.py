"""What this process has served since it started. Noting a figure must cost next to nothing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)


@dataclass(slots=True)
class Durations:
    """Only one thread notes in each."""

    counts: list[int] = field(default_factory=lambda: [0] * (len(BOUNDS) + 1))
    """Of those up to each bound and above the one before, and last of those above all."""
    seconds: float = 0.0

    def note(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds


@dataclass(slots=True)
class Served:
    answers: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By operation and status."""
    requests: defaultdict[str, Durations] = field(default_factory=lambda: defaultdict(Durations))
    """By operation."""
    commits: Durations = field(default_factory=Durations)
