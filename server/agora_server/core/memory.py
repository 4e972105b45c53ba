"""All that a hub knows and need not keep over a restart. Several threads use it."""

import asyncio
import logging
import time
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any

from agora_server.core.embedding.state import EmbeddingState
from agora_server.core.lanes import Lanes
from agora_server.core.presence import LocalTracker, Tracker
from agora_server.core.refusal import Code
from agora_server.core.served import Served
from agora_server.core.spending import LocalSpending, Spending

log = logging.getLogger(__name__)

READS_PER_KEY = 2  # fewer than there are readers
WRITES_PER_KEY = 4
REFUSALS_KEPT = 50
SLOW_KEPT = 50
SLOW_SECONDS = 5
DAMAGE_ADVICE = (
    "The search index is damaged, so searches fail. Posts go on, and nothing is lost. "
    "An operator mends it with `agora doctor --rebuild-search`."
)


@dataclass
class IndexHealth:
    is_damaged: bool = False
    next_check: float = float("-inf")
    mending: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def advice(self) -> str | None:
        return DAMAGE_ADVICE if self.is_damaged else None

    def note_damage(self) -> None:
        if not self.is_damaged:
            log.error(DAMAGE_ADVICE)
        self.is_damaged = True


@dataclass(frozen=True)
class SweepRun:
    at: float
    """By the steady clock."""
    took_seconds: float
    actions: int


@dataclass(frozen=True)
class RefusedPost:
    at: float
    channel: str
    code: Code
    detail: str


@dataclass
class RefusedPosts:
    _by_seat: dict[str, deque[RefusedPost]] = field(default_factory=dict)

    def add(self, seat_id: str, refused: RefusedPost) -> None:
        self._by_seat.setdefault(seat_id, deque(maxlen=REFUSALS_KEPT)).append(refused)

    def move(self, seconds: float) -> None:
        """Follow a step of the clock."""
        for seat_id, posts in self._by_seat.items():
            moved = (replace(post, at=post.at + seconds) for post in posts)
            self._by_seat[seat_id] = deque(moved, maxlen=REFUSALS_KEPT)

    def since(self, seat_id: str, moment: float) -> list[RefusedPost]:
        """Oldest first."""
        return [post for post in list(self._by_seat.get(seat_id, ())) if post.at >= moment]


@dataclass(frozen=True)
class SlowRequest:
    method: str
    path: str
    seconds: float
    at: float


@dataclass
class SlowRequests:
    latest: deque[SlowRequest] = field(default_factory=lambda: deque(maxlen=SLOW_KEPT))

    def note(self, method: str, path: str, unasked_seconds: float, seconds: float) -> None:
        """`unasked_seconds` leaves out the wait that a long poll asked for."""
        if unasked_seconds >= SLOW_SECONDS:
            self.latest.append(SlowRequest(method, path, seconds, time.time() - seconds))


@dataclass
class Readiness:
    is_watched: bool = False
    """Something has asked `/readyz`, and needs time to notice a change."""
    is_draining: bool = False


@dataclass(slots=True)
class Memory:
    """Where several processes are one hub, `postgres/sharing.py` keeps most of it alike."""

    presence: Tracker = field(default_factory=LocalTracker)
    spending: Spending = field(default_factory=LocalSpending)
    refused_posts: RefusedPosts = field(default_factory=RefusedPosts)
    """So that an operator can see who is stuck."""
    slow_requests: SlowRequests = field(default_factory=SlowRequests)
    read_lanes: Lanes = field(default_factory=lambda: Lanes(READS_PER_KEY))
    backlog_lanes: Lanes = field(default_factory=lambda: Lanes(1))
    write_lanes: Lanes = field(default_factory=lambda: Lanes(WRITES_PER_KEY))
    dropped_blobs: deque[tuple[str, str]] = field(default_factory=deque)
    """The channel and id of each attachment whose pieces are yet to be deleted."""
    served: Served = field(default_factory=Served)
    readiness: Readiness = field(default_factory=Readiness)
    sweeps: dict[str, SweepRun] = field(default_factory=dict)
    """The latest run of each, by name."""
    index_health: IndexHealth = field(default_factory=IndexHealth)
    embedding: EmbeddingState = field(default_factory=EmbeddingState)
    rankings: dict[object, Any] = field(default_factory=dict)
    """Of `views/leaderboard.py`, which replaces the whole dict."""
    started_at: float = 0.0
    """By the steady clock."""
    own_rows_until: dict[tuple[str, str], int] = field(default_factory=dict)
    """By seat and channel, a seq up to which all rows after the cursor are the seat's own.

    A seat acks only others' rows, so where it alone posts, its cursor stays behind.
    """

    def move(self, seconds: float) -> None:
        """Follow a step of the clock."""
        self.presence.move(seconds)
        self.refused_posts.move(seconds)
