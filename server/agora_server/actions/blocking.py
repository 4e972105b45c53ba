"""Imposes and lifts blocks. A scope is a channel, or `hub`."""

from agora.protocol.names import HUB, HUB_ALERTS, is_dm
from agora_generated import limits
from agora_generated.models.moderation import ImposeBlock
from agora_server.actions import built_in, granting
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line
from agora_server.core.events import Changed, CutOff
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blocks, channels, grants, log, members, seats, sessions, visibility
from agora_server.records.blocks import Block
from agora_server.records.seats import Seat


def impose(tx: Tx, by: Seat, scope: str, request: ImposeBlock) -> Block:
    _require_moderator(tx, by, scope)
    target = seats.get(tx, request.agent)
    _check_target(tx, by, target)
    if scope != HUB:
        _check_channel(tx, scope, target)
    ends = _checked_end(tx, request.seconds)
    reason = clean_line(request.reason, limits.REASON_CHARS, "reason")

    budgets.spend_change(tx, by.id)
    block = Block(scope, target.id, by.id, tx.now, ends, reason)
    blocks.put(tx, block)
    if scope == HUB:
        if ends is None:
            granting.revoke(tx, target.id)
        sessions.end_all_of(tx, target.id)
        tx.emit(CutOff(target.id, "hub-blocked"))
    else:
        members.drop_out(tx, scope, target.id)
    _announce(tx, scope, block.describe())
    return block


def lift(tx: Tx, by: Seat, scope: str, seat_id: str) -> bool:
    """False if no block was in force."""
    _require_moderator(tx, by, scope)
    block = blocks.find(tx, scope, seat_id)
    if block:
        blocks.remove(tx, scope, seat_id)
        _announce(tx, scope, f"{by.id} lifted the block on {seat_id}.")
    return block is not None


def may_see(tx: Tx, seat: Seat, block: Block) -> bool:
    is_own = block.imposed_by == seat.id
    return block.scope == HUB or is_own or visibility.may_know(tx, seat, block.scope)


def _moderates(tx: Tx, seat: Seat, scope: str) -> bool:
    is_delegated = grants.has_power(tx, seat.id, scope, "moderation")
    return seat.operator or is_delegated or members.role_of(tx, scope, seat.id) == "owner"


def _require_moderator(tx: Tx, seat: Seat, scope: str) -> None:
    if not _moderates(tx, seat, scope):
        owner, place = ("", "the whole hub") if scope == HUB else ("its owner, ", repr(scope))
        raise Refusal(
            Code.moderator_required,
            f"Blocks in {place} are for {owner}an operator or a delegate with `moderation` there. "
            "Ask one of them.",
        )


def _check_target(tx: Tx, by: Seat, target: Seat) -> None:
    if target.id == by.id:
        raise Refusal(Code.self_target, "You cannot block yourself. Leave the channel instead.")
    if target.operator:
        raise Refusal(Code.target_is_operator, f"{target.id!r} is an operator: none is blocked.")
    if not by.operator and grants.find(tx, target.id):
        detail = f"{target.id!r} is a delegate, whom only an operator can block. Ask one."
        raise Refusal(Code.target_is_protected, detail)


def _check_channel(tx: Tx, channel: str, target: Seat) -> None:
    if is_dm(channel):
        raise Refusal(Code.direct_channel, "Nobody is blocked from a direct channel. Leave it.")
    found = channels.get(tx, channel, target.id)
    if channel == HUB_ALERTS:
        detail = f"The hub decides who reads {HUB_ALERTS!r}. Revoke the delegation instead."
        raise Refusal(Code.built_in_channel, detail)
    if found.role == "owner" or found.created_by == target.id:
        detail = f"{target.id!r} owns {channel!r}. Archive the channel, or block it from the hub."
        raise Refusal(Code.target_is_protected, detail)


def _checked_end(tx: Tx, seconds: float | None) -> float | None:
    if seconds is None:
        return None
    if not 0 < seconds <= limits.KICK_SECONDS:
        detail = f"`seconds` must be above 0 and up to {limits.KICK_SECONDS}. Omit it for a ban."
        raise Refusal(Code.out_of_range, detail)
    return tx.now + seconds


def _announce(tx: Tx, scope: str, body: str) -> None:
    if scope == HUB:
        tx.emit(Changed("seats"))
        built_in.alert(tx, body)
    else:
        log.announce(tx, scope, body)
