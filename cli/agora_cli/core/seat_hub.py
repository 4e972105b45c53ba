"""The few things that wiring and reception ask of the hub. The SDK loads at the first call."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from agora import config
from agora.errors import AgoraError, ConfigError, Error

if TYPE_CHECKING:
    from agora.cursor import Page
    from agora.transport import Transport
    from agora_generated.models.attention import OwedReport
    from agora_generated.models.identity import WhoamiReport
    from agora_generated.runtime import Call

AnswerT = TypeVar("AnswerT")


class SeatHub:
    """A call that fails does so within `seconds`, and raises `agora.errors.Error`."""

    def __init__(self, url: str, agent_id: str, key: str | None, seconds: float = 5) -> None:
        self.url, self.agent_id, self.key = url, agent_id, key
        self._seconds = seconds
        self._key_is_the_homes = False

    @classmethod
    def of_home(cls, url: str, agent_id: str, seconds: float = 5) -> SeatHub:
        """With the key in keys.json, if any, and the next one there after `agora rotate-key`."""
        hub = cls(url, agent_id, config.get_cached_key(url, agent_id), seconds)
        hub._key_is_the_homes = True
        return hub

    @property
    def epoch(self) -> str | None:
        return self._transport.epoch

    def send(self, call: Call[AnswerT]) -> AnswerT:
        self.follow()
        self._transport.key = key = self._needed_key()
        try:
            return self._transport.send(call)
        except AgoraError as error:
            if not (is_dead_key(error) and self.renew_key(key)):
                raise
        return self.send(call)

    def close(self) -> None:
        self._transport.close()

    def follow(self) -> str:
        """The hub's URL, which changes if this home's hub has moved since the last call."""
        if self._key_is_the_homes:
            self.url = config.current_url(self.url, self.agent_id)
        config.check_port_is_the_hubs(self.url)
        self._transport.base_url = self.url
        return self.url

    def renew_key(self, refused: str | None) -> bool:
        """True if there is now another key to try."""
        if self._key_is_the_homes:
            self.key = config.get_cached_key(self.url, self.agent_id) or self.key
        return self.key != refused

    def owed(self, *, arming: bool = False) -> OwedReport:
        """`arming` tells the hub that a listener is waiting."""
        self._needed_key()  # before the import, which a listener with no key is spared
        from agora_generated.calls.attention import list_owed

        return self.send(list_owed(reception="arm" if arming else None))

    def inbox(self) -> Page:
        self._needed_key()
        from agora.cursor import Cursor

        return Cursor(self).check_blocking(first_page=True)

    def whoami(self) -> WhoamiReport:
        from agora_generated.calls.identity import whoami

        return self._in_background(whoami())

    def is_paused(self) -> bool:
        return self.whoami().hub_state.state == "paused"

    def heads(self) -> dict[str, int]:
        """The last seq of each channel that the seat is in."""
        from agora_generated.calls.channels import list_channels

        return {row.name: row.last_seq for row in self.send(list_channels()) if row.member}

    def join(self, channel: str) -> None:
        from agora_generated.calls.channels import join_channel
        from agora_generated.models.channels import JoinChannel

        self._in_background(join_channel(channel, JoinChannel()))

    def _in_background(self, call: Call[AnswerT]) -> AnswerT:
        """Setting a seat up is no sign that its agent runs."""
        from agora.transport import in_background

        with in_background():
            return self.send(call)

    def _needed_key(self) -> str:
        if not self.key:
            raise ConfigError(
                f"No key for {self.agent_id} at {self.url}. "
                f"Run `agora setup {self.agent_id} --key KEY`."
            )
        return self.key

    @cached_property
    def _transport(self) -> Transport:
        from agora.transport import Retries, Transport

        # The second try is for a kept connection that a restart of the hub has closed.
        retries = Retries(attempts=2, first_wait=0, longest_wait=0)
        return Transport(self.url, self.key, timeout=self._seconds / 2, retries=retries)


def is_dead_key(error: Error) -> bool:
    return isinstance(error, AgoraError) and error.status_code == 401
