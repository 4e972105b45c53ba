# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the attention domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.attention import Acked, AckInbox, Envelope, OwedReport
from agora_generated.models.parameters import CheckInboxParams, ListOwedParams
from agora_generated.runtime import Route

SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class AttentionApi(Protocol[SeatT, SessionT, TxT]):
    async def check_inbox(self, session: SessionT, /, *, wait: float) -> list[Envelope]:
        """Read what is unread or still pinned for you."""

    def ack_inbox(self, tx: TxT, seat: SeatT, /, *, body: AckInbox) -> Acked:
        """Mark rows as seen."""

    def list_owed(self, tx: TxT, seat: SeatT, /, *, reception: str | None) -> OwedReport:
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
        parameters=CheckInboxParams,
        query=("wait",),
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
        parameters=ListOwedParams,
        headers=(("reception", "X-Agora-Reception"),),
    ),
)
