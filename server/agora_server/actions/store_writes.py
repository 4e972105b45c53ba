"""What the rules of a key are given, and what follows from a write to the store."""

import hashlib
import json
from typing import Any, NamedTuple

from agora.protocol.names import HUB
from agora.protocol.text import elide, one_line
from agora_generated.models.messages import Status
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, log, members, pauses, posted_once
from agora_server.records.channels import Channel
from agora_server.records.claims import Claim
from agora_server.records.entries import Entry
from agora_server.records.rows import Row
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


NEEDS_SHOWN = 400


def find(tx: Tx, claim: Claim) -> Row | None:
    """The row that was sent for what the claim needs now."""
    return posted_once.find(tx, claim.entry.channel, _once_key(claim), HUB)


def ring(tx: Tx, claim: Claim) -> Row | None:
    """Append the row if the claim calls for one that was never sent. Returns only a new row."""
    entry, needed = claim.entry, claim.needs_from
    waits = claim.is_parked and not claim.is_done and needed
    if not waits or not members.is_member(tx, entry.channel, needed) or find(tx, claim):
        return None
    needs = elide(one_line(claim.needs), NEEDS_SHOWN)
    body = (
        f"{entry.updated_by} has parked {entry.key!r} until you act. In its words, it needs: "
        f"{needs!r}. Reply here when that is done, or say why it cannot be."
    )
    row = log.announce(tx, entry.channel, body, status=Status.open, to=[needed])
    posted_once.take(tx, _once_key(claim), row)
    return row


def _once_key(claim: Claim) -> str:
    need = json.dumps([claim.entry.key, claim.needs_from, claim.needs])
    return "blocker:" + hashlib.sha256(need.encode()).hexdigest()
