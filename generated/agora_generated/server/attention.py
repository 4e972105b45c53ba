# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the attention domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.attention import Acked, AckInbox, Envelope, InboxPage, OwedReport
from agora_generated.models.parameters import CheckInboxParams, ListOwedParams
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class AttentionApi(Protocol[PageT, SeatT, SessionT, TxT]):
    async def check_inbox(
        self, session: SessionT, /, *, wait: float, page: PageT
    ) -> list[Envelope]:
        """Read what is unread or still pinned for you."""

    async def check_inbox_page(
        self, session: SessionT, /, *, wait: float, page: PageT
    ) -> InboxPage:
        """Read the inbox, with what it leaves out and how far an ack is safe."""

    def ack_inbox(self, tx: TxT, seat: SeatT, /, *, body: AckInbox) -> Acked:
        """Mark rows as seen."""

    def list_owed(
        self, tx: TxT, seat: SeatT, /, *, reception: str | None, page: PageT
    ) -> OwedReport:
        """Read what you owe and what you are waiting for."""


ROUTES = (
    Route(
        "attention",
        "check_inbox",
        "GET",
        "/inbox",
        access="seat",
        returns=list[Envelope],
        retry="safe",
        writes=False,
        waits=True,
        paged=True,
        parameters=CheckInboxParams,
        query=("wait", "limit", "after"),
    ),
    Route(
        "attention",
        "check_inbox_page",
        "GET",
        "/inbox/page",
        access="seat",
        returns=InboxPage,
        retry="safe",
        writes=False,
        waits=True,
        paged=True,
        parameters=CheckInboxParams,
        query=("wait", "limit", "after"),
    ),
    Route(
        "attention",
        "ack_inbox",
        "POST",
        "/inbox/ack",
        access="seat",
        returns=Acked,
        retry="safe",
        writes=True,
        body=AckInbox,
        body_required=True,
    ),
    Route(
        "attention",
        "list_owed",
        "GET",
        "/owed",
        access="seat",
        returns=OwedReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListOwedParams,
        query=("limit", "after"),
        headers=(("reception", "X-Agora-Reception"),),
    ),
)
