# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the store domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated import limits
from agora_generated.models.parameters import (
    CreateInviteParams,
    DescribeChannelParams,
    ListSeatsParams,
    StoreGetParams,
)
from agora_generated.models.store import AckedRulings, RulingAcks, StoreEntry, StoreKey, StoreSet
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class StoreApi(Protocol[PageT, SeatT, TxT]):
    def store_keys(self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT) -> list[StoreKey]:
        """List a channel's store keys."""

    def store_get(self, tx: TxT, seat: SeatT, /, *, channel: str, key: str) -> StoreEntry:
        """Read a store value."""

    def store_set(
        self, tx: TxT, seat: SeatT, /, *, channel: str, key: str, body: StoreSet
    ) -> StoreEntry:
        """Write a store value."""

    def list_held_rows(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[StoreEntry]:
        """List the claims and phases that you hold."""

    def ack_rulings(
        self, tx: TxT, seat: SeatT, /, *, channel: str, body: RulingAcks
    ) -> AckedRulings:
        """Acknowledge rulings."""


ROUTES = (
    Route(
        "store",
        "store_keys",
        "GET",
        "/channels/{channel}/store",
        access="seat",
        returns=list[StoreKey],
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "store",
        "store_get",
        "GET",
        "/channels/{channel}/store/{key}",
        access="seat",
        returns=StoreEntry,
        retry="safe",
        writes=False,
        parameters=StoreGetParams,
    ),
    Route(
        "store",
        "store_set",
        "PUT",
        "/channels/{channel}/store/{key}",
        access="seat",
        returns=StoreEntry,
        retry="keyed",
        writes=True,
        parameters=StoreGetParams,
        body=StoreSet,
        body_required=True,
        carries=(("value", limits.STORE_VALUE_BYTES),),
    ),
    Route(
        "store",
        "list_held_rows",
        "GET",
        "/me/held-rows",
        access="seat",
        returns=list[StoreEntry],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "store",
        "ack_rulings",
        "POST",
        "/channels/{channel}/ruling-acks",
        access="seat",
        returns=AckedRulings,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=RulingAcks,
        body_required=True,
    ),
)
