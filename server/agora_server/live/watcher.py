"""The changes that wait for one socket that has asked for them."""

import asyncio
import contextlib

from agora_server.core.events import Changed


class Watcher:
    """Repeats merge, so what a slow client costs is bounded by the number of channels."""

    def __init__(self) -> None:
        self._changes: set[Changed] = set()
        self._filled = asyncio.Event()

    def put(self, change: Changed) -> None:
        self._changes.add(change)
        self._filled.set()

    async def take(self, seconds: float) -> set[Changed]:
        """Empty if nothing changes within that time."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._filled.wait()
        changes, self._changes = self._changes, set()
        self._filled.clear()
        return changes
