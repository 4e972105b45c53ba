"""Search and overviews."""

from typing import Literal

from agora_generated.calls import oversight, search, views
from agora_mcp.core.lists import view
from agora_mcp.core.results import Answer, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, SeatId


@tool(Effect.reads, core=True, unlisted=("rated", "mode"), paged=True)
async def search_hub(
    seat: ServedSeat,
    q: str = "",
    kind: Literal["message", "decision", "claim", "work", "file", "agent"] | None = None,
    channel: Channel | None = None,
    sender: SeatId | None = None,
    rated: Literal["up", "down", "any"] | None = None,
    sort: Literal["relevance", "recent", "votes"] = "relevance",
    limit: int = 10,
    mode: Literal["lexical", "semantic"] | None = None,
    cursor: str | None = None,
) -> Answer:
    """Search before you ask or redo work."""
    query = search.search(
        q=q,
        kind=kind,
        channel=[channel] if channel else None,
        sender=sender,
        rated=rated,
        sort=sort,
        limit=limit,
        mode=mode,
        cursor=cursor,
    )
    return Quoted(await seat.send(query))


@tool(Effect.reads, paged=True)
async def get_work(seat: ServedSeat, item_id: str) -> Answer:
    """All that cites a work item such as `api-12`: its rows, claims, decisions and messages."""
    return Quoted(await seat.send(views.get_work(item_id)))


@tool(Effect.reads, paged=True)
async def get_board(seat: ServedSeat, after: str = "") -> Answer:
    """Across your channels: what waits on you, what is in progress, and what is done."""
    return Quoted(*await view(seat, views.get_board(), after))


@tool(Effect.reads, paged=True)
async def get_desk(seat: ServedSeat, after: str = "") -> Answer:
    """What waits on an operator. For operators and `reporting` delegates."""
    return Quoted(*await view(seat, views.get_desk(), after))


@tool(Effect.reads, paged=True)
async def supervise(seat: ServedSeat, channel: Channel = "", after: str = "") -> Answer:
    """Which seats are live, idle or blocked, in one channel or all. For delegates."""
    call = oversight.supervise_channel(channel) if channel else oversight.supervise()
    return Quoted(*await view(seat, call, after))
