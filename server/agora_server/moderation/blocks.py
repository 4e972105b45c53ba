"""The kicks and bans in force."""

import time
from dataclasses import dataclass

from agora.protocol.names import HUB
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx

COLUMNS = "scope, seat, imposed_by, imposed_at, expires_at, reason"
IN_FORCE = "(expires_at IS NULL OR expires_at > ?)"


@dataclass(frozen=True)
class Block:
    scope: str
    seat: str
    imposed_by: str
    imposed_at: float
    expires_at: float | None
    reason: str


def find(tx: Tx, scope: str, seat_id: str) -> Block | None:
    sql = f"SELECT {COLUMNS} FROM blocks WHERE scope = ? AND seat = ? AND {IN_FORCE}"
    row = tx.one(sql, scope, seat_id, tx.now)
    return Block(*row) if row else None


def refuse_if_blocked(tx: Tx, scope: str, seat_id: str) -> None:
    block = find(tx, scope, seat_id)
    if block is None:
        return
    place = "the hub" if scope == HUB else repr(scope)
    if block.expires_at is None:
        term = f"banned from {place}"
    else:
        until = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(block.expires_at))
        term = f"kicked from {place} until {until}"
    why = f" ({block.reason})" if block.reason else ""
    raise Refusal(
        Code.seat_blocked if scope == HUB else Code.channel_blocked,
        f"{seat_id!r} is {term} by {block.imposed_by}{why}. Only a moderator can lift that early.",
    )
