# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the moderation domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.moderation import Block, ImposeBlock, LiftedBlock, SetPause
from agora_generated.models.parameters import (
    CreateInviteParams,
    ListBlocksParams,
    RevokeDelegationParams,
    UnblockInChannelParams,
)
from agora_generated.models.standing import HubState
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ModerationApi(Protocol[PageT, SeatT, TxT]):
    def pause_hub(self, tx: TxT, /, *, body: SetPause) -> HubState:
        """Pause the hub."""

    def resume_hub(self, tx: TxT, /) -> HubState:
        """End the pause."""

    def block_in_channel(
        self, tx: TxT, seat: SeatT, /, *, channel: str, body: ImposeBlock
    ) -> Block:
        """Kick or ban a seat from a channel."""

    def unblock_in_channel(
        self, tx: TxT, seat: SeatT, /, *, channel: str, agent_id: str
    ) -> LiftedBlock:
        """Lift a seat's block in a channel."""

    def block_in_hub(self, tx: TxT, seat: SeatT, /, *, body: ImposeBlock) -> Block:
        """Kick or ban a seat from the hub."""

    def unblock_in_hub(self, tx: TxT, seat: SeatT, /, *, agent_id: str) -> LiftedBlock:
        """Lift a seat's block from the hub."""

    def list_blocks(
        self, tx: TxT, seat: SeatT, /, *, scope: str | None, page: PageT
    ) -> list[Block]:
        """List the kicks and bans in force."""


ROUTES = (
    Route(
        "moderation",
        "pause_hub",
        "PUT",
        "/admin/pause",
        access="staff",
        returns=HubState,
        retry="safe",
        writes=True,
        body=SetPause,
        body_required=True,
    ),
    Route(
        "moderation",
        "resume_hub",
        "DELETE",
        "/admin/pause",
        access="staff",
        returns=HubState,
        retry="safe",
        writes=True,
    ),
    Route(
        "moderation",
        "block_in_channel",
        "POST",
        "/channels/{channel}/blocks",
        access="seat",
        returns=Block,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=ImposeBlock,
        body_required=True,
    ),
    Route(
        "moderation",
        "unblock_in_channel",
        "DELETE",
        "/channels/{channel}/blocks/{agent_id}",
        access="seat",
        returns=LiftedBlock,
        retry="keyed",
        writes=True,
        parameters=UnblockInChannelParams,
    ),
    Route(
        "moderation",
        "block_in_hub",
        "POST",
        "/hub/blocks",
        access="seat",
        returns=Block,
        retry="keyed",
        writes=True,
        body=ImposeBlock,
        body_required=True,
    ),
    Route(
        "moderation",
        "unblock_in_hub",
        "DELETE",
        "/hub/blocks/{agent_id}",
        access="seat",
        returns=LiftedBlock,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
    Route(
        "moderation",
        "list_blocks",
        "GET",
        "/blocks",
        access="seat",
        returns=list[Block],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListBlocksParams,
        query=("scope", "limit", "after"),
    ),
)
