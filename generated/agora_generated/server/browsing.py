# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the browsing domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.browsing import OwedMessages, SeatSummary, ThreadPage, UnreadCount
from agora_generated.models.parameters import (
    ListOwedMessagesParams,
    ListSeatsParams,
    ReadThreadParams,
    ReadTimelineParams,
)
from agora_generated.models.views import DeskRow
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class BrowsingApi(Protocol[PageT, SeatT, TxT]):
    def list_seats(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[SeatSummary]:
        """List the seats, with what each is for and whether it is there."""

    def count_unread(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[UnreadCount]:
        """Count others' rows after your cursor, in each of your channels."""

    def list_owed_messages(
        self, tx: TxT, seat: SeatT, /, *, offset: int, limit: int
    ) -> OwedMessages:
        """Read the messages that wait for your reply."""

    def list_owed_work(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[DeskRow]:
        """List the work that waits for you although no message asks."""

    def read_timeline(
        self,
        tx: TxT,
        seat: SeatT,
        /,
        *,
        channel: str,
        before: int | None,
        limit: int,
        only_open: bool,
    ) -> ThreadPage:
        """Page back through a channel, with each row's place in its thread."""

    def read_thread(
        self, tx: TxT, seat: SeatT, /, *, channel: str, seq: int, before: int | None, limit: int
    ) -> ThreadPage:
        """Read a thread."""


ROUTES = (
    Route(
        "browsing",
        "list_seats",
        "GET",
        "/seats",
        access="seat",
        returns=list[SeatSummary],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "browsing",
        "count_unread",
        "GET",
        "/unread",
        access="seat",
        returns=list[UnreadCount],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "browsing",
        "list_owed_messages",
        "GET",
        "/owed/messages",
        access="seat",
        returns=OwedMessages,
        retry="safe",
        writes=False,
        parameters=ListOwedMessagesParams,
        query=("offset", "limit"),
    ),
    Route(
        "browsing",
        "list_owed_work",
        "GET",
        "/owed/work",
        access="seat",
        returns=list[DeskRow],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "browsing",
        "read_timeline",
        "GET",
        "/channels/{channel}/timeline",
        access="seat",
        returns=ThreadPage,
        retry="safe",
        writes=False,
        parameters=ReadTimelineParams,
        query=("before", "limit", "only_open"),
    ),
    Route(
        "browsing",
        "read_thread",
        "GET",
        "/channels/{channel}/threads/{seq}",
        access="seat",
        returns=ThreadPage,
        retry="safe",
        writes=False,
        parameters=ReadThreadParams,
        query=("before", "limit"),
    ),
)
