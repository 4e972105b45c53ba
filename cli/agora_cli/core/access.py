"""Base classes for verbs that talk to a hub. Nothing is looked up or sent until it is needed."""

import contextlib
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from agora import config
from agora.errors import AgoraError, Error
from agora.protocol.names import seat_name
from agora.protocol.text import did_you_mean
from agora_cli.core.command import Command
from agora_cli.core.failures import Failure, UsageError, followed_by
from agora_cli.core.options import option

if TYPE_CHECKING:
    from agora.transport import Transport
    from agora_generated.runtime import Call

T = TypeVar("T")


class Credentials(NamedTuple):
    id: str
    url: str
    key: str


def connect(url: str, key: str | None) -> "Transport":
    from agora.transport import Transport

    if key:
        config.check_port_is_the_hubs(url)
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

    def require(self, extension: str) -> None:
        from agora_generated.calls.service import check_health

        if extension not in (self.send(check_health()).extensions or ()):
            raise Failure(
                f"The hub at {self.url} lacks the `{extension}` extension, which this needs. "
                "Run that hub with this version of Agora."
            )


class SeatCommand(HubCommand):
    seat_option = option("--as", "ID", "The seat to act as", kind=seat_name)

    @cached_property
    def login(self) -> config.Login:
        return config.locate(self.seat_option, self.url_option, record=self._folder_record())

    def _folder_record(self) -> config.SeatRecord | None:
        return None if self.seat_option and self.url_option else config.read_seat_record()

    @property
    def named_seat(self) -> str | None:
        return self.login.agent_id

    @cached_property
    def url(self) -> str:
        return self.login.url

    @cached_property
    def seat(self) -> Credentials:
        if not self.named_seat and not self.login.variable_key:
            raise UsageError("it needs --as ID, or $AGORA_AGENT_ID.")
        key = self.login.seat_key()
        if self.named_seat:
            return Credentials(self.named_seat, self.url, key)
        from agora_generated.calls.identity import whoami

        return Credentials(connect(self.url, key).send(whoami()).id, self.url, key)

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
    def login(self) -> config.Login:
        if self.admin_key_option:
            return config.Login(config.hub_url(self.url_option), None)
        return config.locate(url=self.url_option)

    @cached_property
    def url(self) -> str:
        return self.login.url

    @cached_property
    def admin(self) -> "Transport":
        where = self.login._replace(url=self.url)
        key = where.admin_key(self.admin_key_option)
        if not key and where.withheld:
            raise Failure(
                f"Only this folder names {self.url}, and the home has no admin key for it. "
                "If you trust it, name it with --url."
            )
        return connect(self.url, key or config.admin_key(self.url))

    @cached_property
    def hub(self) -> "Transport":
        return self.admin


class StaffCommand(SeatCommand, AdminCommand):
    """Acts as the seat named by `--as`, else with the admin key, else as the default seat."""

    seat_option = option("--as", "ID", "Act as this seat, not with the admin key", kind=seat_name)

    def _folder_record(self) -> config.SeatRecord | None:
        """A key on the command line is not for a hub that a folder names."""
        record = super()._folder_record()
        return record._replace(url="") if record and self.admin_key_option else record

    @cached_property
    def acts_as_seat(self) -> bool:
        if self.seat_option:
            return True
        has_seat = self.named_seat or self.login.variable_key
        return bool(has_seat) and not self.login.admin_key(self.admin_key_option)

    @cached_property
    def hub(self) -> "Transport":
        return connect(self.url, self.seat.key) if self.acts_as_seat else self.admin
