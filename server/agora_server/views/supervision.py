"""What a delegate can do for a channel: who is idle, and which blocked claims it can move."""

from collections.abc import Iterator, Sequence
from functools import partial

from agora.protocol.names import HUB_ALERTS, is_dm
from agora_generated.models.channels import Member
from agora_generated.models.oversight import (
    BlockedClaim,
    RoomSupervision,
    SupervisedPhase,
    SupervisedSeat,
    Supervision,
)
from agora_server.actions import gates
from agora_server.core.paging import ALL, Key, Page, note_cut, walk
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import (
    channels,
    claims,
    entries,
    entry_tags,
    grants,
    members,
    phases,
    seats,
    traffic,
)
from agora_server.records.claims import Claim
from agora_server.records.entries import Placed
from agora_server.records.grants import Grant
from agora_server.records.seats import Seat
from agora_server.views.ages import minutes_or_none, minutes_since

_NO_GRANT = "Supervising takes a delegation that reaches {}. An operator can grant one."

_Room = tuple[float, str]
"""When the delegate joined it, and its name."""


def of_channel(tx: Tx, seat: Seat, channel: str, page: Page) -> RoomSupervision:
    grant = grants.find(tx, seat.id)
    if grant is None or not grant.reaches(channel):
        raise Refusal(Code.not_supervising, _NO_GRANT.format(repr(channel)))
    channels.enter(tx, seat, channel)
    return _of_rooms(tx, grant, [(0, channel)], page)[0]


def of_all_channels(tx: Tx, seat: Seat, page: Page) -> Supervision:
    grant = grants.find(tx, seat.id)
    rooms = [
        (joined_at, channel)
        for joined_at, channel in members.joined_by(tx, seat.id)
        if grant and grant.reaches(channel) and not is_dm(channel) and channel != HUB_ALERTS
    ]
    if grant is None or not rooms:
        raise Refusal(Code.not_supervising, _NO_GRANT.format("one of your channels"))
    found, names = _of_rooms(tx, grant, rooms, page), [channel for _, channel in rooms]
    idle = [
        f"{place.channel}/{seat_id}"
        for place in found
        for seat_id in place.idle_but_live
        if place.channel == next(it for it in names if members.is_member(tx, it, seat_id))
        and not claims.holds_any(tx, seat_id, set(names) & set(members.channels_of(tx, seat_id)))
    ]
    blocked = [
        claim.model_copy(update={"channel": place.channel})
        for place in found
        for claim in place.blocked
    ]
    escalate = [f"{place.channel}/{key}" for place in found for key in place.needs_the_operator]
    return Supervision(
        rooms={each.channel: each for each in found},
        idle_but_live=idle,
        blocked=blocked,
        needs_the_operator=escalate,
        summary=_summary(idle, blocked, escalate, page),
    )


def _of_rooms(tx: Tx, grant: Grant, rooms: Sequence[_Room], page: Page) -> list[RoomSupervision]:
    """The rooms share the page's seats, and its blocked claims."""
    leave_out = {grant.seat, *seats.operator_ids(tx)}

    def staff(after: Key) -> Iterator[tuple[_Room, Member]]:
        for room, start in _from(rooms, after, ("",)):
            roster = partial(members.roster, tx, room[1])
            listed = walk(roster, lambda it: it.agent_id, start[0], page.enough)
            yield from ((room, it) for it in listed if it.agent_id not in leave_out)

    def parked(after: Key) -> Iterator[tuple[_Room, Placed]]:
        for room, start in _from(rooms, after, entries.START):
            listed = entries.tagged_by_age(tx, entry_tags.PARKED, room[1], start, page.enough)
            yield from ((room, it) for it in listed)

    people = page.take("seats", (-ALL, "", ""), staff, lambda it: (*it[0], it[1].agent_id))
    held_up = page.take("blocked", (-ALL, "", 0, "", ""), parked, lambda it: (*it[0], *it[1].place))
    return [
        _of_channel(
            tx,
            grant,
            room[1],
            _staff(tx, room[1], [member for at, member in people if at == room], page),
            [_as_blocked(tx, grant, Claim(it.entry)) for at, it in held_up if at == room],
            page,
        )
        for room in rooms
    ]


def _from(rooms: Sequence[_Room], after: Key, start: Key) -> Iterator[tuple[_Room, Key]]:
    """Each room that is not yet finished, and where to begin in it."""
    return ((it, after[2:] if it == after[:2] else start) for it in rooms if it >= after[:2])


def _of_channel(
    tx: Tx,
    grant: Grant,
    channel: str,
    staff: list[SupervisedSeat],
    blocked: list[BlockedClaim],
    page: Page,
) -> RoomSupervision:
    idle = [seat.seat for seat in staff if seat.live and seat.holds_nothing]
    escalate = [c.key for c in blocked if c.blocked_on == "operator" and not c.you_can_act]
    return RoomSupervision(
        channel=channel,
        your_powers=grant.powers,
        open_phases=[
            SupervisedPhase(key=p.key, current=p.current, next=p.next, steward=p.steward)
            for p in phases.in_channel(tx, channel)
            if p.status == "open"
        ],
        seats=staff,
        idle_but_live=idle,
        blocked=blocked,
        needs_the_operator=escalate,
        summary=_summary(idle, blocked, escalate, page),
    )


def _staff(tx: Tx, channel: str, roster: list[Member], page: Page) -> list[SupervisedSeat]:
    tracker, ids = tx.memory.presence, [member.agent_id for member in roster]
    last_writes = traffic.latest(tx, traffic.claim_write(channel), ids) if ids else {}

    def describe(seat_id: str, mission: str) -> SupervisedSeat:
        found = claims.held_by(tx, seat_id, channel, page.enough)
        held = found[: page.limit]
        described = SupervisedSeat(
            seat=seat_id,
            live=not tracker.is_offline(seat_id, tx.now),
            mission=mission,
            reception=tracker.reception(seat_id, tx.now),
            working_on=[claim.entry.key for claim in held if not claim.is_parked],
            parked=[claim.entry.key for claim in held if claim.is_parked],
            holds_nothing=not held,
            quiet_minutes=minutes_or_none(last_writes.get(seat_id), tx.now),
        )
        if len(found) > len(held):
            note_cut(described, "working_on", "parked")
        return described

    return [describe(member.agent_id, member.mission) for member in roster]


def _as_blocked(tx: Tx, grant: Grant, claim: Claim) -> BlockedClaim:
    blocked_on = claim.blocked_on or "untagged"
    needs_from = claim.needs_from or None
    can_act, move = _move(tx, grant, blocked_on, needs_from)
    return BlockedClaim(
        key=claim.entry.key,
        owner=claim.holder,
        blocked_on=blocked_on,
        needs=claim.needs,
        needs_from=needs_from,
        idle_minutes=minutes_since(tx.corrected(claim.entry.updated_at), tx.now),
        you_can_act=can_act,
        move=move,
    )


def _move(tx: Tx, grant: Grant, blocked_on: str, needs_from: str | None) -> tuple[bool, str]:
    """Whether the delegate can unblock it, and what to do."""
    match blocked_on:
        case "seat" if needs_from:
            return True, f"Chase {needs_from}, or give that part to another seat."
        case "delegate":
            return True, "It waits for you. Supply what it needs."
        case "decision" if {"ruling", "operational"}.intersection(grant.powers):
            return True, "Decide it, and record the decision."
        case "operator" if "proxy" in grant.powers and _an_operator_is_away(tx):
            return True, "An operator is out of contact, so decide it under your proxy."
        case "decision" | "operator":
            return False, "Put it on the operator's desk with a `queue:` row."
        case "external":
            return False, "It waits for something outside the hub. Ask its owner for a date."
        case _:
            return False, "Ask its owner to say what it needs, and from whom."


def _an_operator_is_away(tx: Tx) -> bool:
    return any(gates.is_out_of_contact(tx, operator) for operator in seats.operator_ids(tx))


def _summary(idle: list[str], blocked: list[BlockedClaim], escalate: list[str], page: Page) -> str:
    movable = sum(claim.you_can_act for claim in blocked)
    scope = (
        "On this page only. " if not page.is_first else "On the first page only. " * page.has_more
    )
    return (
        f"{scope}Live and idle: {len(idle)}. Blocked: {len(blocked)}, of which you can move "
        f"{movable} and {len(escalate)} need the operator."
    )
