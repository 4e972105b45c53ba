"""A limit on how often something happens."""

import time
from collections import deque
from collections.abc import Callable


class Budget:
    """At most `uses` in any `seconds`."""

    def __init__(self, uses: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self._uses, self._seconds, self._clock = uses, seconds, clock
        self._times: deque[float] = deque()

    def take(self) -> float:
        """Use one and return 0, or return how many seconds to wait before asking again."""
        now = self._clock()
        while self._times and self._times[0] + self._seconds <= now:
            self._times.popleft()
        if len(self._times) < self._uses:
            self._times.append(now)
            return 0.0
        return self._times[0] + self._seconds - now if self._times else self._seconds
