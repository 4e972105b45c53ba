# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the usage domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import (
    CreateInviteParams,
    GetOwnUsageParams,
    GetUsageParams,
    ListSeatsParams,
    ListTurnsParams,
    RecordTurnParams,
    RevokeDelegationParams,
)
from agora_generated.models.usage import (
    Budget,
    RecordTurn,
    RemovedBudget,
    SetBudget,
    TurnRecord,
    UsageGrouping,
    UsageReport,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class UsageApi(Protocol[PageT, SeatT, TxT]):
    def record_turn(self, tx: TxT, seat: SeatT, /, *, turn_id: str, body: RecordTurn) -> TurnRecord:
        """Record a turn that your driver ran."""

    def get_own_usage(
        self,
        tx: TxT,
        seat: SeatT,
        /,
        *,
        by: UsageGrouping,
        since: float,
        utc_offset: int,
        task: str | None,
        page: PageT,
    ) -> UsageReport:
        """Add up your own turns."""

    def get_usage(
        self,
        tx: TxT,
        /,
        *,
        by: UsageGrouping,
        since: float,
        utc_offset: int,
        task: str | None,
        team: str | None,
        page: PageT,
    ) -> UsageReport:
        """Add up every seat's turns."""

    def list_turns(
        self, tx: TxT, /, *, agent_id: str | None, before: int | None, limit: int, only_failed: bool
    ) -> list[TurnRecord]:
        """List the latest turns."""

    def list_budgets(self, tx: TxT, /, *, page: PageT) -> list[Budget]:
        """List the budgets, with what is spent of each."""

    def set_seat_budget(self, tx: TxT, /, *, agent_id: str, body: SetBudget) -> Budget:
        """Set or change a seat's budget."""

    def remove_seat_budget(self, tx: TxT, /, *, agent_id: str) -> RemovedBudget:
        """Remove a seat's budget."""

    def set_team_budget(self, tx: TxT, /, *, channel: str, body: SetBudget) -> Budget:
        """Set or change the budget that a channel's seats share."""

    def remove_team_budget(self, tx: TxT, /, *, channel: str) -> RemovedBudget:
        """Remove a team's budget."""


ROUTES = (
    Route(
        "usage",
        "record_turn",
        "PUT",
        "/turns/{turn_id}",
        access="seat",
        returns=TurnRecord,
        retry="safe",
        writes=True,
        parameters=RecordTurnParams,
        body=RecordTurn,
        body_required=True,
    ),
    Route(
        "usage",
        "get_own_usage",
        "GET",
        "/usage",
        access="seat",
        returns=UsageReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=GetOwnUsageParams,
        query=("by", "since", "utc_offset", "task", "limit", "after"),
    ),
    Route(
        "usage",
        "get_usage",
        "GET",
        "/admin/usage",
        access="staff",
        returns=UsageReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=GetUsageParams,
        query=("by", "since", "utc_offset", "task", "team", "limit", "after"),
    ),
    Route(
        "usage",
        "list_turns",
        "GET",
        "/admin/turns",
        access="staff",
        returns=list[TurnRecord],
        retry="safe",
        writes=False,
        parameters=ListTurnsParams,
        query=("agent_id", "before", "limit", "only_failed"),
    ),
    Route(
        "usage",
        "list_budgets",
        "GET",
        "/admin/budgets",
        access="staff",
        returns=list[Budget],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "usage",
        "set_seat_budget",
        "PUT",
        "/admin/budgets/seats/{agent_id}",
        access="staff",
        returns=Budget,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
        body=SetBudget,
        body_required=True,
    ),
    Route(
        "usage",
        "remove_seat_budget",
        "DELETE",
        "/admin/budgets/seats/{agent_id}",
        access="staff",
        returns=RemovedBudget,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
    Route(
        "usage",
        "set_team_budget",
        "PUT",
        "/admin/budgets/teams/{channel}",
        access="staff",
        returns=Budget,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=SetBudget,
        body_required=True,
    ),
    Route(
        "usage",
        "remove_team_budget",
        "DELETE",
        "/admin/budgets/teams/{channel}",
        access="staff",
        returns=RemovedBudget,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
    ),
)
