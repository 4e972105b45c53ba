"""Base classes for verbs that talk to a hub. Nothing is looked up or sent until it is needed."""

import contextlib
import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from agora import config
from agora.errors import AgoraError, Error
from agora.protocol.text import did_you_mean
from agora_cli.command import Command
from agora_cli.failures import UsageError, followed_by
from agora_cli.options import option

if TYPE_CHECKING:
    from agora.transport import Transport
    from agora_generated.runtime import Call

T = TypeVar("T")


class Seat(NamedTuple):
    id: str
    url: str
    key: str


def seat_name(word: str) -> str:
    """`@ana`, as messages write it, is `ana`."""
    return word.strip().removeprefix("@")


def connect(url: str, key: str | None) -> "Transport":
    from agora.transport import Transport

    return Transport(url, key)


class HubCommand(Command):
    url_option = option("--url", "URL", "The hub (default: $AGORA_URL, else the saved one)")

    @cached_property
    def url(self) -> str:
        return config.hub_url(self.url_option)

    @cached_property
    def hub(self) -> "Transport":
        return connect(self.url, None)

    def send(self, call: "Call[T]") -> T:
        return self.hub.send(call)


class SeatCommand(HubCommand):
    seat_option = option("--as", "ID", "The seat to act as", kind=seat_name)

    @cached_property
    def named_seat(self) -> str | None:
        """None when only `$AGORA_API_KEY` says who acts, or nothing does."""
        named = self.seat_option or os.environ.get("AGORA_AGENT_ID")
        if named or os.environ.get("AGORA_API_KEY"):
            return named or None
        record = config.read_seat_record()
        return record.agent_id if record else None

    @cached_property
    def url(self) -> str:
        if self.url_option or os.environ.get("AGORA_URL") or os.environ.get("AGORA_API_KEY"):
            return config.hub_url(self.url_option)
        # Anyone can ship a folder with a record, so its hub counts only if this home knows it.
        record = config.read_seat_record()
        wired = record and record.agent_id == self.named_seat
        if record and wired and config.get_cached_key(record.url, record.agent_id):
            return config.normal_url(record.url)
        return config.hub_url()

    @cached_property
    def seat(self) -> Seat:
        if not self.named_seat and not os.environ.get("AGORA_API_KEY"):
            raise UsageError("it needs --as ID, or $AGORA_AGENT_ID.")
        key = config.seat_key(self.url, self.named_seat)
        if self.named_seat:
            return Seat(self.named_seat, self.url, key)
        from agora_generated.calls.identity import whoami

        return Seat(connect(self.url, key).send(whoami()).id, self.url, key)

    @cached_property
    def hub(self) -> "Transport":
        return connect(self.url, self.seat.key)

    def send(self, call: "Call[T]") -> T:
        """A refusal of a mistyped channel or peer also names the one that was probably meant."""
        try:
            return self.hub.send(call)
        except AgoraError as error:
            if error.status_code in (403, 404) and "Did you mean" not in str(error):
                with contextlib.suppress(Error):
                    if hint := self._near_match(call.path_values):
                        error.detail = followed_by(error.detail, hint)
            raise

    def _near_match(self, named: Mapping[str, object]) -> str:
        from agora_generated.calls.channels import list_channels
        from agora_generated.calls.presence import list_presence

        if "peer" in named:
            typed, known = named["peer"], [it.agent_id for it in self.hub.send(list_presence())]
        elif "channel" in named:
            typed, known = named["channel"], [it.name for it in self.hub.send(list_channels())]
        else:
            return ""
        return "" if typed in known else did_you_mean(str(typed), known)


class AdminCommand(HubCommand):
    admin_key_option = option(
        "--admin-key", "KEY", "The admin key (default: $AGORA_ADMIN_KEY, else the saved one)"
    )

    @cached_property
    def admin(self) -> "Transport":
        return connect(self.url, config.admin_key(self.url, self.admin_key_option))

    @cached_property
    def hub(self) -> "Transport":
        return self.admin


class StaffCommand(SeatCommand, AdminCommand):
    """Acts as the seat named by `--as`, else with the admin key, else as the default seat."""

    seat_option = option("--as", "ID", "Act as this seat, not with the admin key", kind=seat_name)

    @cached_property
    def acts_as_seat(self) -> bool:
        if self.seat_option:
            return True
        has_seat = self.named_seat or os.environ.get("AGORA_API_KEY")
        return bool(has_seat) and not config.find_admin_key(self.url, self.admin_key_option)

    @cached_property
    def hub(self) -> "Transport":
        return connect(self.url, self.seat.key) if self.acts_as_seat else self.admin
