"""The inbox."""

import json
from collections.abc import Mapping, Sequence

from pydantic import NonNegativeInt

from agora import render
from agora.cursor import FIRST_PAGE_ROWS, Gap
from agora.errors import Error
from agora.fence import with_block
from agora.transport import page_of
from agora_generated import limits
from agora_generated.calls import attention, service
from agora_generated.models.attention import Envelope
from agora_mcp.core.capacity import elided, fits, size
from agora_mcp.core.paging import fitting, window
from agora_mcp.core.results import Answer, Page, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, Seq

_CURSORS_BYTES, _GAPS_BYTES = 1000, 600


@tool(Effect.reads, core=True)
async def check_inbox(seat: ServedSeat, offset: NonNegativeInt = 0) -> Answer:
    """What you owe, then unread mail."""
    return await _inbox(seat, 0, offset)


@tool(Effect.reads, core=True)
async def wait_for_messages(seat: ServedSeat, timeout_seconds: float = 45) -> Answer:
    """check_inbox, waiting up to 55 s for news. Ack first."""
    return await _inbox(seat, min(max(timeout_seconds, 0), limits.LONG_POLL_SECONDS), 0)


@tool(Effect.sets, core=True)
async def ack_inbox(seat: ServedSeat, cursors: dict[Channel, Seq], force: bool = False) -> Answer:
    """Mark as seen, up to {channel: seq}. It answers nothing. force skips unshown ones."""
    await seat.send(service.check_health())  # for the epoch, which must be known before the ack
    seat.history.check_ack(cursors)
    acked = await seat.cursor.ack(cursors, force=force)
    if acked == cursors:
        return Quoted({"acked": acked})
    note = "Stopped before unread messages that you have not been shown. Call check_inbox."
    return Quoted({"acked": acked, "note": note}, spared=["note"])


async def _inbox(seat: ServedSeat, wait: float, offset: int) -> Page:
    page = await seat.cursor.check(wait, first_page=True)
    seat.history.observe(seat.hub.epoch)
    try:
        owed = (await seat.send(page_of(attention.list_owed(), FIRST_PAGE_ROWS))).answer
        warning = await seat.protocol_warning()
    except Error:
        owed, warning = None, ""
    rest = page.envelopes[offset:]
    count = fitting(rest, lambda some: render.inbox(some, owed)) or len(rest[:1])
    shown, cut = rest[:count], rest[count:]
    text = render.inbox(shown, owed)
    seat.history.showed({"channel": row.channel, "seq": row.seq} for row in shown)
    seat.cursor.not_shown(cut)
    if fits(text):
        seat.cursor.shown(shown)
    text = window(text, 0, lambda _: "Use read_message for the whole message.")
    if cursors := _suggested_ack(seat, page.envelopes[: offset + count]):
        text = with_block(text, "Then mark these as seen:", "ack", f"ack_inbox(cursors={cursors})")
    if page.gaps:
        lead = "NOT SHOWN: for these, ack only as above and check again."
        text = with_block(text, lead, "gaps", _gaps(page.gaps))
    parts = [warning + text]
    go_on = f"call check_inbox with offset={offset + count}."
    if not all(map(page.is_acked, cut)):
        parts.append(
            f"CUT: {len(cut)} more messages. Ack only as above and check again, or before you "
            f"ack, {go_on}"
        )
    elif cut:
        parts.append(f"CUT: {len(cut)} more messages, all acked but still open. For them, {go_on}")
    if page.has_more:
        parts.append("NOT SHOWN: later open questions, which appear as these are settled or read.")
    return Page("\n\n".join(parts))


def _suggested_ack(seat: ServedSeat, shown: Sequence[Envelope]) -> str:
    """The ack that passes no message which the model has not seen, as JSON of a modest length."""
    highest: dict[str, int] = {}
    for row in shown:
        if row.channel in highest or size(str(highest)) < _CURSORS_BYTES:
            highest[row.channel] = max(row.seq, highest.get(row.channel, 0))
    cursors = {channel: seq for channel, seq in seat.cursor.safe(highest).items() if seq}
    return json.dumps(cursors, ensure_ascii=False) if cursors else ""


def _gaps(gaps: Mapping[str, Gap]) -> str:
    listed = "; ".join(f"{gap.amount} more unread in {name}" for name, gap in gaps.items())
    return elided(listed, _GAPS_BYTES)
