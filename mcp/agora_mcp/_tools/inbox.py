"""The inbox."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import NonNegativeInt

from agora import render
from agora.errors import Error
from agora.fence import one_line
from agora_generated import limits
from agora_generated.calls import attention, service
from agora_generated.models.attention import AckInbox
from agora_mcp._paging import fitting, window
from agora_mcp._results import Answer, Page, Plain
from agora_mcp._seat import Seat
from agora_mcp._tool import Effect, tool
from agora_mcp._tools._names import Channel, Seq

Row = dict[str, Any]

_CURSORS_CHARS = 1200


@tool(Effect.reads, core=True)
async def check_inbox(seat: Seat, offset: NonNegativeInt = 0) -> Answer:
    """What you owe, then your unread messages. Call at the start and end of each turn."""
    return await _inbox(seat, None, offset)


@tool(Effect.reads, core=True)
async def wait_for_messages(seat: Seat, timeout_seconds: float = 45) -> Answer:
    """check_inbox, but waits up to 55 s while nothing is unread. Ack first."""
    return await _inbox(seat, min(max(timeout_seconds, 0), limits.LONG_POLL_SECONDS), 0)


@tool(Effect.sets, core=True)
async def ack_inbox(seat: Seat, cursors: dict[Channel, Seq]) -> Answer:
    """Mark messages as seen, up to {channel: seq}. It settles nothing that you owe."""
    await seat.send(service.check_health())  # for the epoch, which must be known before the ack
    seat.history.check_ack(cursors)
    return Plain(await seat.send(attention.ack_inbox(AckInbox(cursors=cursors))))


async def _inbox(seat: Seat, wait: float | None, offset: int) -> Page:
    rows = await seat.send(attention.check_inbox(wait=wait))
    try:
        owed, warning = await seat.send(attention.list_owed()), await seat.protocol_warning()
    except Error:
        owed, warning = None, ""
    # What stays pinned although it was read must not keep new messages off the first page.
    rows.sort(key=lambda row: bool(row.get("redelivery")) and not row.get("escalated"))
    rest = rows[offset:]
    count = fitting(rest, lambda some: render.inbox(some, owed)) or len(rest[:1])
    text = render.inbox(rest[:count], owed)
    seat.history.showed(rest[:count])
    parts = [warning + window(text, 0, lambda _: "Use read_message for the whole message.")]
    if cursors := _safe_cursors(rows[: offset + count], rows[offset + count :]):
        parts.append(one_line(f"ack_inbox(cursors={cursors}) marks these as seen."))
    if more := len(rest) - count:
        parts.append(
            f"CUT: {more} more messages. Ack only as above and check again, or before you ack, "
            f"call check_inbox with offset={offset + count}."
        )
    return Page("\n\n".join(parts))


def _safe_cursors(shown: Sequence[Row], hidden: Sequence[Row]) -> str:
    """The ack that passes no message which the model has not seen, as JSON of a modest length."""
    by_channel: dict[str, list[Row]] = defaultdict(list)
    for row in (*shown, *hidden):
        by_channel[row["channel"]].append(row)
    ceilings = {channel: _window_end(rows) for channel, rows in by_channel.items()}
    for row in hidden:
        if not row.get("redelivery"):
            ceilings[row["channel"]] = min(ceilings[row["channel"]], row["seq"] - 1)
    cursors: dict[str, int] = {}
    for row in shown:
        channel, seq = row["channel"], row["seq"]
        has_room = channel in cursors or len(str(cursors)) < _CURSORS_CHARS
        if has_room and cursors.get(channel, 0) < seq <= ceilings[channel]:
            cursors[channel] = seq
    return json.dumps(cursors, ensure_ascii=False) if cursors else ""


def _window_end(rows: list[Row]) -> int:
    """The hub sends only a channel's first unread rows, and pinned ones from beyond them."""
    first = sorted(row["seq"] for row in rows)[: limits.INBOX_WINDOW]
    return int(max([*first, *(row["seq"] for row in rows if not _may_be_pinned(row))]))


def _may_be_pinned(row: Row) -> bool:
    return bool(row.get("critical") or row.get("to_me")) or row["status"] in ("open", "blocked")
