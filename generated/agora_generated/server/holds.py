# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the holds domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.holds import SeatHolds, StopSeat
from agora_generated.models.parameters import GetHoldParams, ListSeatsParams, RevokeDelegationParams
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class HoldsApi(Protocol[PageT, SessionT, TxT]):
    async def get_hold(self, session: SessionT, /, *, wait: float, known: str) -> SeatHolds:
        """Learn whether your driver may run a turn, or wait for that to change."""

    def list_holds(self, tx: TxT, /, *, page: PageT) -> list[SeatHolds]:
        """List the seats that are held."""

    def stop_seat(self, tx: TxT, /, *, agent_id: str, body: StopSeat) -> SeatHolds:
        """End a seat's turn, and let it start no other."""

    def start_seat(self, tx: TxT, /, *, agent_id: str) -> SeatHolds:
        """Lift a seat's stop, and reset its loop breaker."""


ROUTES = (
    Route(
        "holds",
        "get_hold",
        "GET",
        "/hold",
        access="seat",
        returns=SeatHolds,
        retry="safe",
        writes=False,
        waits=True,
        parameters=GetHoldParams,
        query=("wait", "known"),
    ),
    Route(
        "holds",
        "list_holds",
        "GET",
        "/admin/holds",
        access="staff",
        returns=list[SeatHolds],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "holds",
        "stop_seat",
        "PUT",
        "/admin/holds/{agent_id}",
        access="staff",
        returns=SeatHolds,
        retry="safe",
        writes=True,
        parameters=RevokeDelegationParams,
        body=StopSeat,
        body_required=True,
    ),
    Route(
        "holds",
        "start_seat",
        "DELETE",
        "/admin/holds/{agent_id}",
        access="staff",
        returns=SeatHolds,
        retry="safe",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
)
