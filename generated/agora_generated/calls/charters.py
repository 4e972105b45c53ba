# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the charters domain. They do no I/O: hand one to a transport."""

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
from agora_generated.models.standing import HubRules
from agora_generated.runtime import Call


def get_hub_rules() -> Call[HubRules]:
    """Read the hub's rules."""
    return Call(
        "get_hub_rules",
        "GET",
        "/admin/rules",
        returns=HubRules,
        retry="safe",
    )


def set_hub_rules(
    body: PublishText,
) -> Call[PublishedRules]:
    """Replace the hub's rules."""
    return Call(
        "set_hub_rules",
        "PUT",
        "/admin/rules",
        returns=PublishedRules,
        retry="keyed",
        body=body,
    )


def read_hub_charter(*, full: bool | None = None) -> Call[HubCharterView]:
    """Read the parts of the hub charter that concern you."""
    return Call(
        "read_hub_charter",
        "GET",
        "/charter",
        returns=HubCharterView,
        retry="safe",
        query={"full": full},
    )


def list_hub_charter_versions(*, limit: int | None = None) -> Call[list[HubCharterEdition]]:
    """List the published versions of the hub charter."""
    return Call(
        "list_hub_charter_versions",
        "GET",
        "/charter/history",
        returns=list[HubCharterEdition],
        retry="safe",
        query={"limit": limit},
    )


def get_hub_charter_version(
    version: int,
) -> Call[HubCharterVersion]:
    """Read one version of the hub charter, whole."""
    return Call(
        "get_hub_charter_version",
        "GET",
        "/charter/versions/{version}",
        returns=HubCharterVersion,
        retry="safe",
        path_values={"version": version},
    )


def get_hub_charter() -> Call[HubCharter]:
    """Read the whole hub charter, recording no receipt."""
    return Call(
        "get_hub_charter",
        "GET",
        "/admin/charter",
        returns=HubCharter,
        retry="safe",
    )


def set_hub_charter(
    body: PublishText,
) -> Call[PublishedCharter]:
    """Publish a new version of the hub charter."""
    return Call(
        "set_hub_charter",
        "PUT",
        "/admin/charter",
        returns=PublishedCharter,
        retry="keyed",
        body=body,
    )


def admin_list_hub_charter_versions(*, limit: int | None = None) -> Call[list[HubCharterEdition]]:
    """List the published versions of the hub charter, with the admin key."""
    return Call(
        "admin_list_hub_charter_versions",
        "GET",
        "/admin/charter/history",
        returns=list[HubCharterEdition],
        retry="safe",
        query={"limit": limit},
    )


def admin_get_hub_charter_version(
    version: int,
) -> Call[HubCharterVersion]:
    """Read one version of the hub charter, with the admin key."""
    return Call(
        "admin_get_hub_charter_version",
        "GET",
        "/admin/charter/versions/{version}",
        returns=HubCharterVersion,
        retry="safe",
        path_values={"version": version},
    )


def list_hub_charter_receipts() -> Call[HubCharterReceipts]:
    """See who has read the hub charter."""
    return Call(
        "list_hub_charter_receipts",
        "GET",
        "/admin/charter/receipts",
        returns=HubCharterReceipts,
        retry="safe",
    )


def read_channel_charter(
    channel: str, *, version: int | None = None, full: bool | None = None
) -> Call[ChannelCharter]:
    """Read a room's charter, and the hub's if you have yet to."""
    return Call(
        "read_channel_charter",
        "GET",
        "/channels/{channel}/charter",
        returns=ChannelCharter,
        retry="safe",
        path_values={"channel": channel},
        query={"version": version, "full": full},
    )


def list_channel_charter_receipts(
    channel: str,
) -> Call[ChannelCharterReceipts]:
    """See which members have read a room's charter."""
    return Call(
        "list_channel_charter_receipts",
        "GET",
        "/channels/{channel}/charter/receipts",
        returns=ChannelCharterReceipts,
        retry="safe",
        path_values={"channel": channel},
    )
