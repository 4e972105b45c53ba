"""One request by a signed-in seat. The console can do only what that seat's session can."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from agora.client import BlockingClient
from agora.errors import AgoraError
from agora.protocol.names import is_dm
from agora_console.core import door
from agora_console.core.inputs import Inputs
from agora_generated.models.browsing import SeatSummary, UnreadCount
from agora_generated.models.identity import WhoamiReport
from agora_generated.models.sessions import SeatSession
from agora_generated.runtime import AnswerT, Call

_MINUTES_IN_A_DAY = 1440


class Hub(BlockingClient):
    """A form that is sent twice takes effect once, as its writes repeat their keys."""

    form_digest: str | None = None
    _writes = 0

    def send(self, call: Call[AnswerT], *, idempotency_key: str | None = None) -> AnswerT:
        if self.form_digest and call.retry == "keyed":
            self._writes += 1
            idempotency_key = f"{self.form_digest}-{self._writes}"
        return super().send(call, idempotency_key=idempotency_key)


@dataclass
class Visit:
    hub: Hub
    cookies: Mapping[str, str]
    given: Inputs = field(default_factory=lambda: Inputs({}))

    @cached_property
    def session(self) -> SeatSession:
        """A key is no session, and a seat that is blocked has none."""
        for session in self.hub.list_sessions():
            if session.current:
                return session
        raise door.signed_out()

    @cached_property
    def me(self) -> WhoamiReport:
        return self.hub.whoami()

    @cached_property
    def seats(self) -> list[SeatSummary]:
        return self.hub.list_seats()

    @cached_property
    def unread(self) -> dict[str, UnreadCount]:
        """Of each channel that the seat is in."""
        return {it.channel: it for it in self.hub.count_unread()}

    @property
    def rooms(self) -> list[str]:
        return [name for name in self.unread if not is_dm(name)]

    @property
    def utc_offset(self) -> int:
        """The reader's, in seconds, which the script leaves in a cookie."""
        with contextlib.suppress(ValueError):
            if abs(minutes := int(self.cookies.get("agora-zone", ""))) < _MINUTES_IN_A_DAY:
                return 60 * minutes
        return 0


@contextlib.contextmanager
def if_allowed() -> Iterator[None]:
    """For a part of a page that may be absent, or not this seat's to see."""
    try:
        yield
    except AgoraError as refusal:
        if refusal.status_code not in (400, 403, 404, 422):
            raise
