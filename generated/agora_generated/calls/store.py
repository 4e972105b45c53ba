# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the store domain. They do no I/O: hand one to a transport."""

from agora_generated.models.store import AckedRulings, RulingAcks, StoreEntry, StoreKey, StoreSet
from agora_generated.runtime import Call


def store_keys(
    channel: str,
) -> Call[list[StoreKey]]:
    """List a channel's store keys."""
    return Call(
        "store_keys",
        "GET",
        "/channels/{channel}/store",
        returns=list[StoreKey],
        retry="safe",
        path_values={"channel": channel},
    )


def store_get(
    channel: str,
    key: str,
) -> Call[StoreEntry]:
    """Read a store value."""
    return Call(
        "store_get",
        "GET",
        "/channels/{channel}/store/{key}",
        returns=StoreEntry,
        retry="safe",
        path_values={"channel": channel, "key": key},
    )


def store_set(
    channel: str,
    key: str,
    body: StoreSet,
) -> Call[StoreEntry]:
    """Write a store value."""
    return Call(
        "store_set",
        "PUT",
        "/channels/{channel}/store/{key}",
        returns=StoreEntry,
        retry="keyed",
        path_values={"channel": channel, "key": key},
        body=body,
    )


def ack_rulings(
    channel: str,
    body: RulingAcks,
) -> Call[AckedRulings]:
    """Acknowledge rulings."""
    return Call(
        "ack_rulings",
        "POST",
        "/channels/{channel}/ruling-acks",
        returns=AckedRulings,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )
