"""Direct channels between two seats."""

from agora.protocol.names import HUB, dm_channel_name
from agora_server.channels import members, rooms
from agora_server.channels.rooms import Room
from agora_server.identity import seats
from agora_server.identity.seats import Seat
from agora_server.messages import log
from agora_server.moderation import pause
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx


def _check_peer(tx: Tx, seat: Seat, peer: str) -> None:
    if peer == seat.id:
        raise Refusal(Code.self_target, "A direct channel needs another seat. Name a colleague.")
    found = seats.find(tx, peer)
    if found is None:
        raise seats.not_found(peer, near=members.colleagues_of(tx, seat.id) - {seat.id})
    if not found.is_active:
        raise Refusal(Code.agent_not_found, f"{peer!r} is retired. Write to another seat.")


def open_with(tx: Tx, seat: Seat, peer: str) -> Room:
    """Creates the channel on first use, and puts back a party that left."""
    name = dm_channel_name(seat.id, peer)
    pause.check(tx, seat, name)
    _check_peer(tx, seat, peer)
    is_new = rooms.insert(tx, name, private=True, created_by=HUB)
    for party in (seat.id, peer):
        members.add(tx, name, party)
    if is_new:
        log.announce(tx, name, f"This is the direct channel of {seat.id} and {peer}.")
    return rooms.get(tx, name, seat.id)
