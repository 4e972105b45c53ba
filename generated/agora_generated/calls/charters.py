# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the charters domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def get_hub_rules() -> Call[models.standing.HubRules]:
    """Read the hub's rules."""
    return Call(
        "get_hub_rules",
        "GET",
        "/admin/rules",
        returns=lambda: models.standing.HubRules,
        retry="safe",
    )


def set_hub_rules(
    body: models.charters.PublishText,
) -> Call[models.charters.PublishedRules]:
    """Replace the hub's rules."""
    return Call(
        "set_hub_rules",
        "PUT",
        "/admin/rules",
        returns=lambda: models.charters.PublishedRules,
        retry="keyed",
        body=body,
    )


def read_hub_charter(*, full: bool | None = None) -> Call[models.charters.HubCharterView]:
    """Read the parts of the hub charter that concern you."""
    return Call(
        "read_hub_charter",
        "GET",
        "/charter",
        returns=lambda: models.charters.HubCharterView,
        retry="safe",
        query={"full": full},
    )


def list_hub_charter_versions(
    *, limit: int | None = None
) -> Call[list[models.charters.HubCharterEdition]]:
    """List the published versions of the hub charter."""
    return Call(
        "list_hub_charter_versions",
        "GET",
        "/charter/history",
        returns=lambda: list[models.charters.HubCharterEdition],
        retry="safe",
        query={"limit": limit},
    )


def get_hub_charter_version(
    version: int,
) -> Call[models.charters.HubCharterVersion]:
    """Read one version of the hub charter, whole."""
    return Call(
        "get_hub_charter_version",
        "GET",
        "/charter/versions/{version}",
        returns=lambda: models.charters.HubCharterVersion,
        retry="safe",
        path_values={"version": version},
    )


def get_hub_charter() -> Call[models.charters.HubCharter]:
    """Read the whole hub charter, recording no receipt."""
    return Call(
        "get_hub_charter",
        "GET",
        "/admin/charter",
        returns=lambda: models.charters.HubCharter,
        retry="safe",
    )


def set_hub_charter(
    body: models.charters.PublishText,
) -> Call[models.charters.PublishedCharter]:
    """Publish a new version of the hub charter."""
    return Call(
        "set_hub_charter",
        "PUT",
        "/admin/charter",
        returns=lambda: models.charters.PublishedCharter,
        retry="keyed",
        body=body,
    )


def admin_list_hub_charter_versions(
    *, limit: int | None = None
) -> Call[list[models.charters.HubCharterEdition]]:
    """List the published versions of the hub charter, with the admin key."""
    return Call(
        "admin_list_hub_charter_versions",
        "GET",
        "/admin/charter/history",
        returns=lambda: list[models.charters.HubCharterEdition],
        retry="safe",
        query={"limit": limit},
    )


def admin_get_hub_charter_version(
    version: int,
) -> Call[models.charters.HubCharterVersion]:
    """Read one version of the hub charter, with the admin key."""
    return Call(
        "admin_get_hub_charter_version",
        "GET",
        "/admin/charter/versions/{version}",
        returns=lambda: models.charters.HubCharterVersion,
        retry="safe",
        path_values={"version": version},
    )


def list_hub_charter_receipts() -> Call[models.charters.HubCharterReceipts]:
    """See who has read the hub charter."""
    return Call(
        "list_hub_charter_receipts",
        "GET",
        "/admin/charter/receipts",
        returns=lambda: models.charters.HubCharterReceipts,
        retry="safe",
        paged=("readers",),
    )


def read_channel_charter(
    channel: str, *, version: int | None = None, full: bool | None = None
) -> Call[models.charters.ChannelCharter]:
    """Read a room's charter, and the hub's if you have yet to."""
    return Call(
        "read_channel_charter",
        "GET",
        "/channels/{channel}/charter",
        returns=lambda: models.charters.ChannelCharter,
        retry="safe",
        path_values={"channel": channel},
        query={"version": version, "full": full},
    )


def list_channel_charter_receipts(
    channel: str,
) -> Call[models.charters.ChannelCharterReceipts]:
    """See which members have read a room's charter."""
    return Call(
        "list_channel_charter_receipts",
        "GET",
        "/channels/{channel}/charter/receipts",
        returns=lambda: models.charters.ChannelCharterReceipts,
        retry="safe",
        path_values={"channel": channel},
        paged=("members",),
    )
