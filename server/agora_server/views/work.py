"""A channel's work items, and everything that cites one."""

from functools import partial

from agora.protocol.names import parse_work_id
from agora_generated.models.views import WorkEntry, WorkItem, WorkMessage, WorkTrail
from agora_server.core.paging import Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import claims, entries, entry_tags, log, members
from agora_server.records.entries import Entry
from agora_server.records.rows import Row
from agora_server.records.work_items import PREFIX


def items_in(tx: Tx, channel: str, page: Page) -> list[WorkItem]:
    rows = partial(entries.in_channel, tx, channel, PREFIX)
    return [_as_item(entry) for entry in page.by_name("items", rows, lambda it: it.key)]


def trail(tx: Tx, reader: str, item: str, page: Page) -> WorkTrail:
    if parse_work_id(item) is None:
        raise Refusal(
            Code.not_a_work_id,
            f"{item[:100]!r} is not a work id. Give a lower-case name, a hyphen and a number, "
            "such as pkg-12.",
        )
    channels = members.channels_as_joined(tx, reader)
    citing = page.by_number("messages", partial(log.citing, tx, item, reader), lambda it: it.pos)
    return WorkTrail(
        item_id=item,
        work_rows=[_as_entry(entry) for entry in entries.with_key(tx, PREFIX + item, channels)],
        claims=[_with_key(entry) for entry in entries.with_key(tx, claims.PREFIX + item, channels)],
        decisions=[
            _with_key(e)
            for e in entries.tagged_within(tx, entry_tags.decision_citing(item), channels)
        ],
        messages=[_as_message(row, item) for row in citing],
    )


def _as_item(entry: Entry) -> WorkItem:
    fields = entry.fields
    return WorkItem(
        id=entry.key.removeprefix(PREFIX),
        title=fields.get("title", ""),
        status=fields.get("status", ""),
        owner=fields.get("owner", ""),
        card=fields.get("card", ""),
        priority=fields.get("priority"),
        receipt=fields.get("receipt"),
        version=entry.version,
        updated_by=entry.updated_by,
        updated_at=entry.updated_at,
    )


def _as_entry(entry: Entry) -> WorkEntry:
    return WorkEntry(
        channel=entry.channel,
        value=entry.value,
        version=entry.version,
        updated_by=entry.updated_by,
        updated_at=entry.updated_at,
    )


def _with_key(entry: Entry) -> WorkEntry:
    shown = _as_entry(entry)
    shown.key = entry.key
    return shown


def _as_message(row: Row, item: str) -> WorkMessage:
    return WorkMessage(
        id=row.id,
        channel=row.channel,
        seq=row.seq,
        sender=row.sender,
        status=row.status,
        title=row.title,
        reply_to=row.reply_to,
        created_at=row.created_at,
        via="item_ref" if row.field("item_ref") == item else "mention",
    )
