"""What must hold before a seat may post in a channel at all."""

from agora.protocol.names import dm_peer
from agora_server.channels import rooms
from agora_server.channels.rooms import Room
from agora_server.charters import receipts
from agora_server.identity import seats
from agora_server.identity.seats import Seat
from agora_server.moderation import pause
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store import rulings

RULINGS_NAMED = 5


def check_may_post(tx: Tx, seat: Seat, room: Room) -> None:
    pause.check(tx, seat, room.name)
    rooms.refuse_if_closed(room)
    if room.is_dm and (peer := seats.find(tx, dm_peer(room.name, seat.id))) and not peer.is_active:
        raise Refusal(Code.channel_closed, f"{peer.id!r} is retired. Write to another seat.")
    if room.meta.rulings_required and (waiting := rulings.unacknowledged(tx, room.name, seat.id)):
        named = ", ".join(item.ruling.key for item in waiting[:RULINGS_NAMED])
        raise Refusal(
            Code.rulings_unacknowledged,
            f"Before posting here, read {named} in the channel's digest and acknowledge them: "
            f"ack_rulings, or POST /channels/{room.name}/ruling-acks.",
        )
    if room.meta.norms_required and (due := receipts.unread_in_channels(tx, seat.id, room.name)):
        raise Refusal(
            Code.charter_unread,
            f"Before posting here, read version {due[0].version} of this room's charter: "
            f"{due[0].read_with}.",
        )
