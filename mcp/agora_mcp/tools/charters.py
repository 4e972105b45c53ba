"""Charters and rulings."""

from functools import partial

from agora import render
from agora.protocol.names import CHARTER_PATH
from agora_generated.calls import charters, store, views
from agora_generated.models.store import RulingAcks
from agora_mcp.core.capacity import fits
from agora_mcp.core.results import Answer, Editable, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.core.versions import Item
from agora_mcp.tools.names import Channel


@tool(Effect.sets, core=True, paged=True)
async def read_charter(
    seat: ServedSeat, channel: Channel | None = None, full: bool = False
) -> Answer:
    """The hub's charter (`full`: for all roles), or a channel's."""
    if not channel:
        return render.charter(await seat.send(charters.read_hub_charter(full=full)))
    charter = await seat.send(charters.read_channel_charter(channel, full=full))
    item = Item("fs_read", channel, CHARTER_PATH)
    showed = partial(seat.versions.note_page, item, charter["version"])
    text = render.charter(charter)
    if fits(text):
        return Editable(text, showed)
    # The hub serves its own part only once, and offsets must hold from one call to the next.
    alone = render.charter(charter | {"hub": charter["hub"] | {"included": False}})
    advice = "If you have not read the hub's charter, call read_charter()."
    return Editable(f"{alone}\n\n{advice}", showed)


@tool(Effect.reads, paged=True)
async def charter_receipts(seat: ServedSeat, channel: Channel) -> Answer:
    """Who has read a channel's current charter."""
    return Quoted(await seat.send(charters.list_channel_charter_receipts(channel)))


@tool(Effect.reads, paged=True)
async def read_rulings(seat: ServedSeat, channel: Channel) -> Answer:
    """The operator's standing rulings in a channel, and those you have yet to acknowledge."""
    digest = await seat.send(views.channel_digest(channel))
    rulings, unacknowledged = digest.get("rulings"), digest.get("unacknowledged_rulings")
    return Quoted({"rulings": rulings or [], "unacknowledged": unacknowledged or []})


@tool(Effect.sets)
async def ack_rulings(seat: ServedSeat, channel: Channel, keys: list[str]) -> Answer:
    """Acknowledge rulings, by the keys from read_rulings. A channel may need it before you post."""
    return Quoted(await seat.send(store.ack_rulings(channel, RulingAcks(keys=keys))))
