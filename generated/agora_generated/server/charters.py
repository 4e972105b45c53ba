# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the charters domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated import limits
from agora_generated.models.charters import (
    ChannelCharter,
    ChannelCharterReceipts,
    HubCharter,
    HubCharterEdition,
    HubCharterReceipts,
    HubCharterVersion,
    HubCharterView,
    PublishedCharter,
    PublishedRules,
    PublishText,
)
from agora_generated.models.parameters import (
    DescribeChannelParams,
    GetHubCharterVersionParams,
    ListHubCharterVersionsParams,
    ListSeatsParams,
    ReadChannelCharterParams,
    ReadHubCharterParams,
)
from agora_generated.models.standing import HubRules
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ChartersApi(Protocol[PageT, SeatT, TxT]):
    def get_hub_rules(self, tx: TxT, /) -> HubRules:
        """Read the hub's rules."""

    def set_hub_rules(self, tx: TxT, /, *, body: PublishText) -> PublishedRules:
        """Replace the hub's rules."""

    def read_hub_charter(self, tx: TxT, seat: SeatT, /, *, full: bool) -> HubCharterView:
        """Read the parts of the hub charter that concern you."""

    def list_hub_charter_versions(
        self, tx: TxT, seat: SeatT, /, *, limit: int
    ) -> list[HubCharterEdition]:
        """List the published versions of the hub charter."""

    def get_hub_charter_version(
        self, tx: TxT, seat: SeatT, /, *, version: int
    ) -> HubCharterVersion:
        """Read one version of the hub charter, whole."""

    def get_hub_charter(self, tx: TxT, /) -> HubCharter:
        """Read the whole hub charter, recording no receipt."""

    def set_hub_charter(self, tx: TxT, /, *, body: PublishText) -> PublishedCharter:
        """Publish a new version of the hub charter."""

    def admin_list_hub_charter_versions(self, tx: TxT, /, *, limit: int) -> list[HubCharterEdition]:
        """List the published versions of the hub charter, with the admin key."""

    def admin_get_hub_charter_version(self, tx: TxT, /, *, version: int) -> HubCharterVersion:
        """Read one version of the hub charter, with the admin key."""

    def list_hub_charter_receipts(self, tx: TxT, /, *, page: PageT) -> HubCharterReceipts:
        """See who has read the hub charter."""

    def read_channel_charter(
        self, tx: TxT, seat: SeatT, /, *, channel: str, version: int | None, full: bool
    ) -> ChannelCharter:
        """Read a room's charter, and the hub's if you have yet to."""

    def list_channel_charter_receipts(
        self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT
    ) -> ChannelCharterReceipts:
        """See which members have read a room's charter."""


ROUTES = (
    Route(
        "charters",
        "get_hub_rules",
        "GET",
        "/admin/rules",
        access="admin",
        returns=HubRules,
        retry="safe",
        writes=False,
    ),
    Route(
        "charters",
        "set_hub_rules",
        "PUT",
        "/admin/rules",
        access="admin",
        returns=PublishedRules,
        retry="keyed",
        writes=True,
        body=PublishText,
        body_required=True,
        carries=(("text", limits.CHARTER_BYTES),),
    ),
    Route(
        "charters",
        "read_hub_charter",
        "GET",
        "/charter",
        access="seat",
        returns=HubCharterView,
        retry="safe",
        writes=True,
        parameters=ReadHubCharterParams,
        query=("full",),
    ),
    Route(
        "charters",
        "list_hub_charter_versions",
        "GET",
        "/charter/history",
        access="seat",
        returns=list[HubCharterEdition],
        retry="safe",
        writes=False,
        parameters=ListHubCharterVersionsParams,
        query=("limit",),
    ),
    Route(
        "charters",
        "get_hub_charter_version",
        "GET",
        "/charter/versions/{version}",
        access="seat",
        returns=HubCharterVersion,
        retry="safe",
        writes=False,
        parameters=GetHubCharterVersionParams,
    ),
    Route(
        "charters",
        "get_hub_charter",
        "GET",
        "/admin/charter",
        access="admin",
        returns=HubCharter,
        retry="safe",
        writes=False,
    ),
    Route(
        "charters",
        "set_hub_charter",
        "PUT",
        "/admin/charter",
        access="admin",
        returns=PublishedCharter,
        retry="keyed",
        writes=True,
        body=PublishText,
        body_required=True,
        carries=(("text", limits.CHARTER_BYTES),),
    ),
    Route(
        "charters",
        "admin_list_hub_charter_versions",
        "GET",
        "/admin/charter/history",
        access="admin",
        returns=list[HubCharterEdition],
        retry="safe",
        writes=False,
        parameters=ListHubCharterVersionsParams,
        query=("limit",),
    ),
    Route(
        "charters",
        "admin_get_hub_charter_version",
        "GET",
        "/admin/charter/versions/{version}",
        access="admin",
        returns=HubCharterVersion,
        retry="safe",
        writes=False,
        parameters=GetHubCharterVersionParams,
    ),
    Route(
        "charters",
        "list_hub_charter_receipts",
        "GET",
        "/admin/charter/receipts",
        access="admin",
        returns=HubCharterReceipts,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "charters",
        "read_channel_charter",
        "GET",
        "/channels/{channel}/charter",
        access="seat",
        returns=ChannelCharter,
        retry="safe",
        writes=True,
        parameters=ReadChannelCharterParams,
        query=("version", "full"),
    ),
    Route(
        "charters",
        "list_channel_charter_receipts",
        "GET",
        "/channels/{channel}/charter/receipts",
        access="seat",
        returns=ChannelCharterReceipts,
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
)
