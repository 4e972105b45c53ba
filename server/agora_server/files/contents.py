"""A file's content, between its form on the wire and its bytes."""

import base64

from agora.protocol.names import CHARTER_PATH
from agora_generated import limits
from agora_generated.models.files import FsFile, FsWrite
from agora_server.cleaning import clean_line
from agora_server.files.versions import TEXT_MIME, Content, Version
from agora_server.refusal import Code, Refusal

BINARY_MIME = "application/octet-stream"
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
        mime = BINARY_MIME
    return Content(data, mime, description, is_binary)


def served(version: Version, data: bytes) -> FsFile:
    return FsFile(
        path=version.path,
        content="" if version.is_binary else data.decode(),
        mime=version.mime,
        description=version.description,
        size_bytes=version.size,
        version=version.number,
        updated_by=version.updated_by,
        updated_at=version.updated_at,
        content_b64=base64.b64encode(data).decode() if version.is_binary else None,
        encoding=BASE64 if version.is_binary else None,
    )


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        detail = "`content_b64` must be standard base64, padded and without line breaks."
        raise Refusal(Code.invalid_file_content, detail) from None
