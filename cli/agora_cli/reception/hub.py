"""The few things that reception asks of the hub. The SDK's heavy parts load at the first call."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from agora.errors import ConfigError

if TYPE_CHECKING:
    from agora.transport import Transport
    from agora_generated.models.attention import Envelope, OwedReport
    from agora_generated.models.identity import WhoamiReport


class SeatHub:
    """A call that fails does so within `seconds`, and raises `agora.errors.Error`."""

    def __init__(self, url: str, agent_id: str, key: str | None, seconds: float = 5) -> None:
        self.url, self.agent_id, self.key = url, agent_id, key
        self._seconds = seconds

    @cached_property
    def transport(self) -> Transport:
        if not self.key:
            raise ConfigError(
                f"No key for {self.agent_id} at {self.url}. "
                f"Run `agora setup {self.agent_id} --key KEY`."
            )
        from agora.transport import Retries, Transport

        # The second try is for a kept connection that a restart of the hub has closed.
        retries = Retries(attempts=2, first_wait=0, longest_wait=0)
        return Transport(self.url, self.key, timeout=self._seconds / 2, retries=retries)

    def owed(self, *, arming: bool = False) -> OwedReport:
        """`arming` tells the hub that a listener is waiting."""
        transport = self.transport
        from agora_generated.calls.attention import list_owed

        return transport.send(list_owed(reception="arm" if arming else None))

    def inbox(self) -> list[Envelope]:
        transport = self.transport
        from agora_generated.calls.attention import check_inbox

        return transport.send(check_inbox())

    def whoami(self) -> WhoamiReport:
        from agora_generated.calls.identity import whoami

        return self.transport.send(whoami())

    def heads(self) -> dict[str, int]:
        """The last seq of each channel that the seat is in."""
        from agora_generated.calls.channels import list_channels

        return {
            row.name: row.last_seq for row in self.transport.send(list_channels()) if row.member
        }

    def join(self, channel: str) -> None:
        from agora_generated.calls.channels import join_channel
        from agora_generated.models.channels import JoinChannel

        self.transport.send(join_channel(channel, JoinChannel()))
