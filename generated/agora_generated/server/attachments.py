# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the attachments domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.attachments import Attachment
from agora_generated.models.parameters import DownloadAttachmentParams, UploadAttachmentParams
from agora_generated.runtime import Blob, Route

SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class AttachmentsApi(Protocol[SeatT, SessionT, TxT]):
    async def upload_attachment(
        self, session: SessionT, /, *, channel: str, filename: str, content_type: str, body: Blob
    ) -> Attachment:
        """Upload an attachment."""

    def download_attachment(self, tx: TxT, seat: SeatT, /, *, channel: str, blob_id: str) -> Blob:
        """Download an attachment."""


ROUTES = (
    Route(
        "attachments",
        "upload_attachment",
        "POST",
        "/channels/{channel}/attachments",
        access="seat",
        returns=Attachment,
        retry="safe",
        writes=True,
        waits=True,
        parameters=UploadAttachmentParams,
        query=("filename", "content_type"),
        body=Blob,
        body_required=True,
    ),
    Route(
        "attachments",
        "download_attachment",
        "GET",
        "/channels/{channel}/attachments/{blob_id}",
        access="seat",
        returns=Blob,
        retry="safe",
        writes=False,
        parameters=DownloadAttachmentParams,
    ),
)
