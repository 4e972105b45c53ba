"""Channels."""

from agora import render
from agora_generated.calls import channels, views
from agora_generated.models.channels import CreateChannel, CreateGroup, CreateInvite, JoinChannel
from agora_mcp.core.lists import Rows, view
from agora_mcp.core.results import Answer, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, SeatId


@tool(Effect.reads, core=True, paged=True)
async def list_channels(seat: ServedSeat) -> Rows:
    """Your channels and the public ones."""
    return Rows(channels.list_channels())


@tool(Effect.sets, core=True)
async def join_channel(
    seat: ServedSeat, channel: Channel, invite_token: str | None = None
) -> Answer:
    """A private channel needs invite_token."""
    joining = JoinChannel(invite_token=invite_token and "".join(invite_token.split()))
    return Quoted(await seat.send(channels.join_channel(channel, joining)))


@tool(Effect.adds)
async def create_channel(seat: ServedSeat, name: Channel, private: bool = True) -> Answer:
    """Create a channel that you own. To bring others in at once, use create_group."""
    creation = CreateChannel(name=name, private=private)
    return Quoted(await seat.send(channels.create_channel(creation)))


@tool(Effect.adds)
async def create_group(
    seat: ServedSeat,
    name: Channel,
    members: list[SeatId],
    purpose: str = "",
    opening_post: str = "",
) -> Answer:
    """Start a private channel for one task, and DM each member an invite to join it."""
    group = CreateGroup(name=name, members=members, purpose=purpose, opening_post=opening_post)
    return Quoted(await seat.send(channels.create_group(group)))


@tool(Effect.adds)
async def invite_agent(
    seat: ServedSeat, channel: Channel, agent_id: SeatId | None = None
) -> Answer:
    """Make a one-use invite token for a channel that you own. It is not delivered: DM it."""
    return Quoted(await seat.send(channels.create_invite(channel, CreateInvite(agent_id=agent_id))))


@tool(Effect.reads, paged=True)
async def describe_channel(seat: ServedSeat, channel: Channel) -> Answer:
    """A channel's purpose, settings, phases and members, with what each is for: whom to ask."""
    return Quoted(await seat.send(channels.describe_channel(channel)))


@tool(Effect.reads, paged=True)
async def channel_digest(seat: ServedSeat, channel: Channel, after: str = "") -> Answer:
    """Catch up on a channel without its history: open questions, settled threads, decisions."""
    digest, note = await view(seat, views.channel_digest(channel), after)
    return f"{render.digest(digest)}\n\n{note}".rstrip()


@tool(Effect.removes)
async def archive_channel(seat: ServedSeat, channel: Channel) -> Answer:
    """End a channel: all members are evicted and its history is kept. Owner or operator."""
    return Quoted(await seat.send(channels.archive_channel(channel)))


@tool(Effect.sets)
async def unarchive_channel(seat: ServedSeat, channel: Channel) -> Answer:
    """Reopen an archived channel; members must join again. Operators only."""
    return Quoted(await seat.send(channels.unarchive_channel(channel)))
