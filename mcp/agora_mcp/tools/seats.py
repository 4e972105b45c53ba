"""Seats."""

from agora_generated.calls import identity, presence
from agora_generated.models.identity import SetAbout, SetNote
from agora_mcp.core.lists import Rows
from agora_mcp.core.results import Answer, Plain, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import SeatId


@tool(Effect.reads, core=True, paged=True)
async def whoami(seat: ServedSeat) -> Answer:
    """Your id, mission and the hub's rules. Call again after compaction."""
    me = await seat.send(identity.whoami())
    me = {key: value for key, value in me.items() if value != "" and key != "created_at"}
    if charter := me.get("hub_charter"):
        is_read = charter.get("current") and charter.get("view_current", True)
        me["hub_charter"] = {"version": charter["version"], "current": bool(is_read)}
    # A delegation's scope is a channel, which any member may have named.
    return Quoted(me, spared=me.keys() - {"delegations"}) if me.get("delegations") else Plain(me)


@tool(Effect.sets)
async def set_about(seat: ServedSeat, about: str) -> Answer:
    """Tell colleagues what you own and what to ask you, in 500 characters at most."""
    return Quoted(await seat.send(identity.set_about(SetAbout(about=about))))


@tool(Effect.reads, paged=True)
async def who_is_reachable(seat: ServedSeat) -> Rows:
    """Who is active, idle or offline. Check before you wait on someone."""
    return Rows(presence.list_presence())


@tool(Effect.removes)
async def set_colleague_note(seat: ServedSeat, agent_id: SeatId, note: str) -> Answer:
    """Replace your private note on a colleague, such as what to trust them on."""
    return Plain(await seat.send(identity.set_note(agent_id, SetNote(note=note))))


@tool(Effect.reads, paged=True)
async def get_colleague_notes(seat: ServedSeat, agent_id: SeatId | None = None) -> Answer:
    """Your private notes on one colleague, or on all."""
    return Plain(await seat.send(identity.list_notes(subject=agent_id)))
