"""What the rules of a key are given, and the checks that store and file writes share."""

from dataclasses import dataclass
from typing import Any

from agora_server.channels import rooms
from agora_server.channels.rooms import Room
from agora_server.identity.seats import Seat
from agora_server.moderation import pause
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store.entries import Entry


@dataclass(frozen=True, slots=True)
class Write:
    seat: Seat
    room: Room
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


def enter_to_write(tx: Tx, seat: Seat, channel: str) -> Room:
    room = rooms.enter(tx, seat, channel)
    pause.check(tx, seat, channel)
    return room


def governs(seat: Seat, room: Room) -> bool:
    return seat.operator or room.role == "owner"


def check_version(what: str, expected: int | None, current: int) -> None:
    if expected is not None and expected != current:
        raise Refusal(
            Code.version_conflict,
            f"{what!r} is at version {current}, not {expected}. Read it again, merge your change "
            f"and write with expect_version={current}.",
            current_version=current,
        )
