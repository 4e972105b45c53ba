"""Shows a chair the results of the votes that it opened, since no stream echoes its own posts."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from agora.errors import Error
from agora.protocol.ballots import Vote
from agora.votes import Chair, Tally

_LOOK_EVERY_SECONDS = 30.0


class Polls:
    def __init__(self, chair: Chair) -> None:
        self._chair = chair
        self._open: dict[str, Vote] = {}
        self._stirred = asyncio.Event()

    def add(self, vote: Vote) -> None:
        self._open[vote.message.id] = vote
        self.stir()

    def drop(self, vote: Vote) -> bool:
        return self._open.pop(vote.message.id, None) is not None

    def stir(self) -> None:
        """A ballot may have come, and the last one closes a vote."""
        self._stirred.set()

    async def follow(self, closed: Callable[[Tally], None]) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._seconds_to_next_look()):
                    await self._stirred.wait()
            self._stirred.clear()
            for vote in list(self._open.values()):
                with contextlib.suppress(Error):  # the next look tries again
                    tally = await self._chair.tally(vote.message.channel, vote.message.seq)
                    if tally.closed and self.drop(vote):
                        closed(tally)

    def _seconds_to_next_look(self) -> float:
        left = ((vote.closes_at or 0) - time.time() for vote in self._open.values())
        return min([_LOOK_EVERY_SECONDS, *(seconds for seconds in left if seconds > 0)])
