"""Keeps the memory of all processes alike: presence, budgets, refused posts, sweeps and keys.

Each batch carries what its process has learnt since its last one, and each transaction begins by
hearing the batches before it. So a write knows all that earlier writes spent, wherever they ran.
"""

import contextlib
import hashlib
import json
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from cryptography.exceptions import InvalidTag

from agora_generated.models.presence import Presence
from agora_server.core import keys
from agora_server.core.memory import REFUSALS_KEPT, RefusedPost, RefusedPosts, SweepRun
from agora_server.core.presence import LocalTracker, Sightings
from agora_server.core.spending import Bucket, LocalSpending
from agora_server.core.tx import Context

K = TypeVar("K")

FRESH_SECONDS = 60
"""A seat that was seen this lately looks no different for being seen again, so that can wait."""


@dataclass
class News:
    """Steady clocks differ between machines, so their times are given as ages."""

    sightings: dict[str, Sightings] = field(default_factory=dict)
    """Its `sockets` are those of the process that tells."""
    buckets: list[tuple[str, str, Bucket]] = field(default_factory=list)
    windows: list[tuple[str, str, list[float]]] = field(default_factory=list)
    refused: list[tuple[str, RefusedPost]] = field(default_factory=list)
    sweeps: dict[str, SweepRun] = field(default_factory=dict)
    sealed_keys: str = ""
    """Those of embedding endpoints, encrypted under the admin key."""
    asks_for_all: bool = False


class _Untold(Generic[K]):
    """Any thread may add to it, while the writer takes."""

    def __init__(self) -> None:
        self._keys: set[K] = set()
        self.add, self.update = self._keys.add, self._keys.update

    def __bool__(self) -> bool:
        return bool(self._keys)

    def take(self) -> list[K]:
        return [self._keys.pop() for _ in range(len(self._keys))]


class _SharedTracker(LocalTracker):
    def __init__(self, urge: Callable[[], None], tell_now: Callable[[], object]) -> None:
        super().__init__()
        self.untold = _Untold[str]()
        self._urge, self._tell_now = urge, tell_now
        self._lock = threading.RLock()
        self._elsewhere: defaultdict[str, dict[int, int]] = defaultdict(dict)
        """By seat, how many sockets it has at each other process."""

    def saw_request(self, seat: str, now: float) -> None:
        before = self._sightings(seat).last_request
        super().saw_request(seat, now)
        self._note(seat, is_urgent=now - (before or 0) > FRESH_SECONDS)

    def saw_listener(self, seat: str, now: float) -> None:
        before = self._sightings(seat).last_reception
        super().saw_listener(seat, now)
        self._note(seat, is_urgent=now - (before or 0) > FRESH_SECONDS)

    def declare(self, seat: str, state: str, now: float) -> Presence:
        with self._lock:
            declared = super().declare(seat, state, now)
        self._note(seat, is_urgent=True)
        return declared

    def _count_sockets(self, seat: str, more: int, now: float) -> None:
        with self._lock:
            super()._count_sockets(seat, more, now)
        self._note(seat, is_urgent=True)
        self._tell_now()

    def _note(self, seat: str, *, is_urgent: bool) -> None:
        self.untold.add(seat)
        if is_urgent:
            self._urge()

    def tell(self, *, everything: bool) -> dict[str, Sightings]:
        with self._lock:
            untold = self.untold.take()
            return {
                seat: replace(seen, sockets=seen.sockets - sum(self._elsewhere[seat].values()))
                for seat in (list(self._seats) if everything else untold)
                for seen in [self._seats[seat]]
            }

    def hear(self, process: int, seat: str, told: Sightings, now: float) -> None:
        with self._lock:
            seen = self._sightings(seat)
            seen.last_request = _later(seen.last_request, told.last_request)
            seen.last_reception = _later(seen.last_reception, told.last_reception)
            seen.last_close = _later(seen.last_close, told.last_close)
            declarations = filter(None, [seen.declared, told.declared])
            seen.declared = max(declarations, key=lambda it: it[1], default=None)
            self._set_sockets(process, seat, told.sockets, now)
            if not seen.sockets and seen.declared and seen.declared[1] <= (seen.last_close or 0):
                seen.declared = None

    def drop_process(self, process: int, now: float) -> None:
        with self._lock:
            for seat in list(self._elsewhere):
                self._set_sockets(process, seat, 0, now)

    def forget_contact(self) -> None:
        for seen in list(self._seats.values()):
            seen.last_request = seen.last_reception = seen.last_close = None

    def _set_sockets(self, process: int, seat: str, count: int, now: float) -> None:
        if more := count - self._elsewhere[seat].pop(process, 0):
            super()._count_sockets(seat, more, now)
        if count:
            self._elsewhere[seat][process] = count


def _later(one: float | None, other: float | None) -> float | None:
    return max(one or 0, other or 0) or None


class _SharedSpending(LocalSpending):
    def __init__(self, urge: Callable[[], None]) -> None:
        super().__init__()
        self.untold = _Untold[tuple[str, str]]()
        self._urge = urge

    def draw(self, seat: str, what: str, now: float, *, burst: float, per_minute: float) -> float:
        if not (wait := super().draw(seat, what, now, burst=burst, per_minute=per_minute)):
            self.untold.add((seat, what))
            self._urge()
        return wait

    def put_back(self, seat: str, what: str) -> None:
        super().put_back(seat, what)
        self.untold.add((seat, what))

    def count(self, seat: str, what: str, now: float, *, most: int, seconds: float) -> float:
        self.untold.add((seat, what))
        return super().count(seat, what, now, most=most, seconds=seconds)

    def uncount(self, seat: str, what: str, at: float) -> None:
        # Once a failed batch has lost the lock, another process may have told of the whole window.
        with contextlib.suppress(ValueError):
            super().uncount(seat, what, at)

    def tell(self, news: News, now: float, *, everything: bool) -> None:
        untold = self.untold.take()
        with self._lock:
            for key in [*self._buckets, *self._windows] if everything else untold:
                if bucket := self._buckets.get(key):
                    news.buckets.append((*key, Bucket(bucket.tokens, now - bucket.at)))
                else:
                    news.windows.append((*key, [now - at for at in self._windows.get(key, ())]))

    def hear(self, news: News, now: float) -> None:
        with self._lock:
            for seat, what, bucket in news.buckets:
                self._buckets[seat, what] = Bucket(bucket.tokens, now - bucket.at)
            for seat, what, ages in news.windows:
                self._windows[seat, what] = deque(now - age for age in ages)


class _SharedRefusals(RefusedPosts):
    def __init__(self) -> None:
        super().__init__()
        self.untold = _Untold[tuple[str, RefusedPost]]()

    def add(self, seat_id: str, refused: RefusedPost) -> None:
        super().add(seat_id, refused)
        self.untold.add((seat_id, refused))

    def tell(self, *, everything: bool) -> list[tuple[str, RefusedPost]]:
        untold = self.untold.take()
        if everything:
            return [(seat, it) for seat in list(self._by_seat) for it in self.since(seat, 0)]
        return untold

    def hear(self, told: Iterable[tuple[str, RefusedPost]]) -> None:
        for seat, post in told:
            posts = sorted({*self.since(seat, 0), post}, key=lambda it: it.at)
            self._by_seat[seat] = deque(posts, maxlen=REFUSALS_KEPT)


class Sharing:
    """Puts shared parts in the place of the memory's own."""

    def __init__(self, context: Context, ask_for_a_batch: Callable[[], object]) -> None:
        self._memory, self._clock = context.memory, context.clock
        self._ask_for_a_batch = ask_for_a_batch
        self._tracker = _SharedTracker(self._urge, ask_for_a_batch)
        self._spending = _SharedSpending(self._urge)
        self._refusals = _SharedRefusals()
        self._memory.presence, self._memory.spending = self._tracker, self._spending
        self._memory.refused_posts = self._refusals
        secret = f"embedding keys\n{context.settings.admin_key}"
        self._seal = hashlib.sha256(secret.encode()).digest()
        self._known_sweeps: dict[str, SweepRun] = {}
        self._known_settings = 0
        self._is_urgent = self._is_telling_urgent = False
        self._owes_all = self._asks_for_all = False

    @property
    def is_urgent(self) -> bool:
        return self._is_urgent or self._is_telling_urgent

    @property
    def has_news(self) -> bool:
        parts = (self._tracker, self._spending, self._refusals)
        return self._owes_all or any(part.untold for part in parts)

    def start_over(self) -> None:
        """This process and the others may have missed news of each other."""
        self._owes_all = self._asks_for_all = True

    def forget(self) -> None:
        """As at a start: no seat loses a lease for a silence that was the hub's own."""
        self._tracker.forget_contact()
        self._memory.started_at = self._clock.steady()
        self._memory.own_rows_until.clear()

    def tell(self) -> News:
        """`told` must follow."""
        self._is_telling_urgent, self._is_urgent = self._is_urgent, False
        everything, self._owes_all = self._owes_all, False
        asks, self._asks_for_all = self._asks_for_all, False
        news = News(self._tracker.tell(everything=everything), asks_for_all=asks)
        news.refused, now = self._refusals.tell(everything=everything), self._clock.steady()
        self._spending.tell(news, now, everything=everything)
        for name, run in list(self._memory.sweeps.items()):
            if everything or run is not self._known_sweeps.get(name):
                self._known_sweeps[name], news.sweeps[name] = run, replace(run, at=now - run.at)
        embedding = self._memory.embedding
        if embedding.times_set != self._known_settings or (everything and embedding.times_set):
            self._known_settings = embedding.times_set
            news.sealed_keys = keys.sealed(json.dumps(embedding.keys).encode(), self._seal).hex()
        return news

    def told(self, *, is_committed: bool) -> None:
        self._is_telling_urgent = False
        if not is_committed:
            self.start_over()

    def hear(self, process: int, news: News) -> None:
        now, steady = self._clock(), self._clock.steady()
        for seat, sightings in news.sightings.items():
            self._tracker.hear(process, seat, sightings, now)
        self._spending.hear(news, steady)
        self._refusals.hear(news.refused)
        for name, run in news.sweeps.items():
            heard = replace(run, at=steady - run.at)
            if name not in self._memory.sweeps or heard.at > self._memory.sweeps[name].at:
                self._memory.sweeps[name] = self._known_sweeps[name] = heard
        if news.sealed_keys:
            self._hear_keys(bytes.fromhex(news.sealed_keys))
        if news.asks_for_all:
            self._owes_all = True
            self._ask_for_a_batch()

    def drop_process(self, process: int) -> None:
        self._tracker.drop_process(process, self._clock())

    def _hear_keys(self, sealed: bytes) -> None:
        embedding = self._memory.embedding
        with contextlib.suppress(InvalidTag):  # from before the admin key was changed
            embedding.keys.update(json.loads(keys.unsealed(sealed, self._seal)))
        self._known_settings = embedding.times_set = embedding.times_set + 1
        embedding.links.clear()
        embedding.wake()

    def _urge(self) -> None:
        self._is_urgent = True
