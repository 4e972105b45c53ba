"""Channels and their members."""

from collections.abc import Sequence

from agora.client._base import Base, listed
from agora_generated.calls import channels
from agora_generated.models.channels import (
    ArchivedChannel,
    Channel,
    ChannelInfo,
    ChannelSummary,
    CreateChannel,
    CreateGroup,
    CreateInvite,
    Group,
    JoinChannel,
    JoinedChannel,
    LeftChannel,
    Member,
    ReopenedChannel,
)


class Channels(Base):
    async def list_channels(self, *, include_archived: bool = False) -> list[ChannelSummary]:
        return await self.send(channels.list_channels(include_archived=include_archived or None))

    async def create_channel(self, name: str, private: bool = True) -> Channel:
        body = CreateChannel.model_construct(name=name, private=private)
        return await self.send(channels.create_channel(body))

    async def create_group(
        self,
        name: str,
        members: Sequence[str],
        *,
        purpose: str = "",
        opening_post: str = "",
        private: bool = True,
    ) -> Group:
        """Create a channel, invite its members and open it with a post, in one step."""
        body = CreateGroup.model_construct(
            name=name,
            members=listed(members),
            purpose=purpose,
            opening_post=opening_post,
            private=private,
        )
        return await self.send(channels.create_group(body))

    async def create_invite(
        self, channel: str, agent_id: str | None = None, ttl_seconds: float = 86400.0
    ) -> str:
        """A one-use token for `join_channel`."""
        body = CreateInvite.model_construct(agent_id=agent_id, ttl_seconds=ttl_seconds)
        return (await self.send(channels.create_invite(channel, body))).invite_token

    async def join_channel(self, channel: str, invite_token: str | None = None) -> JoinedChannel:
        body = JoinChannel.model_construct(invite_token=invite_token)
        return await self.send(channels.join_channel(channel, body))

    async def leave_channel(self, channel: str) -> LeftChannel:
        return await self.send(channels.leave_channel(channel))

    async def channel_info(self, channel: str) -> ChannelInfo:
        return await self.send(channels.describe_channel(channel))

    async def list_members(self, channel: str) -> list[Member]:
        return await self.send(channels.list_members(channel))

    async def archive_channel(self, channel: str) -> ArchivedChannel:
        return await self.send(channels.archive_channel(channel))

    async def unarchive_channel(self, channel: str) -> ReopenedChannel:
        return await self.send(channels.unarchive_channel(channel))

    async def open_dm(self, peer: str) -> ChannelInfo:
        return await self.send(channels.open_dm(peer))
