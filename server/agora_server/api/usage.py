from functools import partial

from agora_generated.models import usage as wire
from agora_server.actions import billing
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import seats, spending_limits, turns
from agora_server.records.seats import Seat
from agora_server.records.turns import Selection


def record_turn(tx: Tx, seat: Seat, /, *, turn_id: str, body: wire.RecordTurn) -> wire.TurnRecord:
    return billing.record(tx, seat.id, turn_id, body)


def get_own_usage(
    tx: Tx, seat: Seat, /, *, by: str, since: float, utc_offset: int, task: str | None, page: Page
) -> wire.UsageReport:
    return _report(tx, Selection(since, seat=seat.id, task=task or None), by, utc_offset, page)


def get_usage(
    tx: Tx,
    /,
    *,
    by: str,
    since: float,
    utc_offset: int,
    team: str | None,
    task: str | None,
    page: Page,
) -> wire.UsageReport:
    if team:
        billing.check_team(tx, team)
    return _report(tx, Selection(since, team=team or None, task=task or None), by, utc_offset, page)


def list_turns(
    tx: Tx, /, *, agent_id: str | None, before: int | None, limit: int, only_failed: bool
) -> list[wire.TurnRecord]:
    return turns.latest(tx, agent_id, before, limit, only_failed=only_failed)


def list_budgets(tx: Tx, /, *, page: Page) -> list[wire.Budget]:
    found = page.of("budgets", spending_limits.every(tx), lambda it: (it.scope, it.name))
    return [budget.as_wire() for budget in found]


def set_seat_budget(tx: Tx, /, *, agent_id: str, body: wire.SetBudget) -> wire.Budget:
    return billing.set_budget(tx, "seat", seats.get_among_all(tx, agent_id).id, body).as_wire()


def remove_seat_budget(tx: Tx, /, *, agent_id: str) -> wire.RemovedBudget:
    return wire.RemovedBudget(removed=spending_limits.remove(tx, "seat", agent_id))


def set_team_budget(tx: Tx, /, *, channel: str, body: wire.SetBudget) -> wire.Budget:
    billing.check_team(tx, channel)
    return billing.set_budget(tx, "team", channel, body).as_wire()


def remove_team_budget(tx: Tx, /, *, channel: str) -> wire.RemovedBudget:
    return wire.RemovedBudget(removed=spending_limits.remove(tx, "team", channel))


def _report(tx: Tx, selection: Selection, by: str, utc_offset: int, page: Page) -> wire.UsageReport:
    total = turns.total(tx, selection)
    if by == "seat":
        rows = page.by_name(by, partial(turns.by_seat, tx, selection), lambda it: it.key or "")
    elif by == "task":
        listed = partial(turns.by_task, tx, selection, limit=page.enough)
        rows = page.take(by, (-1, "", ""), listed, turns.task_place)
    else:
        days = partial(turns.by_day, tx, selection, utc_offset)
        rows = page.take(by, ("",), lambda at: days(at[0]), lambda it: (it.key,))
    return wire.UsageReport(
        by=by, since=selection.since, rows=rows, spent=total.spent, unmoved=total.unmoved
    )
