"""Renders a row as one seat should triage it."""

from collections.abc import Collection

from agora_generated import limits
from agora_generated.models.attention import Envelope
from agora_generated.models.messages import Urgency
from agora_server.attention import duties
from agora_server.attention.viewer import Viewer
from agora_server.records import receipts
from agora_server.records.grants import Grant
from agora_server.records.threads import Thread


def for_viewer(viewer: Viewer, found: Collection[Thread]) -> list[Envelope]:
    obliging = [
        thread.row.pos
        for thread in found
        if thread.row.is_question
        or duties.is_directive(thread.row, viewer.id, viewer.grant_for(thread.row))
    ]
    read = receipts.held(viewer.tx, viewer.id, obliging)
    return [
        render(
            thread,
            viewer.id,
            viewer.grant_for(thread.row),
            escalated=is_escalated(viewer, thread),
            redelivery=thread.row.pos in read,
        )
        for thread in found
    ]


def is_escalated(viewer: Viewer, thread: Thread) -> bool:
    row = thread.row
    if row.critical or row.urgency is Urgency.interrupt or row.sender == viewer.id:
        return False
    waits = thread.is_open or duties.is_live_directive(thread, viewer.id, viewer.grant_for(row))
    return waits and viewer.is_late(row)


def render(
    thread: Thread,
    seat_id: str,
    grant: Grant | None = None,
    *,
    escalated: bool = False,
    redelivery: bool = False,
) -> Envelope:
    row, awaited = thread.row, thread.awaited
    size = len(row.body.encode())
    reply_to_me = row.parent_sender == seat_id
    is_personal = reply_to_me or seat_id in awaited
    fits = size <= (limits.ADDRESSED_INLINE_BYTES if is_personal else limits.INLINE_BODY_BYTES)
    inline = (fits or row.critical) and not redelivery
    return Envelope(
        id=row.id,
        channel=row.channel,
        seq=row.seq,
        sender=row.sender,
        kind=row.kind,
        status=row.status,
        urgency=row.urgency,
        effective_urgency=Urgency.interrupt if row.critical or escalated else row.urgency,
        escalated=escalated,
        downgraded=row.downgraded,
        critical=row.critical,
        to_me=seat_id in awaited or (row.is_question and duties.carries(row, grant)),
        addressed=bool(awaited),
        from_operator=row.from_operator,
        reply_to_me=reply_to_me,
        title=row.title,
        body_bytes=size,
        body=row.body if inline else None,
        data=row.data if inline else None,
        reply_to=row.reply_to,
        reply_to_seq=row.parent_seq,
        pending_asks=[ask.id for ask in thread.open_asks],
        your_pending_asks=thread.asks_for(seat_id),
        ask_progress=thread.ask_progress,
        declined_asks=thread.declined_asks,
        has_resolved_reply=row.is_question and thread.standing.has_resolved_reply,
        redelivery=redelivery,
        retracted=row.is_retracted,
        attachments=row.field("attachments") or [],
        signature=row.field("signature"),
        verified_by=None,
        created_at=row.created_at,
    )
