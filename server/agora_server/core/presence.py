"""What the hub has seen of each seat since it started."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Protocol

from agora_generated.models.presence import Presence

ACTIVE_SECONDS = 600
ARMED_SECONDS = 2700
JUST_LEFT_SECONDS = 120
WORKING_SECONDS = 30
HEARD_SECONDS = 6 * 3600

Reception = Literal["armed", "stale", "unknown"]


class Tracker(Protocol):
    """Times are by the wall clock. Any thread may call it."""

    def saw_request(self, seat: str, now: float) -> None: ...

    def saw_listener(self, seat: str, now: float) -> None: ...

    def declare(self, seat: str, state: str, now: float) -> Presence: ...

    def connected(
        self, seat: str, clock: Callable[[], float]
    ) -> contextlib.AbstractContextManager[None]:
        """Held for as long as one of the seat's sockets is open."""

    def move(self, seconds: float) -> None:
        """Follow a step of the clock."""

    def presence(self, seat: str, now: float) -> Presence: ...

    def is_offline(self, seat: str, now: float) -> bool: ...

    def activity(self, seat: str, now: float) -> str:
        """The state of its presence, but `working` also if it lately said so without a socket."""

    def reception(self, seat: str, now: float) -> Reception:
        """Whether a listener has lately said that it waits for this seat."""

    def last_reception(self, seat: str) -> float | None: ...

    def last_contact(self, seat: str, now: float) -> float | None:
        """None if there has been none since the hub started."""

    def heard_lately(self, now: float) -> list[str]:
        """In `HEARD_SECONDS`. Sorted."""

    def present(self, now: float) -> list[str]:
        """The seats that are not offline. Sorted."""
        return [seat for seat in self.heard_lately(now) if not self.is_offline(seat, now)]


@dataclass(slots=True)
class Sightings:
    sockets: int = 0
    declared: tuple[str, float] | None = None
    last_request: float | None = None
    last_reception: float | None = None
    last_close: float | None = None


def _recent(moment: float | None, now: float, seconds: float) -> float:
    """The moment if it is that recent, else 0."""
    return moment if moment is not None and now - moment <= seconds else 0.0


@dataclass
class LocalTracker(Tracker):
    """For a hub that is one process."""

    _seats: dict[str, Sightings] = field(default_factory=dict)
    _lately: set[str] = field(default_factory=set)
    """All that were heard from lately, and some more until that is next asked."""

    def _sightings(self, seat: str) -> Sightings:
        self._lately.add(seat)
        return self._seats.get(seat) or self._seats.setdefault(seat, Sightings())

    def move(self, seconds: float) -> None:
        for seen in list(self._seats.values()):
            seen.last_request = seen.last_request and seen.last_request + seconds
            seen.last_reception = seen.last_reception and seen.last_reception + seconds
            seen.last_close = seen.last_close and seen.last_close + seconds
            if declared := seen.declared:
                seen.declared = (declared[0], declared[1] + seconds)

    def saw_request(self, seat: str, now: float) -> None:
        self._sightings(seat).last_request = now

    def saw_listener(self, seat: str, now: float) -> None:
        self._sightings(seat).last_reception = now

    def declare(self, seat: str, state: str, now: float) -> Presence:
        self._sightings(seat).declared = (str(state), now)
        return Presence(agent_id=seat, state=str(state), updated_at=now)

    @contextlib.contextmanager
    def connected(self, seat: str, clock: Callable[[], float]) -> Iterator[None]:
        self._count_sockets(seat, 1, clock())
        try:
            yield
        finally:
            self._count_sockets(seat, -1, clock())

    def _count_sockets(self, seat: str, more: int, now: float) -> None:
        seen = self._sightings(seat)
        seen.sockets += more
        if seen.sockets:
            seen.declared = seen.declared or ("idle", now)
        else:
            seen.declared, seen.last_close = None, now

    def presence(self, seat: str, now: float) -> Presence:
        seen = self._seats.get(seat) or Sightings()
        contact = max(
            _recent(seen.last_request, now, ACTIVE_SECONDS),
            _recent(seen.last_reception, now, ARMED_SECONDS),
        )
        if seen.sockets and (declared := seen.declared):
            state, at = declared
        elif contact:
            state, at = "active", contact
        else:
            state, at = "offline", _recent(seen.last_close, now, JUST_LEFT_SECONDS)
        return Presence(agent_id=seat, state=state, updated_at=at)

    def is_offline(self, seat: str, now: float) -> bool:
        return self.presence(seat, now).state == "offline"

    def activity(self, seat: str, now: float) -> str:
        state, at = (self._seats.get(seat) or Sightings()).declared or ("", None)
        is_working = state == "working" and _recent(at, now, WORKING_SECONDS)
        return state if is_working else self.presence(seat, now).state

    def reception(self, seat: str, now: float) -> Reception:
        mark = self.last_reception(seat)
        if mark is None:
            return "unknown"
        return "armed" if now - mark <= ARMED_SECONDS else "stale"

    def last_reception(self, seat: str) -> float | None:
        return seen.last_reception if (seen := self._seats.get(seat)) else None

    def last_contact(self, seat: str, now: float) -> float | None:
        if (seen := self._seats.get(seat)) is None:
            return None
        if seen.sockets:
            return now
        moments = (seen.last_request, seen.last_reception, seen.last_close)
        return max((moment for moment in moments if moment is not None), default=None)

    def heard_lately(self, now: float) -> list[str]:
        def is_heard(seat: str) -> bool:
            return bool(_recent(self.last_contact(seat, now), now, HEARD_SECONDS))

        for seat in list(self._lately):
            if not is_heard(seat):
                self._lately.discard(seat)
                if is_heard(seat):  # on another thread, just now
                    self._lately.add(seat)
        return sorted(self._lately.copy())
