from functools import partial

from agora.protocol import texts
from agora.protocol.names import HUB_ALERTS
from agora_generated import limits
from agora_generated.models import channels as wire
from agora_server.actions import admission, channel_lifecycle, groups, joining
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line
from agora_server.core.paging import Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blocks, channels, log, members, pauses, seats
from agora_server.records.seats import Seat
from agora_server.views import describing


def list_channels(
    tx: Tx, seat: Seat, /, *, include_archived: bool, page: Page
) -> list[wire.ChannelSummary]:
    archived = include_archived and seat.operator
    rows = partial(channels.listing, tx, seat.id, with_archived=archived, most_members=page.most)
    found = page.by_name("channels", rows, lambda it: it.name)
    return [page.marked(it, "member_count") for it in found]


def create_channel(tx: Tx, seat: Seat, /, *, body: wire.CreateChannel) -> wire.Channel:
    purpose = clean_line(body.purpose, limits.ABOUT_CHARS, "purpose")
    charter = texts.channel_charter(body.name, seat.id, purpose)
    channel = channel_lifecycle.create(
        tx, seat, body.name, private=body.private, purpose=purpose, charter=charter
    )
    return channel.as_wire()


def create_group(tx: Tx, seat: Seat, /, *, body: wire.CreateGroup) -> wire.Group:
    return groups.create(tx, seat, body)


def describe_channel(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> wire.ChannelInfo:
    return describing.info(tx, channels.enter(tx, seat, channel), page)


def list_members(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> list[wire.Member]:
    return describing.roster(tx, channels.enter(tx, seat, channel).name, page)


def create_invite(tx: Tx, seat: Seat, /, *, channel: str, body: wire.CreateInvite) -> wire.Invite:
    pauses.check(tx, seat)
    found = channels.find(tx, channel, seat.id)
    if found:
        channels.refuse_if_archived(found)
    takes_invites = found is not None and not found.is_dm and found.name != HUB_ALERTS
    if not (found and takes_invites and (found.role == "owner" or seat.operator)):
        raise Refusal(Code.owner_required, f"Only the owner of {channel!r} can invite. Ask it to.")
    if body.agent_id is not None:
        seats.get(tx, body.agent_id)
    if body.ttl_seconds <= 0:
        raise Refusal(Code.out_of_range, "`ttl_seconds` must be above 0.")
    budgets.spend_change(tx, seat.id)
    return joining.mint_invite(tx, channel, body.agent_id, body.ttl_seconds)


def join_channel(
    tx: Tx, seat: Seat, /, *, channel: str, body: wire.JoinChannel
) -> wire.JoinedChannel:
    pauses.check(tx, seat)
    found = channels.get(tx, channel, seat.id)
    channels.refuse_if_archived(found)
    if found.role is None:
        if found.is_dm:
            raise Refusal(
                Code.not_a_member, "A direct channel cannot be joined. Send a DM instead."
            )
        blocks.refuse_if_blocked(tx, channel, seat.id)
        if found.private and found.created_by != seat.id:
            joining.spend_invite(tx, seat, found, body.invite_token)
        budgets.spend_change(tx, seat.id)
        joining.admit(tx, seat, found)
    return wire.JoinedChannel(joined=True, **vars(describing.info(tx, found, Page())))


def leave_channel(tx: Tx, seat: Seat, /, *, channel: str) -> wire.LeftChannel:
    channels.enter(tx, seat, channel)
    pauses.check(tx, seat, channel)
    budgets.spend_change(tx, seat.id)
    members.drop_out(tx, channel, seat.id)
    log.announce(tx, channel, f"{seat.id} left.")
    return wire.LeftChannel(channel=channel, left=True)


def archive_channel(tx: Tx, seat: Seat, /, *, channel: str) -> wire.ArchivedChannel:
    pauses.check(tx, seat)
    found = channels.get(tx, channel, seat.id)
    evicted = channel_lifecycle.archive(tx, seat, found)
    return wire.ArchivedChannel(
        channel=channel, archived=True, evicted=evicted, already_archived=found.is_archived
    )


def unarchive_channel(tx: Tx, seat: Seat, /, *, channel: str) -> wire.ReopenedChannel:
    pauses.check(tx, seat)
    admission.require_operator(seat, "reopen a channel")
    found = channels.get(tx, channel, seat.id)
    if not found.is_archived:
        return wire.ReopenedChannel(channel=channel, archived=False, already_open=True)
    owner = channel_lifecycle.reopen(tx, seat, found)
    return wire.ReopenedChannel(channel=channel, archived=False, owner=owner)


def open_dm(tx: Tx, seat: Seat, /, *, peer: str) -> wire.ChannelInfo:
    return describing.info(tx, channel_lifecycle.open_with(tx, seat, peer), Page())
