"""Makes callers take turns: each key has a few things under way, and the rest wait in order.

What one key asks for at once thus stands before another's request a few at a time, not whole.
"""

import asyncio
from functools import lru_cache
from weakref import WeakValueDictionary

KEPT_AT_HAND = 256
"""The lanes that were used last stay, which spares a busy key a new one for each request."""


class Lanes:
    def __init__(self, width: int) -> None:
        self._width = width
        self._by_key: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.of = lru_cache(KEPT_AT_HAND)(self._of)

    def _of(self, key: str) -> asyncio.Semaphore:
        """It is forgotten once nothing holds it or waits for it, and it is no longer at hand."""
        if (lane := self._by_key.get(key)) is None:
            lane = self._by_key[key] = asyncio.Semaphore(self._width)
        return lane
