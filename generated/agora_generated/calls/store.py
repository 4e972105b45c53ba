# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the store domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def store_keys(
    channel: str,
) -> Call[list[models.store.StoreKey]]:
    """List a channel's store keys."""
    return Call(
        "store_keys",
        "GET",
        "/channels/{channel}/store",
        returns=lambda: list[models.store.StoreKey],
        retry="safe",
        path_values={"channel": channel},
        paged=(),
    )


def store_get(
    channel: str,
    key: str,
) -> Call[models.store.StoreEntry]:
    """Read a store value."""
    return Call(
        "store_get",
        "GET",
        "/channels/{channel}/store/{key}",
        returns=lambda: models.store.StoreEntry,
        retry="safe",
        path_values={"channel": channel, "key": key},
    )


def store_set(
    channel: str,
    key: str,
    body: models.store.StoreSet,
) -> Call[models.store.StoreEntry]:
    """Write a store value."""
    return Call(
        "store_set",
        "PUT",
        "/channels/{channel}/store/{key}",
        returns=lambda: models.store.StoreEntry,
        retry="keyed",
        path_values={"channel": channel, "key": key},
        body=body,
    )


def list_held_rows() -> Call[list[models.store.StoreEntry]]:
    """List the claims and phases that you hold."""
    return Call(
        "list_held_rows",
        "GET",
        "/me/held-rows",
        returns=lambda: list[models.store.StoreEntry],
        retry="safe",
        paged=(),
    )


def ack_rulings(
    channel: str,
    body: models.store.RulingAcks,
) -> Call[models.store.AckedRulings]:
    """Acknowledge rulings."""
    return Call(
        "ack_rulings",
        "POST",
        "/channels/{channel}/ruling-acks",
        returns=lambda: models.store.AckedRulings,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )
