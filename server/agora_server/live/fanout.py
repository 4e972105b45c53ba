"""Carries committed events to open sockets and long polls. It runs on the event loop."""

import asyncio
import contextlib
from collections.abc import Collection, Iterator
from typing import TypeVar

from agora_server.core.events import Changed, CutOff, Deliver, Event, Evict, Missed, Wake
from agora_server.live.outbox import RESUBSCRIBE, Ending, Outbox, Push
from agora_server.live.watcher import Watcher

T = TypeVar("T")


class Fanout:
    def __init__(self) -> None:
        self.stamp = 0
        """Counts publications. Note it before a read, to learn afterwards of anything newer."""
        self._closing = False
        self._missed_at = 0
        self._news_at: dict[str, int] = {}
        self._outboxes: dict[str, set[Outbox]] = {}
        self._watchers: set[Watcher] = set()
        self._polls: dict[str, set[asyncio.Future[None]]] = {}

    def publish(self, events: list[Event]) -> None:
        self.stamp += 1
        for event in events:
            match event:
                case Deliver():
                    self._deliver(event)
                case Evict():
                    self._evict(event)
                case CutOff():
                    self._cut_off(event)
                case Changed():
                    for watcher in self._watchers:
                        watcher.put(event)
                case Wake(seats):
                    self._wake(seats)
                case Missed():
                    self._send_back_to_the_log()

    def close(self) -> None:
        """Release every long poll, so that the hub can stop promptly."""
        self._closing = True
        self._wake(list(self._polls))

    def count_sockets(self) -> int:
        return sum(map(len, self._outboxes.values()))

    def count_polls(self) -> int:
        return sum(map(len, self._polls.values()))

    def outbox(self, seat: str, key_hash: str) -> contextlib.AbstractContextManager[Outbox]:
        return _listed(self._outboxes, seat, Outbox(key_hash))

    @contextlib.contextmanager
    def watcher(self) -> Iterator[Watcher]:
        """It gets every change, whoever may know of it."""
        self._watchers.add(watcher := Watcher())
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)

    async def wait_for_news(self, seat: str, after_stamp: int, deadline: float) -> bool:
        """False if there is none by the deadline, which is in the loop's time."""
        if max(self._news_at.get(seat, 0), self._missed_at) <= after_stamp and not self._closing:
            with _listed(self._polls, seat, asyncio.get_running_loop().create_future()) as news:
                try:
                    async with asyncio.timeout_at(deadline):
                        await news
                except TimeoutError:
                    return False
        return not self._closing

    def _deliver(self, event: Deliver) -> None:
        self._wake(event.seats)
        if listening := self._outboxes.keys() & event.seats:
            push = Push.of(event.envelope)
            for outbox in [box for seat in listening for box in self._outboxes[seat]]:
                outbox.put(push)

    def _evict(self, event: Evict) -> None:
        for outbox in self._outboxes.get(event.seat, ()):
            outbox.drop_channel(event.channel)

    def _cut_off(self, event: CutOff) -> None:
        self._wake([event.seat])
        for outbox in self._outboxes.get(event.seat, ()):
            if event.token_hash in (None, outbox.key_hash):
                outbox.end(Ending(event.reason, may_resume=False))

    def _send_back_to_the_log(self) -> None:
        self._missed_at = self.stamp
        self._wake(list(self._polls))
        for outboxes in self._outboxes.values():
            for outbox in outboxes:
                outbox.end(RESUBSCRIBE)

    def _wake(self, seats: Collection[str]) -> None:
        self._news_at.update(dict.fromkeys(seats, self.stamp))
        for seat in self._polls.keys() & seats:
            for poll in self._polls[seat]:
                if not poll.done():
                    poll.set_result(None)


@contextlib.contextmanager
def _listed(by_seat: dict[str, set[T]], seat: str, item: T) -> Iterator[T]:
    by_seat.setdefault(seat, set()).add(item)
    try:
        yield item
    finally:
        by_seat[seat].remove(item)
        if not by_seat[seat]:
            del by_seat[seat]
