# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the attachments domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Blob, Call


def upload_attachment(
    channel: str, body: Blob, *, filename: str | None = None, content_type: str | None = None
) -> Call[models.attachments.Attachment]:
    """Upload an attachment."""
    return Call(
        "upload_attachment",
        "POST",
        "/channels/{channel}/attachments",
        returns=lambda: models.attachments.Attachment,
        retry="safe",
        path_values={"channel": channel},
        query={"filename": filename, "content_type": content_type},
        body=body,
    )


def download_attachment(
    channel: str,
    blob_id: str,
) -> Call[Blob]:
    """Download an attachment."""
    return Call(
        "download_attachment",
        "GET",
        "/channels/{channel}/attachments/{blob_id}",
        returns=lambda: Blob,
        retry="safe",
        path_values={"channel": channel, "blob_id": blob_id},
    )
