"""All that keeps a seat's driver from running turns, strongest first."""

from collections.abc import Iterator

from agora_generated.models.holds import Hold, SeatHolds
from agora_server.core.tx import Tx
from agora_server.records import brakes, members, pauses, seats, spending_limits
from agora_server.records.brakes import Brake


def of(tx: Tx, seat_id: str) -> SeatHolds:
    holds = list(_holds(tx, seat_id))
    return SeatHolds(seat=seat_id, state=holds[0].kind if holds else "free", holds=holds)


def of_all_held(tx: Tx, after: str, limit: int) -> Iterator[SeatHolds]:
    """By id. Unless a pause holds them all, only seats with a cause are looked at."""
    if (pause := pauses.current(tx)) and pause.halted_at is not None:
        held = seats.all_active(tx, after, limit)
    else:
        ids = set(brakes.seats_held(tx))
        for budget in spending_limits.all_spent(tx):
            ids.update(members.ids(tx, budget.name) if budget.scope == "team" else [budget.name])
        held = [it for it in seats.with_ids(tx, ids) if it.is_active and it.id > after]
    return (of(tx, seat.id) for seat in held)


def _holds(tx: Tx, seat_id: str) -> Iterator[Hold]:
    brake = brakes.of(tx, seat_id)
    if brake.stopped_at is not None:
        cause = f"An operator stopped {seat_id}{_aside(brake.stop_reason)}"
        detail = f"{cause}. Lift that with `agora start {seat_id}`."
        yield Hold(kind="stopped", since=brake.stopped_at, detail=detail)
    if (pause := pauses.current(tx)) and pause.halted_at is not None:
        detail = f"The hub is paused{_aside(pause.reason)}. Lift that with `agora resume`."
        yield Hold(kind="paused", since=pause.halted_at, detail=detail)
    for budget in spending_limits.covering(tx, seat_id):
        if budget.spent_at is not None:
            detail = f"{budget.title} is spent: {budget.figures}. {budget.remedy}"
            yield Hold(kind="over-budget", since=budget.spent_at, detail=detail)
    if brake.looping_since is not None:
        yield Hold(kind="looping", since=brake.looping_since, detail=loop_detail(brake))


def loop_detail(brake: Brake) -> str:
    return (
        f"{brake.seat} ran {brake.unmoved_turns} turns in a row that moved nothing, so it now "
        f"wakes only for what it owes. Let it go on with `agora start {brake.seat}`."
    )


def _aside(reason: str) -> str:
    return f" ({reason})" if reason else ""
