from agora.protocol.names import HUB
from agora_generated.models import moderation as wire
from agora_generated.models.standing import HubState
from agora_server.actions import blocking, pausing
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import blocks, pauses
from agora_server.records.seats import Seat


def pause_hub(tx: Tx, /, *, body: wire.SetPause) -> HubState:
    pausing.begin(tx, body.reason)
    if body.now:
        pausing.halt_turns(tx)
    return pauses.hub_state(tx)


def resume_hub(tx: Tx, /) -> HubState:
    pausing.end(tx)
    return pauses.hub_state(tx)


def block_in_channel(tx: Tx, seat: Seat, /, *, channel: str, body: wire.ImposeBlock) -> wire.Block:
    return blocking.impose(tx, seat, channel, body).as_wire()


def unblock_in_channel(tx: Tx, seat: Seat, /, *, channel: str, agent_id: str) -> wire.LiftedBlock:
    lifted = blocking.lift(tx, seat, channel, agent_id)
    return wire.LiftedBlock(agent_id=agent_id, scope=channel, lifted=lifted)


def block_in_hub(tx: Tx, seat: Seat, /, *, body: wire.ImposeBlock) -> wire.Block:
    return block_in_channel(tx, seat, channel=HUB, body=body)


def unblock_in_hub(tx: Tx, seat: Seat, /, *, agent_id: str) -> wire.LiftedBlock:
    return unblock_in_channel(tx, seat, channel=HUB, agent_id=agent_id)


def list_blocks(tx: Tx, seat: Seat, /, *, scope: str | None, page: Page) -> list[wire.Block]:
    live = blocks.all_live(tx, scope or None)
    seen = [block.as_wire() for block in live if blocking.may_see(tx, seat, block)]
    return page.of("blocks", seen, lambda it: (-it.imposed_at, it.scope, it.agent_id))
