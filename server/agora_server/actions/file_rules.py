"""A file's path and content as they come from the wire, and who is told of a write."""

import base64
import re

from agora.protocol.names import CHARTER_PATH
from agora_generated import limits
from agora_generated.models.files import FsFile, FsWrite
from agora_server.attention import delivery
from agora_server.core.base64_text import Base64Text
from agora_server.core.cleaning import clean_line
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import members, phases
from agora_server.records.blobs import UNKNOWN_TYPE
from agora_server.records.files import TEXT_MIME, Content, FileChanged, Version

RESERVED_PREFIX = "channel/"

_FORBIDDEN = re.compile(r"[\x00-\x1f\\]")


def check(path: str) -> None:
    if fault := _fault(path):
        detail = f"The path {path[:200]!r} {fault}. Use a plain relative one, like notes/plan.md."
        raise Refusal(Code.invalid_file_path, detail)


def _fault(path: str) -> str | None:
    if len(path) > limits.FILE_PATH_CHARS:
        return f"has more than {limits.FILE_PATH_CHARS} characters"
    if _FORBIDDEN.search(path):
        return "holds a backslash or a control character"
    for segment in path.split("/"):
        if segment in ("", ".", ".."):
            return "has a segment that is empty, `.` or `..`"
        if segment != segment.strip():
            return "has a segment that starts or ends with white space"
    return None


BASE64 = "base64"


def received(path: str, body: FsWrite) -> Content:
    is_binary = body.content_b64 is not None
    if is_binary == (body.content is not None):
        detail = "Give exactly one of `content`, for text, and `content_b64`, for bytes."
        raise Refusal(Code.invalid_file_content, detail)
    if is_binary and path == CHARTER_PATH:
        raise Refusal(Code.invalid_file_content, "A charter is text. Send it as `content`.")
    data = _decoded(body.content_b64 or "") if is_binary else (body.content or "").encode()
    most = limits.BINARY_FILE_BYTES if is_binary else limits.TEXT_FILE_BYTES
    if len(data) > most:
        raise Refusal(
            Code.file_too_large,
            f"The file has {len(data)} bytes and the limit for {'binary' if is_binary else 'text'} "
            f"is {most}. Split it, or upload it as an attachment.",
        )
    description = clean_line(body.description, limits.FILE_DESCRIPTION_CHARS, "description")
    mime = clean_line(body.mime, limits.CONTENT_TYPE_CHARS, "mime")
    if is_binary and mime == TEXT_MIME:
        mime = UNKNOWN_TYPE
    return Content(data, mime, description, is_binary)


def served(version: Version, data: bytes, in_base64: str | None = None) -> FsFile:
    """`in_base64` is the data as it was just received, which spares encoding it again."""
    if version.is_binary and in_base64 is None:
        in_base64 = base64.b64encode(data).decode()
    return FsFile(
        path=version.path,
        content="" if version.is_binary else data.decode(),
        mime=version.mime,
        description=version.description,
        size_bytes=version.size,
        version=version.number,
        updated_by=version.updated_by,
        updated_at=version.updated_at,
        content_b64=in_base64,
        encoding=BASE64 if version.is_binary else None,
    )


def _decoded(text: str) -> bytes:
    if (data := Base64Text.of(text).data) is None:
        detail = "`content_b64` must be standard base64, padded and without line breaks."
        raise Refusal(Code.invalid_file_content, detail)
    return data


def note_phases(tx: Tx, changed: FileChanged) -> None:
    file = changed.version
    if changed.content is None or changed.audit is None:
        return
    for phase in phases.in_channel(tx, file.channel):
        if phase.status != "open" or file.path not in phase.paths:
            continue
        text = (
            f"{phase.key} is open at {phase.current!r}, and {file.updated_by} wrote its file "
            f"{file.path!r}. Check that the change belongs to this phase."
        )
        for seat_id in {file.updated_by, phase.steward}:
            if members.is_member(tx, file.channel, seat_id):
                delivery.ring_doorbell(tx, seat_id, changed.audit, "A phase covers this file", text)
