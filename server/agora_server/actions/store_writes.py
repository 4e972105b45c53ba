"""What the rules of a key are given, and the checks that every write to a channel shares."""

from typing import Any, NamedTuple

from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, pauses
from agora_server.records.channels import Channel
from agora_server.records.entries import Entry
from agora_server.records.seats import Seat


class Write(NamedTuple):
    seat: Seat
    channel: Channel
    key: str
    value: Any
    stored: Entry | None

    @property
    def name(self) -> str:
        """The key without its prefix."""
        return self.key.partition(":")[2]

    def was(self, field: str) -> Any:
        """That field of the value being replaced, or None."""
        return self.stored.fields.get(field) if self.stored else None

    def require_name(self) -> None:
        if not self.name.strip():
            raise Refusal(Code.invalid_store_key, f"Put a name after the prefix {self.key!r}.")


def enter_to_write(tx: Tx, seat: Seat, channel: str) -> Channel:
    found = channels.enter(tx, seat, channel)
    pauses.check(tx, seat, channel)
    return found


def governs(seat: Seat, channel: Channel) -> bool:
    return seat.operator or channel.role == "owner"


def check_version(what: str, expected: int | None, current: int) -> None:
    if expected is not None and expected != current:
        raise Refusal(
            Code.version_conflict,
            f"{what!r} is at version {current}, not {expected}. Read it again, merge your change "
            f"and write with expect_version={current}.",
            current_version=current,
        )
