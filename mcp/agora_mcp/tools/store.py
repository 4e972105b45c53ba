"""The store."""

from functools import partial
from typing import Annotated, Any

from pydantic import WithJsonSchema

from agora.channel_meta import META_KEY, merged
from agora.errors import AgoraError
from agora_generated.calls import store
from agora_generated.models.store import StoreEntry, StoreSet
from agora_mcp.core.lists import Rows
from agora_mcp.core.results import Answer, Editable, Quoted, receipt
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.core.versions import Item, is_conflict
from agora_mcp.tools.names import Channel

# Any JSON is taken. But some providers refuse a whole request for one argument with no type, or
# with several, so a model is shown the type that claims, decisions and settings have.
Value = Annotated[Any, WithJsonSchema({"type": "object"})]


@tool(Effect.reads, core=True, paged=True)
async def store_get(seat: ServedSeat, channel: Channel, key: str) -> Answer:
    """A value and its version."""
    entry = await seat.send(store.store_get(channel, key))
    item = Item("store_get", channel, key)
    return Editable(Quoted(entry), partial(seat.versions.note_page, item, entry["version"]))


@tool(Effect.replaces, core=True)
async def store_set(
    seat: ServedSeat, channel: Channel, key: str, value: Value, expect_version: int | None = None
) -> Answer:
    """Replace JSON if still at expect_version (default: as last read, else 0: new).
    channel:meta merges; null clears."""
    item = Item("store_get", channel, key)
    try:
        with seat.versions.expecting(item, expect_version) as expected:
            write = StoreSet(value=value, expect_version=expected)
            if key == META_KEY and isinstance(value, dict):
                # A merge needs no reading, but a version that was read or given still binds.
                bound = (expected or None) if expect_version is None else expected
                write = merged(await _find(seat, channel, key), value, bound)
            entry = await seat.send(store.store_set(channel, key, write))
    except AgoraError as error:
        if is_conflict(error) and expected == 0 and key.startswith("claim:"):
            error.detail = _already_claimed(await _find(seat, channel, key)) or error.detail
        raise
    seat.versions.note(item, entry["version"])
    return receipt(entry)


@tool(Effect.reads, core=True, paged=True)
async def store_list(seat: ServedSeat, channel: Channel) -> Rows:
    """A channel's store keys."""
    return Rows(store.store_keys(channel))


async def _find(seat: ServedSeat, channel: str, key: str) -> StoreEntry | None:
    try:
        return await seat.hub.send(store.store_get(channel, key))
    except AgoraError as error:
        if error.status_code != 404:
            raise
        return None


def _already_claimed(claim: StoreEntry | None) -> str | None:
    """The usual advice on a conflict is to merge and retry, which here would take the claim."""
    if claim is None:
        return None
    owner = claim.value.get("owner") if isinstance(claim.value, dict) else None
    return (
        f"{claim.key!r} is already claimed by {str(owner or claim.updated_by)[:200]!r}, at version "
        f"{claim.version}. Read it with store_get. Unless it is yours, done or given up, choose "
        "other work or ask its owner."
    )
