"""The store."""

from typing import Any

from agora.errors import AgoraError
from agora_generated.calls import store
from agora_generated.models.store import StoreSet
from agora_mcp._results import Answer, Quoted, receipt
from agora_mcp._seat import Seat
from agora_mcp._tool import Effect, tool
from agora_mcp._tools._names import Channel


@tool(Effect.reads, core=True, paged=True)
async def store_get(seat: Seat, channel: Channel, key: str) -> Answer:
    """A shared value and its version."""
    return Quoted(await seat.send(store.store_get(channel, key)))


@tool(Effect.replaces, core=True)
async def store_set(
    seat: Seat, channel: Channel, key: str, value: Any, expect_version: int | None = None
) -> Answer:
    """Replace shared JSON if it is still at expect_version (0: new; omitted: unchecked). Claim a
    task before you start: key "claim:TASK", value {"owner":YOU}, expect_version 0; a 409 means it
    is taken. When done, write it again with "status":"done" added."""
    write = StoreSet(value=value, expect_version=expect_version)
    try:
        return receipt(await seat.send(store.store_set(channel, key, write)))
    except AgoraError as error:
        # The hub's advice on a conflict is to merge and retry, which here would take the claim.
        if error.status_code == 409 and expect_version == 0 and key.startswith("claim:"):
            error.detail = (
                f"{key!r} is already claimed. store_get shows by whom. Unless that is you, or the "
                "claim is done or given up, choose other work or ask its owner."
            )
        raise


@tool(Effect.reads, core=True, paged=True)
async def store_list(seat: Seat, channel: Channel) -> Answer:
    """A channel's store keys, such as claims and decisions."""
    return Quoted(await seat.send(store.store_keys(channel)))
