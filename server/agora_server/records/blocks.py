"""The kicks and bans in force."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

from agora.protocol.names import HUB
from agora.protocol.times import utc_minute
from agora_generated.models import moderation as wire
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records.seats import SeatDeleted

_COLUMNS = "scope, seat, imposed_by, imposed_at, expires_at, reason"
_IN_FORCE = "(expires_at IS NULL OR expires_at > ?)"


@dataclass(frozen=True)
class Block:
    scope: str
    seat: str
    imposed_by: str
    imposed_at: float
    expires_at: float | None
    reason: str

    def describe(self) -> str:
        place = "the hub" if self.scope == HUB else repr(self.scope)
        if self.expires_at is None:
            term = f"banned from {place}"
        else:
            term = f"kicked from {place} until {utc_minute(self.expires_at)}"
        why = f" ({self.reason})" if self.reason else ""
        return f"{self.seat!r} is {term} by {self.imposed_by}{why}."

    def as_wire(self) -> wire.Block:
        return wire.Block(
            scope=self.scope,
            agent_id=self.seat,
            imposed_by=self.imposed_by,
            imposed_at=self.imposed_at,
            expires_at=self.expires_at,
            reason=self.reason,
        )


class SeatBlocked(NamedTuple):
    """A fact: the seat was kicked or banned from the whole hub."""

    seat: str


class SeatUnblocked(NamedTuple):
    """A fact: its block from the whole hub was removed. One that runs out signals nothing."""

    seat: str


def find(tx: Tx, scope: str, seat_id: str) -> Block | None:
    sql = f"SELECT {_COLUMNS} FROM blocks WHERE scope = ? AND seat = ? AND {_IN_FORCE}"
    row = tx.one(sql, scope, seat_id, tx.now)
    return Block(*row) if row else None


def all_live(tx: Tx, scope: str | None = None) -> list[Block]:
    """Newest first."""
    sql = f"""SELECT {_COLUMNS} FROM blocks WHERE scope = coalesce(?, scope) AND {_IN_FORCE}
        ORDER BY imposed_at DESC"""
    return [Block(*row) for row in tx.all(sql, scope, tx.now)]


def refuse_if_blocked(tx: Tx, scope: str, seat_id: str) -> None:
    if block := find(tx, scope, seat_id):
        raise Refusal(
            Code.seat_blocked if scope == HUB else Code.channel_blocked,
            f"{block.describe()} Only a moderator can lift that early.",
        )


def put(tx: Tx, block: Block) -> None:
    """In place of the seat's earlier block in that scope."""
    remove(tx, block.scope, block.seat)
    tx.run(f"INSERT INTO blocks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", *astuple(block))
    if block.scope == HUB:
        tx.signal(SeatBlocked(block.seat))


def remove(tx: Tx, scope: str, seat_id: str) -> None:
    if tx.run("DELETE FROM blocks WHERE scope = ? AND seat = ?", scope, seat_id) and scope == HUB:
        tx.signal(SeatUnblocked(seat_id))


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM blocks WHERE seat = ?", deleted.seat)
