# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the views domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import DescribeChannelParams, GetWorkParams, ListSeatsParams
from agora_generated.models.views import Activity, Board, Desk, Digest, WorkItem, WorkTrail
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ViewsApi(Protocol[PageT, SeatT, TxT]):
    def channel_digest(self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT) -> Digest:
        """Fold a channel into what is open, what is decided and what is in force."""

    def get_board(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> Board:
        """See what waits for you, what is under way and what is done, across your channels."""

    def get_desk(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> Desk:
        """See everything that waits for an operator."""

    def list_work(self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT) -> list[WorkItem]:
        """List a channel's work items."""

    def get_work(self, tx: TxT, seat: SeatT, /, *, item_id: str, page: PageT) -> WorkTrail:
        """Find everything in your channels that cites a work id."""

    def get_activity(self, tx: TxT, seat: SeatT, /) -> Activity:
        """See whether the hub is moving."""


ROUTES = (
    Route(
        "views",
        "channel_digest",
        "GET",
        "/channels/{channel}/digest",
        access="seat",
        returns=Digest,
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "views",
        "get_board",
        "GET",
        "/board",
        access="seat",
        returns=Board,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "views",
        "get_desk",
        "GET",
        "/desk",
        access="seat",
        returns=Desk,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "views",
        "list_work",
        "GET",
        "/channels/{channel}/work",
        access="seat",
        returns=list[WorkItem],
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "views",
        "get_work",
        "GET",
        "/work/{item_id}",
        access="seat",
        returns=WorkTrail,
        retry="safe",
        writes=False,
        paged=True,
        parameters=GetWorkParams,
        query=("limit", "after"),
    ),
    Route(
        "views",
        "get_activity",
        "GET",
        "/stats/activity",
        access="seat",
        returns=Activity,
        retry="safe",
        writes=False,
    ),
)
