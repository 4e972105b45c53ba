"""Uploads, and downloads under headers that are safe for a browser or a naive client."""

import asyncio
import hashlib
import re
from functools import partial
from urllib.parse import quote

from agora_generated.models.attachments import Attachment
from agora_generated.runtime import Blob
from agora_server.api.session import Session
from agora_server.core import budgets
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blobs, channels, pauses
from agora_server.records.blobs import UNKNOWN_TYPE
from agora_server.records.seats import Seat


def before_upload_attachment(tx: Tx, seat: Seat, size: int, /, *, channel: str) -> None:
    _enter_to_upload(tx, seat, channel)
    blobs.check_room(tx, channel, size)
    budgets.spend_post(tx, seat.id)


async def upload_attachment(
    session: Session, /, *, channel: str, filename: str, content_type: str, body: Blob
) -> Attachment:
    """A large one is written piece by piece, and others' writes come between."""
    digest = await asyncio.to_thread(hashlib.sha256, body.content)
    upload = blobs.Upload(channel, digest.hexdigest(), body.content)
    declared = content_type or body.headers["content-type"]

    def admit(tx: Tx, seat: Seat) -> Attachment:
        _enter_to_upload(tx, seat, channel)
        blob = blobs.described(tx, upload, seat.id, filename, declared)
        blobs.check_room(tx, channel, blob.size, blob.id)
        budgets.spend_post(tx, seat.id)
        return blob

    if upload.later_pieces:
        await session.rehearse(admit)
    for number in upload.later_pieces:
        await session.write(partial(blobs.put_piece, upload=upload, number=number))
    return await session.write_as_seat(lambda tx, seat: blobs.put(tx, admit(tx, seat), upload))


def _enter_to_upload(tx: Tx, seat: Seat, channel: str) -> None:
    found = channels.enter(tx, seat, channel)
    pauses.check(tx, seat, channel)
    channels.refuse_if_closed(found)


def download_attachment(tx: Tx, seat: Seat, /, *, channel: str, blob_id: str) -> Blob:
    channels.enter(tx, seat, channel)
    if not blobs.SHA256.fullmatch(blob_id):
        detail = "An attachment's id is its SHA-256: 64 lower-case hex digits."
        raise Refusal(Code.invalid_attachments, detail)
    blob = blobs.find(tx, channel, blob_id)
    if blob is None:
        detail = f"{channel!r} has no such attachment, or it was retracted or pruned. Check the id."
        raise Refusal(Code.attachment_not_found, detail)
    return Blob(blobs.content_of(tx, blob), headers_for(blob))


_MEDIA_TYPE = re.compile(r"[a-z0-9][a-z0-9!#$&^_.+-]*/[a-z0-9][a-z0-9!#$&^_.+-]*")
_NOT_PLAIN_ASCII = re.compile(r'[^ -~]|[";]')
_RUNNABLE = {
    *("text/html", "text/xml", "application/xml"),
    *("text/javascript", "application/javascript", "application/ecmascript"),
}


def headers_for(blob: Attachment) -> dict[str, str]:
    name = _last_component(blob.filename)
    plain = _last_component(_NOT_PLAIN_ASCII.sub("", name))
    encoded = quote(name, safe="")
    return {
        "content-type": _served_type(blob.content_type),
        "content-disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}",
        "x-attachment-id": blob.id,
        "x-declared-content-type": blob.content_type.encode("ascii", "replace").decode(),
        "x-content-type-options": "nosniff",
        "cache-control": "private, max-age=31536000, immutable",
    }


def _last_component(filename: str) -> str:
    """Clients save under this name, so it must not lead out of their folder."""
    name = re.split(r"[/\\]", filename)[-1].strip()
    return name if name.strip(".") else "attachment"


def _served_type(declared: str) -> str:
    media = declared.partition(";")[0].strip().lower()
    if not _MEDIA_TYPE.fullmatch(media) or media in _RUNNABLE or media.endswith(("+xml", "+html")):
        return UNKNOWN_TYPE
    return f"{media}; charset=utf-8" if media.startswith("text/") else media
