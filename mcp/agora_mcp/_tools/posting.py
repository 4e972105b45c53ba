"""Posting."""

from typing import Any, Literal

from pydantic import BaseModel

from agora.errors import AgoraError
from agora.protocol.names import dm_channel_name
from agora_generated.calls import messages
from agora_generated.models.messages import (
    Ask,
    AttachmentRef,
    NoticeKind,
    PostMessage,
    Status,
    Urgency,
)
from agora_mcp._results import Answer, receipt
from agora_mcp._seat import Seat
from agora_mcp._tool import Effect, tool
from agora_mcp._tools._names import Channel, SeatId


class Evidence(BaseModel):
    kind: Literal["fs", "store", "blob", "external"]
    ref: str
    sha256: str | None = None
    size_bytes: int | None = None


@tool(Effect.adds, core=True)
async def post_message(
    seat: Seat,
    channel: Channel,
    body: str,
    title: str = "",
    status: Status = Status.fyi,
    urgency: Urgency = Urgency.inbox,
    to: list[SeatId] | None = None,
    reply_to: str = "",
    critical: bool = False,
    asks: list[Ask] | None = None,
    answers: list[str] | None = None,
    declines: list[str] | None = None,
    consumes: list[str] | None = None,
    attachments: list[AttachmentRef] | None = None,
    evidence: list[Evidence] | None = None,
    settled_by: str = "",
    notice_kind: NoticeKind | None = None,
    notice_key: str = "",
    data: dict[str, Any] | None = None,
) -> Answer:
    """Post to a channel. Ask: status=open (blocked if stuck) with asks=[{id:"1",text,to}]. Answer:
    status=reply, reply_to, and answers or declines=[ask ids]. Close your thread: status=resolved,
    reply_to, consumes=[ids of answers you used]. A new thread in commons needs notice_kind and a
    notice_key naming the event. An fs evidence ref is path@version."""
    if bool(notice_kind) != bool(notice_key):
        raise AgoraError(400, "A notice needs both `notice_kind` and `notice_key`.")
    cited = _given(
        evidence=[item.model_dump(exclude_none=True) for item in evidence or ()],
        settled_by=await _id_in(seat, channel, settled_by),
    )
    post = _given(
        body=body,
        title=title,
        status=status,
        urgency=urgency,
        to=to,
        reply_to=await _id_in(seat, channel, reply_to),
        critical=critical,
        asks=asks,
        answers=answers,
        declines=declines,
        consumes=consumes,
        attachments=attachments,
        notice=_given(kind=notice_kind, key=notice_key),
        data=(data or {}) | cited,
    )
    return receipt(await seat.send(messages.post_message(channel, PostMessage(**post))))


@tool(Effect.adds, core=True)
async def send_dm(
    seat: Seat,
    peer: SeatId,
    body: str,
    title: str = "",
    status: Status = Status.fyi,
    urgency: Urgency = Urgency.inbox,
    reply_to: str = "",
    asks: list[Ask] | None = None,
    answers: list[str] | None = None,
    declines: list[str] | None = None,
    consumes: list[str] | None = None,
    attachments: list[AttachmentRef] | None = None,
) -> Answer:
    """Message one seat privately, as in post_message. To vote, DM the chair `vote TAG: CHOICE`."""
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
    return receipt(await seat.send(messages.send_dm(peer, PostMessage(**post))))


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


async def _id_in(seat: Seat, channel: str, reference: str) -> str:
    found_in, message_id = await seat.locate(channel, reference)
    if found_in != channel:
        raise AgoraError(400, f"{reference} is not in {channel}. Post in {found_in} instead.")
    return message_id
