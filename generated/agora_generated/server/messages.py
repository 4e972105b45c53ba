# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the messages domain, and the routes that lead there."""

from collections.abc import AsyncIterator
from typing import Protocol, TypeVar

from agora_generated import limits
from agora_generated.models.messages import (
    HistorySort,
    Ledger,
    Message,
    MessageRow,
    PostMessage,
    RetractedThread,
)
from agora_generated.models.parameters import (
    CreateInviteParams,
    GetMessageBySeqParams,
    ListMessagesParams,
    OpenDmParams,
    ReadLedgerParams,
    ReadMessageParams,
)
from agora_generated.runtime import Route

SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class MessagesApi(Protocol[SeatT, SessionT, TxT]):
    def list_messages(
        self, tx: TxT, seat: SeatT, /, *, channel: str, since: int, limit: int, sort: HistorySort
    ) -> list[MessageRow]:
        """Read a channel's history."""

    def post_message(self, tx: TxT, seat: SeatT, /, *, channel: str, body: PostMessage) -> Message:
        """Post to a channel."""

    def send_dm(self, tx: TxT, seat: SeatT, /, *, peer: str, body: PostMessage) -> Message:
        """Send a direct message."""

    def get_message_by_seq(self, tx: TxT, seat: SeatT, /, *, channel: str, seq: int) -> MessageRow:
        """Look a row up by its seq, recording no receipt."""

    def read_message(
        self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str
    ) -> list[Message]:
        """Read a message and what it replies to."""

    def retract_message(self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str) -> Message:
        """Take a message back."""

    def retract_thread(
        self, tx: TxT, seat: SeatT, /, *, channel: str, message_id: str
    ) -> RetractedThread:
        """Take back a message and all that descends from it."""

    async def read_ledger(
        self, session: SessionT, /, *, channel: str, verify: bool
    ) -> AsyncIterator[bytes]:
        """Read a channel's whole log with its hash chain."""


ROUTES = (
    Route(
        "messages",
        "list_messages",
        "GET",
        "/channels/{channel}/messages",
        access="seat",
        returns=list[MessageRow],
        retry="safe",
        writes=False,
        parameters=ListMessagesParams,
        query=("since", "limit", "sort"),
        ruled=("sort",),
    ),
    Route(
        "messages",
        "post_message",
        "POST",
        "/channels/{channel}/messages",
        access="seat",
        returns=Message,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=PostMessage,
        body_required=True,
        carries=(
            ("body", limits.BODY_BYTES),
            ("data", limits.DATA_BYTES),
        ),
    ),
    Route(
        "messages",
        "send_dm",
        "POST",
        "/dms/{peer}/messages",
        access="seat",
        returns=Message,
        retry="keyed",
        writes=True,
        parameters=OpenDmParams,
        body=PostMessage,
        body_required=True,
        carries=(
            ("body", limits.BODY_BYTES),
            ("data", limits.DATA_BYTES),
        ),
    ),
    Route(
        "messages",
        "get_message_by_seq",
        "GET",
        "/channels/{channel}/messages/by-seq/{seq}",
        access="seat",
        returns=MessageRow,
        retry="safe",
        writes=False,
        parameters=GetMessageBySeqParams,
    ),
    Route(
        "messages",
        "read_message",
        "GET",
        "/channels/{channel}/messages/{message_id}",
        access="seat",
        returns=list[Message],
        retry="safe",
        writes=True,
        parameters=ReadMessageParams,
    ),
    Route(
        "messages",
        "retract_message",
        "POST",
        "/channels/{channel}/messages/{message_id}/retract",
        access="seat",
        returns=Message,
        retry="safe",
        writes=True,
        parameters=ReadMessageParams,
    ),
    Route(
        "messages",
        "retract_thread",
        "POST",
        "/channels/{channel}/messages/{message_id}/retract_thread",
        access="seat",
        returns=RetractedThread,
        retry="safe",
        writes=True,
        parameters=ReadMessageParams,
    ),
    Route(
        "messages",
        "read_ledger",
        "GET",
        "/channels/{channel}/ledger",
        access="seat",
        returns=Ledger,
        retry="safe",
        writes=False,
        waits=True,
        streams=True,
        parameters=ReadLedgerParams,
        query=("verify",),
    ),
)
