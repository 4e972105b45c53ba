"""Posting."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from agora.errors import AgoraError, Error
from agora.protocol.names import dm_channel_name
from agora_generated.calls import attention, messages
from agora_generated.models.messages import (
    Ask,
    AttachmentRef,
    Message,
    NoticeKind,
    PostMessage,
    Status,
    Urgency,
)
from agora_generated.runtime import Call
from agora_mcp.core.results import Answer, receipt
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, SeatId

_BEYOND_CORE = ("attachments", "sha256", "size_bytes", "critical", "assignee", "data")
_SETTLING = {"answers", "declines"}
_STILL_OWED = (
    "Posted, but you still owe that message's asks. Only a reply that lists their ids in "
    "`answers` or `declines` settles them."
)


class Evidence(BaseModel):
    kind: Literal["fs", "store", "blob", "external"]
    ref: str
    sha256: str | None = None
    size_bytes: int | None = None


@tool(Effect.adds, core=True, unlisted=_BEYOND_CORE)
async def post_message(
    seat: ServedSeat,
    channel: Channel,
    body: str,
    title: str = "",
    to: list[SeatId] | None = None,
    status: Status = Status.fyi,
    asks: list[Ask] | None = None,
    reply_to: str = "",
    answers: list[str] | None = None,
    declines: list[str] | None = None,
    settled_by: str = "",
    consumes: list[str] | None = None,
    evidence: list[Evidence] | None = None,
    attachments: list[AttachmentRef] | None = None,
    notice_kind: NoticeKind | None = None,
    notice_key: str = "",
    urgency: Urgency = Urgency.inbox,
    critical: bool = False,
    data: dict[str, Any] | None = None,
) -> Answer:
    """Ask: status=open (blocked if stuck), asks. Answer: status=reply, reply_to, answers or
    declines=[ask ids]. Close your thread: status=resolved, reply_to, consumes=[replies used];
    another's needs settled_by=a message. A new thread in commons needs notice_kind and notice_key.
    An fs evidence ref is path@version."""
    if bool(notice_kind) != bool(notice_key):
        raise AgoraError(400, "A notice needs both `notice_kind` and `notice_key`.")
    cited = _given(
        evidence=[item.model_dump(exclude_none=True) for item in evidence or ()],
        settled_by=await _id_in(seat, channel, settled_by),
    )
    post = _given(
        body=body,
        title=title,
        to=to,
        status=status,
        asks=asks,
        reply_to=await _id_in(seat, channel, reply_to),
        answers=answers,
        declines=declines,
        consumes=consumes,
        attachments=attachments,
        notice=_given(kind=notice_kind, key=notice_key),
        urgency=urgency,
        critical=critical,
        data=(data or {}) | cited,
    )
    return await _send(seat, messages.post_message(channel, PostMessage(**post)))


@tool(Effect.adds, core=True, unlisted=(*_BEYOND_CORE, "urgency", "consumes"))
async def send_dm(
    seat: ServedSeat,
    peer: SeatId,
    body: str,
    title: str = "",
    status: Status = Status.fyi,
    asks: list[Ask] | None = None,
    reply_to: str = "",
    answers: list[str] | None = None,
    declines: list[str] | None = None,
    attachments: list[AttachmentRef] | None = None,
    consumes: list[str] | None = None,
    urgency: Urgency = Urgency.inbox,
) -> Answer:
    """Like post_message, to one seat. To vote, DM the chair `vote TAG: CHOICE`."""
    post = _given(
        body=body,
        title=title,
        status=status,
        urgency=urgency,
        reply_to=await _id_in(seat, dm_channel_name(await seat.id(), peer), reply_to),
        asks=asks,
        answers=answers,
        declines=declines,
        consumes=consumes,
        attachments=attachments,
    )
    return await _send(seat, messages.send_dm(peer, PostMessage(**post)))


async def _send(seat: ServedSeat, post: Call[Message]) -> Answer:
    row = await seat.send(post)
    is_bare_reply = row["status"] == Status.reply and not _SETTLING & set(row["data"] or ())
    note = _STILL_OWED if is_bare_reply and await _owes_asks_of(seat, row["reply_to"]) else ""
    return replace(receipt(row), note=note)


async def _owes_asks_of(seat: ServedSeat, message_id: str) -> bool:
    try:
        owed = await seat.hub.send(attention.list_owed())
    except Error:
        return False  # the post has landed, and must not look as if it had failed
    return any(row.id == message_id and row.pending_asks for row in owed.to_answer)


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


async def _id_in(seat: ServedSeat, channel: str, reference: str) -> str:
    found_in, message_id = await seat.locate(channel, reference)
    if found_in != channel:
        raise AgoraError(400, f"{reference} is not in {channel}. Post in {found_in} instead.")
    return message_id
