"""Sign-in links, and the sessions that they become."""

import secrets
from dataclasses import dataclass

from agora_generated import limits
from agora_generated.models.sessions import OpenedSession, SeatSession, SignInLink
from agora_server.core import keys
from agora_server.core.events import Changed, CutOff
from agora_server.core.tx import Tx

_LINK_PREFIX = "agora-link_"
_SESSION_PREFIX = "agora-session_"
_COLUMNS = "id, seat, origin, label, created_at, expires_at, token_hash, is_open"


@dataclass(frozen=True)
class Stored:
    id: str
    seat: str
    origin: str
    label: str
    created_at: float
    expires_at: float
    token_hash: str
    is_open: bool

    def as_wire(self, asking_token: str) -> SeatSession:
        return SeatSession(
            id=self.id,
            seat=self.seat,
            origin=self.origin,
            label=self.label,
            created_at=self.created_at,
            expires_at=self.expires_at,
            current=self.token_hash == keys.digest(asking_token),
        )


def is_token(credential: str) -> bool:
    return credential.startswith(_SESSION_PREFIX)


def mint_link(tx: Tx, seat_id: str, session_seconds: float) -> SignInLink:
    end(tx, of_seat(tx, seat_id)[: 1 - limits.SESSIONS_PER_SEAT])
    token, expires_at = keys.mint(_LINK_PREFIX), tx.now + limits.SIGN_IN_LINK_SECONDS
    tx.run(
        """INSERT INTO sessions (id, token_hash, seat, is_open, seconds, origin, label,
        created_at, expires_at) VALUES (?, ?, ?, 0, ?, '', '', ?, ?)""",
        *(secrets.token_hex(8), keys.digest(token), seat_id, session_seconds, tx.now, expires_at),
    )
    return SignInLink(token=token, expires_at=expires_at)


def spend_link(tx: Tx, link: str, origin: str, label: str) -> OpenedSession | None:
    token = keys.mint(_SESSION_PREFIX)
    tx.run(
        """UPDATE sessions SET token_hash = ?, is_open = 1, origin = ?, label = ?, created_at = ?,
        expires_at = ? + seconds WHERE token_hash = ? AND is_open = 0 AND expires_at > ?""",
        *(keys.digest(token), origin, label, tx.now, tx.now, keys.digest(link), tx.now),
    )
    if (opened := find(tx, token)) is None:
        return None
    tx.emit(Changed("sessions", seat=opened.seat))
    return OpenedSession(token=token, session=opened.as_wire(token))


def find(tx: Tx, token: str) -> Stored | None:
    """Only a session that is live."""
    where = "token_hash = ? AND is_open = 1 AND expires_at > ?"
    return next(iter(_select(tx, where, keys.digest(token), tx.now)), None)


def of_seat(tx: Tx, seat_id: str) -> list[Stored]:
    """Its live sessions and links, oldest first."""
    return _select(tx, "seat = ? AND expires_at > ?", seat_id, tx.now)


def end(tx: Tx, ending: list[Stored]) -> None:
    for stored in ending:
        tx.run("DELETE FROM sessions WHERE id = ?", stored.id)
        tx.emit(CutOff(stored.seat, "session-ended", stored.token_hash))
        tx.emit(Changed("sessions", seat=stored.seat))


def end_all_of(tx: Tx, seat_id: str) -> None:
    """The caller cuts the seat's sockets off, with its own reason."""
    tx.run("DELETE FROM sessions WHERE seat = ?", seat_id)


def end_everyones(tx: Tx) -> None:
    tx.run("DELETE FROM sessions")


def end_expired(tx: Tx) -> int:
    expired = _select(tx, "expires_at <= ?", tx.now)
    end(tx, expired)
    return len(expired)


def _select(tx: Tx, where: str, *values: object) -> list[Stored]:
    sql = f"SELECT {_COLUMNS} FROM sessions WHERE {where} ORDER BY created_at, id"
    return [Stored(*row) for row in tx.all(sql, *values)]
