"""Where the budgets are counted."""

import threading
from collections import deque
from dataclasses import dataclass
from typing import Protocol


class Spending(Protocol):
    """`draw` and `count` return 0 if they took a share, or else the seconds to wait for one."""

    def draw(
        self, seat: str, what: str, now: float, *, burst: float, per_minute: float
    ) -> float: ...

    def put_back(self, seat: str, what: str) -> None:
        """Undoes a `draw`."""

    def count(self, seat: str, what: str, now: float, *, most: int, seconds: float) -> float: ...

    def uncount(self, seat: str, what: str, at: float) -> None:
        """Undoes the `count` of that moment."""


@dataclass
class Bucket:
    tokens: float
    at: float


class LocalSpending(Spending):
    """For a hub that is one process. Reads may draw, but only the writer counts."""

    def __init__(self) -> None:
        self._buckets: dict[tuple[str, str], Bucket] = {}
        self._windows: dict[tuple[str, str], deque[float]] = {}
        self._lock = threading.Lock()

    def draw(self, seat: str, what: str, now: float, *, burst: float, per_minute: float) -> float:
        with self._lock:
            bucket = self._buckets.setdefault((seat, what), Bucket(burst, now))
            now = max(now, bucket.at)  # another thread may have read the clock later, and won
            refill = (now - bucket.at) * per_minute / 60
            bucket.tokens, bucket.at = min(burst, bucket.tokens + refill), now
            if bucket.tokens < 1:
                return (1 - bucket.tokens) * 60 / per_minute
            bucket.tokens -= 1
        return 0

    def put_back(self, seat: str, what: str) -> None:
        with self._lock:
            self._buckets[seat, what].tokens += 1

    def count(self, seat: str, what: str, now: float, *, most: int, seconds: float) -> float:
        window = self._windows.setdefault((seat, what), deque())
        while window and window[0] <= now - seconds:
            window.popleft()
        if len(window) >= most:
            return window[0] + seconds - now
        window.append(now)
        return 0

    def uncount(self, seat: str, what: str, at: float) -> None:
        self._windows[seat, what].remove(at)
