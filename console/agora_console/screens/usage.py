"""Usage: what turns have spent, and the budgets."""

import time
from datetime import UTC, datetime, timedelta

from agora.protocol.amounts import money, token_count
from agora_console.core.answers import Page, invalid
from agora_console.core.visit import Visit
from agora_generated.models.usage import UsageReport, UsageRow

PERIODS = (1, 7, 30, 90)
"""In days, of which today is the last."""

BARS = 20
_DAY = 86400


def charts(visit: Visit) -> Page:
    hub, offset = visit.hub, visit.utc_offset
    days = min(visit.given.number("days") or 7, PERIODS[-1])
    first = ((time.time() + offset) // _DAY - days + 1) * _DAY
    usage = hub.get_usage if visit.me.operator else hub.get_own_usage
    by_day, by_seat, by_task = (
        usage(by=by, since=first - offset, utc_offset=offset) for by in ("day", "seat", "task")
    )
    recorded = {row.key: row for row in by_day.rows}
    start = datetime.fromtimestamp(first, UTC).date()
    dates = [str(start + timedelta(days=number)) for number in range(days)]
    return Page(
        "usage",
        "Usage",
        days=days,
        periods=PERIODS,
        total=by_day,
        by_day={date: recorded.get(date) for date in dates},
        by_seat=_largest_first(by_seat),
        by_task=_largest_first(by_task),
        bars=BARS,
        budgets=hub.list_budgets() if visit.me.operator else None,
    )


def _largest_first(report: UsageReport) -> list[UsageRow]:
    return sorted(report.rows, key=lambda row: (-(row.spent.total_tokens or 0), -row.spent.turns))


def set_budget(visit: Visit) -> None:
    given, hub = visit.given, visit.hub
    scope, _, name = given.needed("budget", "a team or a seat").partition(":")
    if given.word("how") == "remove":
        (hub.remove_team_budget if scope == "team" else hub.remove_seat_budget)(name)
        return
    tokens, cost = given.parsed("tokens", token_count), given.parsed("cost", money)
    if tokens is None and cost is None:
        raise invalid("Give a limit in tokens or in dollars.")
    put = hub.set_team_budget if scope == "team" else hub.set_seat_budget
    put(name, tokens=tokens, cost=cost, reset=given.word("how") == "reset")
