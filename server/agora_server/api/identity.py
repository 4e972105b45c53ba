from functools import partial

from agora_generated import limits
from agora_generated.models import identity as wire
from agora_server.actions import enrolling, granting, registering, retiring
from agora_server.api.service import PROTOCOL
from agora_server.core.cleaning import clean_line
from agora_server.core.paging import ALL, Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import charter_receipts, hub_rules, join_tokens, notes, pauses, seats
from agora_server.records.seats import Seat, SeatChanged


def register_agent(tx: Tx, /, *, body: wire.RegisterAgent) -> wire.Registration:
    return registering.register(tx, body)


def list_retired(tx: Tx, /, *, page: Page) -> list[wire.RetiredAgent]:
    rows = partial(seats.all_retired, tx, limit=page.enough)
    return page.take("seats", (ALL, ""), rows, lambda it: (it.retired_at, it.id))


def retire_agent(tx: Tx, /, *, agent_id: str, body: wire.RetireAgent) -> wire.Retirement:
    seat = seats.get(tx, agent_id)
    if seat.operator:
        raise Refusal(Code.target_is_operator, "An operator's seat cannot be retired.")
    reason = clean_line(body.reason, limits.REASON_CHARS, "reason")
    left = retiring.retire(tx, seat, reason)
    return wire.Retirement(agent=seat.id, retired=True, reason=reason, evicted_from=left)


def unretire_agent(tx: Tx, /, *, agent_id: str) -> wire.Unretirement:
    seat = seats.get_undeleted(tx, agent_id)
    if seat.is_active:
        return wire.Unretirement(agent=seat.id, retired=False, already_active=True)
    retiring.unretire(tx, seat)
    return wire.Unretirement(agent=seat.id, retired=False)


def delete_agent(tx: Tx, /, *, agent_id: str) -> wire.Deletion:
    seat = seats.get(tx, agent_id)
    if seat.deleted_at is not None:
        return wire.Deletion(agent=seat.id, deleted=True, already=True)
    if seat.is_active:
        raise Refusal(Code.agent_not_retired, f"{seat.id!r} is active. Retire it first.")
    retiring.delete(tx, seat)
    return wire.Deletion(agent=seat.id, deleted=True)


def set_mission(tx: Tx, /, *, agent_id: str, body: wire.SetMission) -> wire.Mission:
    seat = seats.get_undeleted(tx, agent_id)
    return wire.Mission(
        agent_id=seat.id, mission=registering.set_mission(tx, seat.id, body.mission)
    )


def list_missions(tx: Tx, /, *, page: Page) -> list[wire.Mission]:
    found = page.by_name("seats", partial(seats.all_active, tx), lambda it: it.id)
    return [wire.Mission(agent_id=seat.id, mission=seat.mission) for seat in found]


def reissue_key(tx: Tx, /, *, agent_id: str) -> wire.Registration:
    return registering.replace_key(tx, seats.get_undeleted(tx, agent_id))


def rotate_key(tx: Tx, seat: Seat, /) -> wire.Registration:
    return registering.replace_key(tx, seat)


def create_join_token(tx: Tx, /, *, body: wire.CreateJoinToken) -> wire.MintedJoinToken:
    return enrolling.mint(tx, body)


def list_join_tokens(tx: Tx, /, *, page: Page) -> list[wire.JoinToken]:
    return page.of("tokens", join_tokens.unexpired(tx), lambda it: (it.created_at, it.token_id))


def revoke_join_token(tx: Tx, /, *, token_id: str) -> wire.RevokedJoinToken:
    enrolling.revoke(tx, token_id)
    return wire.RevokedJoinToken(token_id=token_id, revoked=True)


def redeem_join_token(tx: Tx, /, *, body: wire.RedeemJoinToken) -> wire.Redemption:
    pauses.check(tx, None)
    return enrolling.redeem(tx, body)


def whoami(tx: Tx, seat: Seat, /) -> wire.WhoamiReport:
    return wire.WhoamiReport(
        id=seat.id,
        name=seat.name,
        about=seat.about,
        mission=seat.mission,
        operator=seat.operator,
        created_at=seat.created_at,
        version=tx.settings.version,
        protocol=PROTOCOL,
        hub_rules=hub_rules.in_force(tx),
        hub_charter=charter_receipts.hub_pointer(tx, seat),
        hub_state=pauses.hub_state(tx),
        delegations=granting.for_seat(tx, seat),
    )


def set_about(tx: Tx, seat: Seat, /, *, body: wire.SetAbout) -> wire.AgentInfo:
    pauses.check(tx, seat)
    seat.about = registering.clean_about(body.about)
    seats.set_about(tx, seat.id, seat.about)
    tx.signal(SeatChanged(seat.id))
    return seat.as_agent()


def set_note(tx: Tx, seat: Seat, /, *, subject: str, body: wire.SetNote) -> wire.ColleagueNote:
    return notes.put(tx, seat.id, seats.get_undeleted(tx, subject).id, body.note)


def list_notes(
    tx: Tx, seat: Seat, /, *, subject: str | None, page: Page
) -> list[wire.ColleagueNote]:
    rows = partial(notes.written_by, tx, seat.id, subject)
    return page.by_name("notes", rows, lambda it: it.subject)
