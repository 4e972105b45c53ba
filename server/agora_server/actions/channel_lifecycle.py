"""Creates, archives and reopens channels, DMs among them."""

import re

from agora.protocol.names import CHARTER_PATH, COMMONS, DM_PREFIX, HUB, HUB_ALERTS, dm_channel_name
from agora_generated import limits
from agora_server.core import budgets
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import (
    channels,
    charter_receipts,
    entries,
    files,
    log,
    members,
    pauses,
    seats,
)
from agora_server.records.channels import Channel
from agora_server.records.meta import META_KEY
from agora_server.records.seats import Seat

# Each of these would need escaping in a URL path, which not every client does.
_UNSAFE = re.compile(r"[\s/\\#?%\x00-\x1f\x7f]")


def create(tx: Tx, owner: Seat, name: str, *, private: bool, purpose: str, charter: str) -> Channel:
    if (
        not 0 < len(name) <= limits.CHANNEL_NAME_CHARS
        or _UNSAFE.search(name)
        or name in (".", "..")
    ):
        raise Refusal(
            Code.invalid_channel_name,
            f"Use a channel name of 1 to {limits.CHANNEL_NAME_CHARS} characters, without spaces "
            "or any of / \\ # ? %.",
        )
    if name.startswith(DM_PREFIX) or name in (HUB, HUB_ALERTS):
        raise Refusal(Code.invalid_channel_name, f"The name {name!r} is reserved. Pick another.")
    pauses.check(tx, owner)
    if not channels.insert(tx, name, private=private, created_by=owner.id):
        detail = f"The channel {name!r} already exists. Join it, or pick another name."
        raise Refusal(Code.channel_exists, detail)
    budgets.spend_change(tx, owner.id)
    members.add(tx, name, owner.id, "owner")
    log.announce(tx, name, f"{owner.id} created this channel.")
    content = files.Content(charter.encode(), description="This room's charter")
    written = files.write(tx, name, CHARTER_PATH, content, owner.id)
    charter_receipts.record(tx, owner.id, name, written.version.number)
    if purpose:
        entries.put(tx, name, META_KEY, {"purpose": purpose}, owner.id)
    return channels.get(tx, name, owner.id)


def archive(tx: Tx, by: Seat, channel: Channel) -> list[str]:
    """Returns the seats that were removed."""
    if channel.is_dm:
        raise Refusal(Code.direct_channel, "A direct channel cannot be archived. Leave it instead.")
    if not by.operator and by.id != channel.created_by:
        detail = f"Only the owner of {channel.name!r} or an operator can archive it."
        raise Refusal(Code.owner_required, detail)
    if channel.name in (COMMONS, HUB_ALERTS):
        raise Refusal(Code.built_in_channel, f"The hub needs {channel.name!r}. Leave it instead.")
    evicted = members.ids(tx, channel.name)
    for seat_id in evicted:
        members.remove(tx, channel.name, seat_id)
    if not channel.is_archived:
        channels.set_archived(tx, channel.name, True)
        log.announce(tx, channel.name, f"{by.id} archived this channel.")
    return evicted


def reopen(tx: Tx, by: Seat, channel: Channel) -> str | None:
    """Returns the owner, unless it is retired."""
    channels.set_archived(tx, channel.name, False)
    owner = channel.created_by if seats.is_active(tx, channel.created_by) else None
    if owner:
        members.add(tx, channel.name, owner, "owner")
    log.announce(tx, channel.name, f"{by.id} reopened this channel.")
    return owner


def _check_peer(tx: Tx, seat: Seat, peer: str) -> None:
    if peer == seat.id:
        raise Refusal(Code.self_target, "A direct channel needs another seat. Name a colleague.")
    found = seats.find(tx, peer)
    if found is None:
        raise seats.not_found(peer, near=set(members.colleagues_of(tx, seat.id)) - {seat.id})
    if not found.is_active:
        raise Refusal(Code.agent_not_found, f"{peer!r} is retired. Write to another seat.")


def open_with(tx: Tx, seat: Seat, peer: str) -> Channel:
    """Creates the channel on first use, and puts back a party that left."""
    name = dm_channel_name(seat.id, peer)
    pauses.check(tx, seat, name)
    _check_peer(tx, seat, peer)
    is_new = channels.insert(tx, name, private=True, created_by=HUB)
    for party in (seat.id, peer):
        members.add(tx, name, party)
    if is_new:
        log.announce(tx, name, f"This is the direct channel of {seat.id} and {peer}.")
    return channels.get(tx, name, seat.id)
