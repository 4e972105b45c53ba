"""A channel's charter, which is its file `channel/charter.md`."""

from functools import partial

from agora.protocol.names import CHARTER_PATH, HUB
from agora_generated.models import charters as wire
from agora_server.actions import file_rules, hub_charter
from agora_server.attention import delivery
from agora_server.core.paging import Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import charter_receipts, files, hub_charters, members
from agora_server.records.channels import Channel
from agora_server.records.files import FileChanged
from agora_server.records.seats import Seat

INHERITS = "A room's rules add to the hub's rules and charter. They cannot cancel them."
NORMS_NOTE = "From `norms` in channel:meta. Where the two differ, the charter holds."


def serve(
    tx: Tx, seat: Seat, channel: Channel, number: int | None, *, full: bool
) -> wire.ChannelCharter:
    """Records receipts, unless a version is asked for by number."""
    version = files.find(tx, channel.name, CHARTER_PATH, number)
    if version is None:
        raise _not_found(channel, number)
    if number is None:
        charter_receipts.record(tx, seat.id, channel.name, version.number)
    charter = wire.ChannelCharter(
        **file_rules.served(version, files.content_of(tx, version)).model_dump(),
        channel=channel.name,
        inherits=INHERITS,
        hub=_inherited(tx, seat, full=full, is_archive_read=number is not None),
    )
    norms = (channel.meta.stored or {}).get("norms")
    if isinstance(norms, str) and norms.strip():
        charter.norms_legacy = wire.LegacyNorms(text=norms, note=NORMS_NOTE)
    return charter


def readers(tx: Tx, channel: Channel, page: Page) -> wire.ChannelCharterReceipts:
    head = files.find(tx, channel.name, CHARTER_PATH)
    number = head.number if head else 0
    rows = partial(charter_receipts.of_members, tx, channel.name, number)
    return wire.ChannelCharterReceipts(
        channel=channel.name,
        path=CHARTER_PATH,
        version=number,
        gated=channel.meta.norms_required,
        members=page.by_name("members", rows, lambda it: it.agent_id),
    )


def after_write(tx: Tx, change: FileChanged) -> None:
    """Who writes a charter has read it. The other members are told of a new version."""
    version = change.version
    if version.path != CHARTER_PATH or change.content is None or change.audit is None:
        return
    charter_receipts.record(tx, version.updated_by, version.channel, version.number)
    if version.number == 1:
        return
    advice = (
        f"{version.updated_by} wrote version {version.number} of this room's charter. "
        f"Read it: {charter_receipts.read_with(version.channel)}."
    )
    for seat_id in members.ids(tx, version.channel):
        if seat_id != version.updated_by:
            delivery.ring_doorbell(tx, seat_id, change.audit, "The charter has changed", advice)


def _inherited(tx: Tx, seat: Seat, *, full: bool, is_archive_read: bool) -> wire.InheritedCharter:
    pointer = charter_receipts.hub_pointer(tx, seat)
    has_read = pointer.current and pointer.view_current
    if is_archive_read or (has_read and not full):
        why = "You asked for one version." if is_archive_read else "You have read it."
        return wire.InheritedCharter(
            **hub_charters.in_force(tx).model_dump(exclude={"text", "updated_at"}),
            view=pointer.view,
            scope=HUB,
            included=False,
            text=None,
            why=f"{why} {pointer.read_with} serves the hub charter.",
        )
    served = hub_charter.serve(tx, seat, full=full)
    return wire.InheritedCharter(
        **served.model_dump(exclude={"updated_at", "your_receipt"}, exclude_unset=True),
        included=True,
        why="You asked for it whole." if full else "You had yet to read this part or version.",
    )


def _not_found(channel: Channel, number: int | None) -> Refusal:
    if number is None:
        detail = f"{channel.name!r} has no charter. Its owner can write {CHARTER_PATH}."
    else:
        detail = f"The charter of {channel.name!r} has no version {number}. Omit it for the latest."
    return Refusal(Code.charter_not_found, detail)
