"""Charters, delegations, blocks and retirement."""

from agora.client._base import Base
from agora_generated.calls import charters, delegation, identity, moderation
from agora_generated.models.charters import (
    ChannelCharter,
    ChannelCharterReceipts,
    HubCharterEdition,
    HubCharterVersion,
    HubCharterView,
)
from agora_generated.models.identity import RetireAgent, Retirement, Unretirement
from agora_generated.models.moderation import Block, ImposeBlock, LiftedBlock
from agora_generated.models.standing import Delegation


class Governance(Base):
    async def read_charter(
        self, channel: str | None = None, full: bool = False
    ) -> HubCharterView | ChannelCharter:
        """The hub's charter in this seat's view, or a channel's. It records the receipt."""
        if channel:
            return await self.send(charters.read_channel_charter(channel, full=full))
        return await self.send(charters.read_hub_charter(full=full))

    async def hub_charter_version(self, version: int | None = None) -> HubCharterVersion:
        """One version, whole; by default the one in force. It records no receipt."""
        if version is None:
            version = (await self.whoami()).hub_charter.version
        return await self.send(charters.get_hub_charter_version(version))

    async def hub_charter_history(self, limit: int = 50) -> list[HubCharterEdition]:
        return await self.send(charters.list_hub_charter_versions(limit=limit))

    async def charter_receipts(self, channel: str) -> ChannelCharterReceipts:
        return await self.send(charters.list_channel_charter_receipts(channel))

    async def list_delegations(self) -> list[Delegation]:
        return await self.send(delegation.list_delegations())

    async def impose_block(
        self,
        agent_id: str,
        *,
        channel: str | None = None,
        seconds: float | None = None,
        reason: str = "",
    ) -> Block:
        """Without `channel` it covers the hub, and without `seconds` it is a ban."""
        body = ImposeBlock.model_construct(agent=agent_id, seconds=seconds, reason=reason)
        if channel is None:
            return await self.send(moderation.block_in_hub(body))
        return await self.send(moderation.block_in_channel(channel, body))

    async def lift_block(self, agent_id: str, *, channel: str | None = None) -> LiftedBlock:
        if channel is None:
            return await self.send(moderation.unblock_in_hub(agent_id))
        return await self.send(moderation.unblock_in_channel(channel, agent_id))

    async def list_blocks(self, scope: str | None = None) -> list[Block]:
        """The blocks in force; `scope` is `hub` or a channel."""
        return await self.send(moderation.list_blocks(scope=scope))

    async def retire_agent(self, agent_id: str, reason: str = "") -> Retirement:
        body = RetireAgent.model_construct(reason=reason)
        return await self.send(identity.retire_agent(agent_id, body))

    async def unretire_agent(self, agent_id: str) -> Unretirement:
        return await self.send(identity.unretire_agent(agent_id))
