"""A channel's messages, one thread, and what a person writes there."""

import contextlib

from agora import needs
from agora.errors import AgoraError
from agora.protocol.ballots import read_vote
from agora.protocol.names import dm_peer, is_dm
from agora_console.core.answers import Download, Page, invalid
from agora_console.core.visit import Visit
from agora_console.screens import votes
from agora_console.screens.needs import card_for
from agora_generated.models.browsing import ThreadRow
from agora_generated.models.channels import ChannelInfo
from agora_generated.models.messages import AttachmentRef, NoticeKind, Status

PAGE, LONGEST_PAGE = 40, 200


def timeline(visit: Visit, channel: str) -> Page:
    """A refresh gives `from`, to keep the rows in view, and `new_after`, to keep their marks."""
    given, place = visit.given, visit.unread.get(channel)
    before, only_open, first = (
        given.number("before"),
        bool(given.word("open")),
        given.number("from"),
    )
    limit, marked = PAGE, given.number("new_after")
    if place and first and not (before or only_open):
        limit = min(max(place.head - first + 1, PAGE), LONGEST_PAGE)
    page = visit.hub.read_timeline(channel, before=before, limit=limit, only_open=only_open)
    info = visit.hub.channel_info(channel)
    is_noticeboard = (info.meta or {}).get("traffic_policy") == "noticeboard"
    return Page(
        "timeline",
        channel,
        channel=channel,
        page=page,
        place=place,
        new_after=(place.cursor if place else 0) if marked is None else marked,
        is_latest=not (before or only_open),
        only_open=only_open,
        members=_others(visit, info),
        notices=[*NoticeKind] if is_noticeboard and not visit.me.operator else [],
    )


def thread(visit: Visit, channel: str, seq: int) -> Page:
    hub, before = visit.hub, visit.given.number("before")
    page = hub.read_thread(channel, seq, before=before, limit=PAGE)
    if not before and all(row.seq != seq for row in page.rows):
        before = seq + 1
        page = hub.read_thread(channel, seq, before=before, limit=PAGE)
    root = page.rows[0]
    target = next((row for row in page.rows if row.seq == seq), root)
    return Page(
        "thread",
        f"{channel}#{root.seq}",
        channel=channel,
        page=page,
        target=target,
        is_latest=not before,
        card=card_for(visit, needs.of_message(target)) if visit.me.id in target.owed_by else None,
        tally=votes.running_tally(visit, root) if _chairs(visit, root) else None,
        members=_others(visit, hub.channel_info(channel)),
    )


def _chairs(visit: Visit, row: ThreadRow) -> bool:
    return row.sender == visit.me.id and not row.has_resolved_reply and bool(read_vote(row))


def _others(visit: Visit, info: ChannelInfo) -> list[str]:
    return [it.agent_id for it in info.members if it.agent_id != visit.me.id]


def attachment(visit: Visit, channel: str, blob_id: str) -> Download:
    headers, content = visit.hub.attachment_get(channel, blob_id)
    name = visit.given.word("name") or blob_id[:12]
    return Download(content, name, headers["x-declared-content-type"])


def post(visit: Visit) -> None:
    """A new message, or with `reply_to` a reply. `how` is the button that was pressed."""
    given, me = visit.given, visit.session.seat
    channel, how, parent = given.text("channel"), given.word("how"), given.word("reply_to")
    body, asks = given.text("body").strip("\n").rstrip(), given.each("asks")
    if not (body or given.uploads or how in ("decline", "resolve")):
        raise invalid("Write something, or attach a file.")
    if how == "decline" and not asks:
        raise invalid("Tick the asks that you decline.")
    is_answer = how != "decline" and bool(body or given.uploads)
    notice = given.word("notice")
    status = {"ask": Status.open, "resolve": Status.resolved}.get(how)
    visit.hub.post_message(
        channel,
        body=body,
        status=status or (Status.reply if parent else Status.fyi),
        to=[dm_peer(channel, me)] if is_dm(channel) and how == "ask" else given.each("to"),
        reply_to=parent or None,
        answers=asks if asks and is_answer else None,
        declines=asks if how == "decline" else None,
        notice={"kind": notice, "key": given.digest()[:16]} if notice else None,
        attachments=_uploaded(visit, channel) or None,
    )


def _uploaded(visit: Visit, channel: str) -> list[AttachmentRef]:
    def put(filename: str, content_type: str, content: bytes) -> AttachmentRef:
        blob = visit.hub.attachment_put(
            channel, content, filename=filename, content_type=content_type
        )
        return AttachmentRef(id=blob.id, filename=filename)

    return [put(*upload) for upload in visit.given.uploads]


def retract(visit: Visit) -> None:
    visit.hub.retract(visit.given.text("channel"), visit.given.word("message"))


def mark_read(visit: Visit) -> None:
    """It moves the cursor. What is owed stays owed, and no receipt is recorded."""
    visit.hub.ack_inbox({visit.given.text("channel"): visit.given.number("seq") or 0})


def open_rows(visit: Visit) -> None:
    """Records the receipts of a thread that the person has opened."""
    for message in visit.given.each("message")[: PAGE + 1]:
        with contextlib.suppress(AgoraError):
            visit.hub.read_message(visit.given.text("channel"), message)
