# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the usage domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def record_turn(
    turn_id: str,
    body: models.usage.RecordTurn,
) -> Call[models.usage.TurnRecord]:
    """Record a turn that your driver ran."""
    return Call(
        "record_turn",
        "PUT",
        "/turns/{turn_id}",
        returns=lambda: models.usage.TurnRecord,
        retry="safe",
        path_values={"turn_id": turn_id},
        body=body,
    )


def get_own_usage(
    *,
    by: models.usage.UsageGrouping | str | None = None,
    since: float | None = None,
    utc_offset: int | None = None,
    task: str | None = None,
) -> Call[models.usage.UsageReport]:
    """Add up your own turns."""
    return Call(
        "get_own_usage",
        "GET",
        "/usage",
        returns=lambda: models.usage.UsageReport,
        retry="safe",
        query={"by": by, "since": since, "utc_offset": utc_offset, "task": task},
        paged=("rows",),
    )


def get_usage(
    *,
    by: models.usage.UsageGrouping | str | None = None,
    since: float | None = None,
    utc_offset: int | None = None,
    task: str | None = None,
    team: str | None = None,
) -> Call[models.usage.UsageReport]:
    """Add up every seat's turns."""
    return Call(
        "get_usage",
        "GET",
        "/admin/usage",
        returns=lambda: models.usage.UsageReport,
        retry="safe",
        query={"by": by, "since": since, "utc_offset": utc_offset, "task": task, "team": team},
        paged=("rows",),
    )


def list_turns(
    *,
    agent_id: str | None = None,
    before: int | None = None,
    limit: int | None = None,
    only_failed: bool | None = None,
) -> Call[list[models.usage.TurnRecord]]:
    """List the latest turns."""
    return Call(
        "list_turns",
        "GET",
        "/admin/turns",
        returns=lambda: list[models.usage.TurnRecord],
        retry="safe",
        query={"agent_id": agent_id, "before": before, "limit": limit, "only_failed": only_failed},
    )


def list_budgets() -> Call[list[models.usage.Budget]]:
    """List the budgets, with what is spent of each."""
    return Call(
        "list_budgets",
        "GET",
        "/admin/budgets",
        returns=lambda: list[models.usage.Budget],
        retry="safe",
        paged=(),
    )


def set_seat_budget(
    agent_id: str,
    body: models.usage.SetBudget,
) -> Call[models.usage.Budget]:
    """Set or change a seat's budget."""
    return Call(
        "set_seat_budget",
        "PUT",
        "/admin/budgets/seats/{agent_id}",
        returns=lambda: models.usage.Budget,
        retry="keyed",
        path_values={"agent_id": agent_id},
        body=body,
    )


def remove_seat_budget(
    agent_id: str,
) -> Call[models.usage.RemovedBudget]:
    """Remove a seat's budget."""
    return Call(
        "remove_seat_budget",
        "DELETE",
        "/admin/budgets/seats/{agent_id}",
        returns=lambda: models.usage.RemovedBudget,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )


def set_team_budget(
    channel: str,
    body: models.usage.SetBudget,
) -> Call[models.usage.Budget]:
    """Set or change the budget that a channel's seats share."""
    return Call(
        "set_team_budget",
        "PUT",
        "/admin/budgets/teams/{channel}",
        returns=lambda: models.usage.Budget,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def remove_team_budget(
    channel: str,
) -> Call[models.usage.RemovedBudget]:
    """Remove a team's budget."""
    return Call(
        "remove_team_budget",
        "DELETE",
        "/admin/budgets/teams/{channel}",
        returns=lambda: models.usage.RemovedBudget,
        retry="keyed",
        path_values={"channel": channel},
    )
