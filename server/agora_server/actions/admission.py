"""Decides whether a key may call an operation."""

import hmac

from agora.protocol.names import HUB
from agora_generated.runtime import Access
from agora_server.core import keys
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blocks, seats, sessions
from agora_server.records.seats import Seat


def admit(tx: Tx, access: Access, key: str, background: bool = False) -> Seat | None:
    """The calling seat; None for the admin key, or where no key is needed."""
    seat = identify(tx, access, key, background)
    if access == "admin" and not _is_admin(tx, key):
        raise Refusal(Code.admin_required, "This needs the hub's admin key, not a seat's key.")
    if access == "staff" and seat is not None:
        require_operator(seat, "do this")
    return seat


def identify(tx: Tx, access: Access, key: str, background: bool = False) -> Seat | None:
    """The part of `admit` that comes before a request's schema is checked."""
    if access == "open":
        return None
    if access == "seat" or not key or (access == "staff" and not _is_admin(tx, key)):
        return seat_of(tx, key, background)
    return None


def seat_of(tx: Tx, key: str, background: bool = False) -> Seat:
    if not key:
        raise Refusal(Code.key_required, "Send your key as `Authorization: Bearer KEY`.")
    found = _in_session(tx, key) if sessions.is_token(key) else seats.with_key(tx, keys.digest(key))
    if found is None:
        raise Refusal(
            Code.unknown_key,
            "This key belongs to no seat on this hub. Check the hub's URL, or ask its operator "
            "for a seat key.",
        )
    seat, was_ever_blocked = found
    if was_ever_blocked:
        blocks.refuse_if_blocked(tx, HUB, seat.id)
    if not seat.is_active:
        raise Refusal(Code.seat_retired, f"{seat.id!r} is retired. An operator can bring it back.")
    if not background:
        tx.memory.presence.saw_request(seat.id, tx.now)
    return seat


def _in_session(tx: Tx, token: str) -> tuple[Seat, bool]:
    if (session := sessions.find(tx, token)) is None:
        raise Refusal(Code.unknown_key, "This session has ended. Sign in with `agora console`.")
    return seats.get(tx, session.seat), True


def refuse_session(key: str) -> None:
    if sessions.is_token(key):
        detail = "A session cannot make credentials. Use the seat's key for this."
        raise Refusal(Code.session_not_enough, detail)


def require_operator(seat: Seat, to_do: str) -> None:
    if not seat.operator:
        raise Refusal(Code.operator_required, f"Only an operator can {to_do}. Ask one.")


def _is_admin(tx: Tx, key: str) -> bool:
    return hmac.compare_digest(key.encode(), tx.settings.admin_key.encode())
