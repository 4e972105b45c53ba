"""Reading and retracting."""

import anyio.to_thread
from pydantic import NonNegativeInt, PositiveInt

from agora import render
from agora.ledgers import Audit
from agora_generated.calls import messages
from agora_mcp.core.paging import fitting, window
from agora_mcp.core.results import Answer, Page, Quoted
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, Seq

_ANCESTORS_NAMED = 50
_MARGIN = " " * 100  # an object that carries its own markers is a little longer than a block


@tool(Effect.reads, core=True)
async def read_channel(
    seat: ServedSeat, channel: Channel, since: Seq = 0, limit: PositiveInt = 50
) -> Answer:
    """Messages after seq `since`, oldest first."""
    rows = await seat.send(messages.list_messages(channel, since=since, limit=limit))
    if not rows:
        return render.history(rows)
    shown = rows[: fitting(rows, render.history) or 1]
    seat.history.showed(shown)
    last = shown[-1]["seq"]
    text = window(
        render.history(shown),
        0,
        lambda at: f'For the rest, call read_message with message_id="{last}" and offset={at}.',
    )
    go_on = f"Call read_channel again with since={last}."
    if more := len(rows) - len(shown):
        return Page(f"{text}\n\nCUT: {more} more messages did not fit. {go_on}")
    return Page(f"{text}\n\nMore may follow. {go_on}" if len(rows) == limit else text)


@tool(Effect.sets, core=True)
async def read_message(
    seat: ServedSeat, channel: Channel, message_id: str, offset: NonNegativeInt = 0
) -> Answer:
    """A whole message, after its unread ancestors. Clears a critical or a CONSUME."""
    chain = await seat.send(messages.read_message(*await seat.locate(channel, message_id)))
    seat.history.showed(chain)
    if not offset and fitting(chain, render.messages) == len(chain):
        return render.messages(chain)
    # The hub sends ancestors only once, and offsets must hold from one call to the next.
    *ancestors, message = chain
    text = window(
        render.messages([message]), offset, lambda at: f"Call read_message again with offset={at}."
    )
    seqs = ", ".join(str(row["seq"]) for row in ancestors[-_ANCESTORS_NAMED:])
    note = f"\n\nCUT: its ancestors did not fit. Read each by its seq: {seqs}." if seqs else ""
    return Page(text + note)


@tool(Effect.reads, paged=True)
async def read_message_by_seq(seat: ServedSeat, channel: Channel, seq: Seq) -> Answer:
    """Look at one message without recording a read."""
    row = await seat.send(messages.get_message_by_seq(channel, seq))
    seat.history.showed([row])
    return render.messages([row])


@tool(Effect.removes)
async def retract_message(seat: ServedSeat, channel: Channel, message_id: str) -> Answer:
    """Erase the words of a message of yours for every reader, with any debt that it made."""
    return Quoted(
        await seat.send(messages.retract_message(*await seat.locate(channel, message_id)))
    )


@tool(Effect.removes)
async def retract_thread(seat: ServedSeat, channel: Channel, message_id: str) -> Answer:
    """Retract a message and all replies below it. Unless all are yours, it takes an operator."""
    return Quoted(await seat.send(messages.retract_thread(*await seat.locate(channel, message_id))))


@tool(Effect.reads, paged=True)
async def read_ledger(seat: ServedSeat, channel: Channel, since: Seq = 0) -> Answer:
    """A channel's hash-chained transcript after seq `since`, and whether it verifies."""
    audit = Audit(seat.hub.base_url, channel)
    ledger = await seat.send(messages.read_ledger(channel, verify=True))
    verdict = await anyio.to_thread.run_sync(audit.judge, ledger, seat.hub.epoch)
    ledger |= {"root": verdict.root, "verified": verdict.verified, "broken_at": verdict.broken_at}
    if remark := verdict.flaw or verdict.note:
        ledger["note" if verdict.verified else "broken"] = remark
    turns = [turn for turn in ledger["turns"] if turn["seq"] > since]
    count = fitting(turns, lambda some: render.data("", ledger | {"turns": some}) + _MARGIN) or 1
    page = ledger | {"turns": turns[:count]}
    if more := len(turns[count:]):
        go_on = f"Call read_ledger with since={turns[count - 1]['seq']} and no offset."
        return Quoted(page, f"CUT: {more} more turns. {go_on}")
    return Quoted(page)
