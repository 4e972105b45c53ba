"""Stores attachments, and tracks the messages that cite them."""

import json
import math
import re
from typing import Any, NamedTuple

from agora.protocol.names import HUB
from agora_generated import limits
from agora_generated.models.attachments import Attachment
from agora_server.core.cleaning import clean_line
from agora_server.core.portable import AMONG, among
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import space
from agora_server.records.log import RowAppended, WordsErased

SHA256 = re.compile(r"[0-9a-f]{64}")
UNKNOWN_TYPE = "application/octet-stream"

PIECE_BYTES = 2**19
"""The most that one transaction of an upload writes."""

_FIELDS = ("channel", "id", "filename", "content_type", "size", "created_by", "created_at")


class Upload(NamedTuple):
    channel: str
    id: str
    content: bytes

    @property
    def later_pieces(self) -> range:
        return range(1, math.ceil(len(self.content) / PIECE_BYTES))

    def piece(self, number: int) -> bytes:
        return self.content[number * PIECE_BYTES : (number + 1) * PIECE_BYTES]


def find(tx: Tx, channel: str, blob_id: str) -> Attachment | None:
    sql = f"SELECT {', '.join(_FIELDS)} FROM blobs WHERE channel = ? AND id = ?"
    row = tx.one(sql, channel, blob_id)
    return Attachment(**dict(zip(_FIELDS, row, strict=True))) if row else None


def after(tx: Tx, channel: str, blob_id: str, limit: int) -> list[Attachment]:
    sql = f"SELECT {', '.join(_FIELDS)} FROM blobs WHERE channel = ? AND id > ? ORDER BY id LIMIT ?"
    rows = tx.all(sql, channel, blob_id, limit)
    return [Attachment(**dict(zip(_FIELDS, row, strict=True))) for row in rows]


def check_room(tx: Tx, channel: str, size: int, blob_id: str | None = None) -> None:
    """The same bytes again take no room. Until the id is known, any of that size may be them."""
    sql = "SELECT 1 FROM blobs WHERE channel = ? AND size = ?"
    if not (find(tx, channel, blob_id) if blob_id else tx.one(sql, channel, size)):
        space.check(tx, channel, "attachments", size)


def described(tx: Tx, upload: Upload, by: str, filename: str, declared: str) -> Attachment:
    if not upload.content:
        raise Refusal(Code.invalid_attachments, "The upload is empty. Send the file as the body.")
    return Attachment(
        channel=upload.channel,
        id=upload.id,
        filename=_clean_filename(filename) or "attachment",
        content_type=clean_line(declared, limits.CONTENT_TYPE_CHARS, "Content-Type")
        or UNKNOWN_TYPE,
        size=len(upload.content),
        created_by=by,
        created_at=tx.now,
    )


def put_piece(tx: Tx, upload: Upload, number: int) -> None:
    """Ahead of `put`, which then has less to write. No read finds it until then."""
    place = (upload.channel, upload.id, number)
    sql = "SELECT 1 FROM blob_pieces WHERE channel = ? AND blob = ? AND number = ?"
    if not (tx.one(sql, *place) or find(tx, upload.channel, upload.id)):
        sql = "INSERT INTO blob_pieces (channel, blob, number, content) VALUES (?, ?, ?, ?)"
        tx.run(sql, *place, upload.piece(number))


def put(tx: Tx, blob: Attachment, upload: Upload) -> Attachment:
    """The same bytes again give the first upload's record."""
    if first := find(tx, blob.channel, blob.id):
        return first
    for number in upload.later_pieces:
        put_piece(tx, upload, number)
    sql = f"INSERT INTO blobs ({', '.join(_FIELDS)}, content) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    tx.run(sql, *(getattr(blob, field) for field in _FIELDS), upload.piece(0))
    space.add(tx, blob.channel, "attachments", blob.size)
    return blob


def add_imported(tx: Tx, **columns: Any) -> None:
    tx.add_row("blobs", columns)
    space.add(tx, columns["channel"], "attachments", columns["size"])


def content_of(tx: Tx, blob: Attachment) -> bytes:
    place = (blob.channel, blob.id)
    first = tx.value("SELECT content FROM blobs WHERE channel = ? AND id = ?", *place)
    sql = "SELECT content FROM blob_pieces WHERE channel = ? AND blob = ? ORDER BY number"
    return b"".join([first, *tx.column(sql, *place)])


def drop_stray_pieces(tx: Tx) -> int:
    """What a crash or an outage left. An upload that is still under way writes them again."""
    dropped = tx.run(
        """DELETE FROM blob_pieces WHERE NOT EXISTS (SELECT 1 FROM blobs b
        WHERE b.channel = blob_pieces.channel AND b.id = blob_pieces.blob)"""
    )
    tx.has_erased |= dropped > 0
    return dropped


def drop_unheld(tx: Tx, erased: WordsErased) -> None:
    """Deletes the attachments that the row cited, unless a row that is not retracted does too."""
    row = erased.as_posted
    if erased.by == HUB:  # an import could not serve the row; its author took nothing back
        return
    for blob_id in set(SHA256.findall(json.dumps(row.data))):
        drop_unless_held(tx, row.channel, blob_id)


def is_held(tx: Tx, channel: str, blob_id: str) -> bool:
    """A row that cites it holds it, until the row is retracted."""
    sql = """SELECT 1 FROM blob_citations c JOIN messages m ON m.pos = c.message
        WHERE c.channel = ? AND c.blob = ? AND m.retracted_at IS NULL LIMIT 1"""
    return tx.one(sql, channel, blob_id) is not None


def drop_unless_held(tx: Tx, channel: str, blob_id: str) -> bool:
    blob = find(tx, channel, blob_id)
    if blob is None or is_held(tx, channel, blob_id):
        return False
    tx.run("DELETE FROM blob_citations WHERE channel = ? AND blob = ?", channel, blob_id)
    tx.run("DELETE FROM blobs WHERE channel = ? AND id = ?", channel, blob_id)
    space.add(tx, channel, "attachments", -blob.size)
    if blob.size > PIECE_BYTES:
        tx.memory.dropped_blobs.append((channel, blob_id))
    return True


def drop_a_piece(tx: Tx, channel: str, blob_id: str) -> bool:
    """Of a dropped attachment. False if none is left, or if it is there after all."""
    sql = "SELECT max(number) FROM blob_pieces WHERE channel = ? AND blob = ?"
    if find(tx, channel, blob_id) or not (number := tx.value(sql, channel, blob_id)):
        return False
    sql = "DELETE FROM blob_pieces WHERE channel = ? AND blob = ? AND number = ?"
    tx.run(sql, channel, blob_id, number)
    tx.has_erased |= number == 1
    return True


def note_citations(tx: Tx, appended: RowAppended) -> None:
    row = appended.row
    if row.data and (cited := set(SHA256.findall(json.dumps(row.data)))):
        tx.run(
            "INSERT INTO blob_citations (channel, blob, message) SELECT channel, id, ? FROM blobs"
            f" WHERE channel = ? AND id {AMONG}",
            *(row.pos, row.channel, among(cited)),
        )


def checked_references(tx: Tx, channel: str, given: object) -> list[dict[str, Any]]:
    most = limits.ATTACHMENTS_PER_MESSAGE
    if not isinstance(given, list) or len(given) > most:
        raise Refusal(Code.invalid_attachments, f"`attachments` must be a list of at most {most}.")
    references = [_checked_reference(tx, channel, reference) for reference in given]
    if len({reference["id"] for reference in references}) < len(references):
        raise Refusal(Code.invalid_attachments, "An attachment is listed twice. List it once.")
    return references


def _checked_reference(tx: Tx, channel: str, given: object) -> dict[str, Any]:
    fields = given if isinstance(given, dict) else {}
    blob = find(tx, channel, str(fields.get("id")).strip().lower())
    if blob is None:
        detail = (
            f"Each attachment needs the `id` of an upload to {channel!r} that was not retracted. "
            "Upload it first."
        )
        raise Refusal(Code.invalid_attachments, detail)
    return {
        "id": blob.id,
        "filename": _clean_filename(str(fields.get("filename") or "")) or blob.filename,
        "content_type": blob.content_type,
        "size": blob.size,
    }


def _clean_filename(filename: str) -> str:
    return clean_line(filename, limits.FILENAME_CHARS, "filename")
