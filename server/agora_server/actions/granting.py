"""Gives, lists and ends grants."""

from agora.protocol.names import dm_peer, is_dm
from agora.protocol.times import utc_minute
from agora_generated import limits
from agora_generated.models.delegation import SetDelegation
from agora_generated.models.standing import Delegation
from agora_server.actions import built_in, gates, registering
from agora_server.core.cleaning import clean_line
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, grants, seats, visibility
from agora_server.records.grants import POWERS, Grant
from agora_server.records.seats import Seat

DAY = 86400
DEFAULT_SECONDS = 7 * DAY
DEFAULT_PROXY_SECONDS = DAY


def give(tx: Tx, request: SetDelegation) -> Grant:
    seat_id = _checked_seat(tx, request)
    powers = _checked_powers(request.powers)
    seconds = _checked_life(request.ttl_seconds, is_proxy="proxy" in powers)
    scope = _checked_scope(tx, seat_id, request.scope.strip(), is_proxy="proxy" in powers)
    note = clean_line(request.note, limits.DELEGATION_NOTE_CHARS, "note")

    end_expired(tx)
    old = grants.find(tx, seat_id)
    since = _reporting_since(tx, old, scope) if "reporting" in powers else None
    grant = Grant(seat_id, powers, tx.now, tx.now + seconds, note, scope, since)
    grants.put(tx, grant)
    if old:
        gates.withdraw_proxy_grants(tx, old)
    _announce(tx, grant, is_repeat=old is not None and _terms(old) == _terms(grant))
    return grant


def revoke(tx: Tx, seat_id: str) -> bool:
    """False if the seat holds no grant."""
    grant = grants.find(tx, seat_id)
    if grant:
        _end(tx, grant)
        _tell_overseers(tx, grant, f"The delegation of {seat_id} is revoked.")
    return grant is not None


def end_expired(tx: Tx) -> int:
    """An expired grant already has no power. This undoes what rested on it."""
    expired = grants.all_expired(tx)
    for grant in expired:
        _end(tx, grant)
    return len(expired)


def end_unannounced(tx: Tx, seat_id: str) -> None:
    if grant := grants.find(tx, seat_id):
        _end(tx, grant)


def _end(tx: Tx, grant: Grant) -> None:
    grants.remove(tx, grant.seat)
    gates.withdraw_proxy_grants(tx, grant)
    built_in.reseat_alert_readers(tx)


def _checked_seat(tx: Tx, request: SetDelegation) -> str:
    seat = seats.get(tx, request.agent_id)
    if seat.operator:
        raise _refusal(f"{seat.id!r} is an operator and has every power already.")
    if not seat.is_active:
        raise _refusal(f"{seat.id!r} is retired. Bring it back first, or pick another seat.")
    if request.mission is not None:
        registering.set_mission(tx, seat.id, request.mission)
    elif not seat.mission:
        raise Refusal(
            Code.blank_mission,
            f"{seat.id!r} has no mission, and a delegate needs one. Send `mission` too "
            "(--mission in the CLI).",
        )
    return seat.id


def _checked_powers(given: list[str]) -> list[str]:
    if not given or not set(given) <= set(POWERS):
        raise _refusal(f"`powers` must be one or more of {', '.join(POWERS)}.")
    return sorted(set(given))


def _checked_life(seconds: float | None, *, is_proxy: bool) -> float:
    if seconds is None:
        return DEFAULT_PROXY_SECONDS if is_proxy else DEFAULT_SECONDS
    most = limits.PROXY_SECONDS if is_proxy else limits.DELEGATION_SECONDS
    if not 0 < seconds <= most:
        what = "A delegation with `proxy`" if is_proxy else "A delegation"
        detail = f"{what} lasts up to {most // DAY} days: `ttl_seconds` above 0 and up to {most}."
        raise Refusal(Code.out_of_range, detail)
    return seconds


def _checked_scope(tx: Tx, seat_id: str, scope: str, *, is_proxy: bool) -> str:
    if is_proxy and not scope:
        raise _refusal("`proxy` needs a `scope`: a channel, or `*` for the whole hub.")
    if is_dm(scope) and not seats.is_operator(tx, dm_peer(scope, seat_id)):
        raise _refusal("A direct channel is a `scope` only if it is with an operator. Name a room.")
    if scope not in ("", "*") and channels.get(tx, scope, seat_id).role is None:
        raise _refusal(f"{seat_id!r} is not a member of {scope!r}. Have it join first.")
    return scope


def _reporting_since(tx: Tx, old: Grant | None, scope: str) -> float:
    same_scope = old is not None and (old.scope or "*") == (scope or "*")
    return (old.reporting_since if old and same_scope else None) or tx.now


def _terms(grant: Grant) -> tuple[list[str], str, int]:
    return grant.powers, grant.scope, int(grant.expires_at)


def _announce(tx: Tx, grant: Grant, *, is_repeat: bool) -> None:
    place = "the whole hub" if grant.is_hub_wide else repr(grant.scope)
    terms = f"{', '.join(grant.powers)} in {place} until {utc_minute(grant.expires_at)}"
    note = f" Note: {grant.note}" if grant.note else ""
    _tell_overseers(tx, grant, f"{grant.seat} is a delegate, with {terms}.{note}")
    if not is_repeat:
        advice = "Call read_charter() for your part of the charter and the delegate's brief."
        if _is_public(tx, grant):
            built_in.alert(tx, f"You hold {terms}. {advice}", to=[grant.seat])
        else:
            built_in.tell(tx, grant.seat, f"You hold {terms}. {advice}")


def _is_public(tx: Tx, grant: Grant) -> bool:
    return grant.is_hub_wide or visibility.is_public(tx, grant.scope)


def _tell_overseers(tx: Tx, grant: Grant, body: str) -> None:
    if _is_public(tx, grant):
        built_in.alert(tx, body)
        return
    built_in.open_alerts(tx)  # a reporting delegate reads it, whatever its scope
    for operator in visibility.those_who_may_know(tx, seats.operator_ids(tx), grant.scope):
        built_in.tell(tx, operator, body)


def _refusal(detail: str) -> Refusal:
    return Refusal(Code.invalid_delegation, detail)


def for_seat(tx: Tx, seat: Seat) -> list[Delegation]:
    return [
        grant.as_delegation()
        for grant in grants.all_live(tx)
        if grant.is_hub_wide or grant.seat == seat.id or visibility.may_know(tx, seat, grant.scope)
    ]
