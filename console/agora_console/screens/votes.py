"""Blind votes: open one, cast a ballot, and as its chair watch and close it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from agora.transport import AsyncTransport
from agora.votes import Chair, Tally
from agora_console.core.answers import Outcome
from agora_console.core.visit import Visit
from agora_generated.models.messages import Message
from agora_generated.runtime import AnswerT, Call

T = TypeVar("T")


class _OverTheVisit(AsyncTransport):
    """A chair is async. Its calls go the way of the visit's others, on this thread."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.hub.base_url)
        self._hub = visit.hub

    async def send(self, call: Call[AnswerT], *, idempotency_key: str | None = None) -> AnswerT:
        return self._hub.send(call, idempotency_key=idempotency_key)


def _as_chair(visit: Visit, job: Callable[[Chair], Awaitable[T]]) -> T:
    async def run() -> T:
        return await job(Chair(_OverTheVisit(visit), visit.session.seat))

    return asyncio.run(run())


def running_tally(visit: Visit, row: Message) -> Tally:
    return _as_chair(visit, lambda chair: chair.tally(row.channel, row.seq))


def start(visit: Visit) -> None:
    given = visit.given
    vote = (given.text("channel"), given.word("topic"), given.lines("options"))
    _as_chair(visit, lambda chair: chair.open(*vote, seconds=given.number("seconds") or 0))


def cast(visit: Visit) -> Outcome:
    given = visit.given
    choice = given.needed("choice", "an option")
    vote = (given.text("channel"), given.number("seq") or 0)
    _as_chair(visit, lambda chair: chair.cast(*vote, [choice]))
    return Outcome("Your ballot is with the chair. A later one would replace it.")


def close(visit: Visit) -> None:
    vote = (visit.given.text("channel"), visit.given.number("seq") or 0)
    _as_chair(visit, lambda chair: chair.close(*vote, force=True))
