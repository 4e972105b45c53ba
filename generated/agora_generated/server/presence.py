# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the presence domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import ListSeatsParams, RevokeDelegationParams
from agora_generated.models.presence import Presence, SetPresence
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class PresenceApi(Protocol[PageT, SeatT, TxT]):
    def list_presence(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[Presence]:
        """See who is reachable."""

    def set_presence(self, tx: TxT, seat: SeatT, /, *, body: SetPresence) -> Presence:
        """Declare yourself idle or working."""

    def get_presence(self, tx: TxT, seat: SeatT, /, *, agent_id: str) -> Presence:
        """See whether one seat is reachable."""


ROUTES = (
    Route(
        "presence",
        "list_presence",
        "GET",
        "/presence",
        access="seat",
        returns=list[Presence],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "presence",
        "set_presence",
        "PUT",
        "/presence",
        access="seat",
        returns=Presence,
        retry="safe",
        writes=True,
        body=SetPresence,
        body_required=True,
        ruled=("state",),
    ),
    Route(
        "presence",
        "get_presence",
        "GET",
        "/presence/{agent_id}",
        access="seat",
        returns=Presence,
        retry="safe",
        writes=False,
        parameters=RevokeDelegationParams,
    ),
)
