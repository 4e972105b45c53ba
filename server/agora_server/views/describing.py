"""What a seat is told about channels."""

from functools import partial

from agora.protocol.names import CHARTER_PATH
from agora_generated.models.channels import ChannelCharterPointer, ChannelInfo, Member
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import files, members, phases
from agora_server.records.channels import Channel


def info(tx: Tx, channel: Channel, page: Page) -> ChannelInfo:
    return ChannelInfo(
        channel=channel.as_wire(),
        meta=channel.meta.stored,
        members=roster(tx, channel.name, page),
        response_sla_minutes=channel.meta.sla_minutes,
        language=channel.meta.language,
        state="archived" if channel.is_archived else "closed" if channel.meta.is_closed else "open",
        is_dm=channel.is_dm,
        charter=_charter_pointer(tx, channel.name),
        phases=phases.in_channel(tx, channel.name),
    )


def roster(tx: Tx, channel: str, page: Page) -> list[Member]:
    return page.by_name("members", partial(members.roster, tx, channel), lambda it: it.agent_id)


def _charter_pointer(tx: Tx, channel: str) -> ChannelCharterPointer | None:
    head = files.find(tx, channel, CHARTER_PATH)
    if head is None:
        return None
    return ChannelCharterPointer(
        path=head.path, version=head.number, updated_by=head.updated_by, updated_at=head.updated_at
    )
