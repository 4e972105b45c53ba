# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the files domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated import limits
from agora_generated.models.files import FsDeletion, FsEntry, FsFile, FsWrite
from agora_generated.models.messages import Message
from agora_generated.models.parameters import (
    FsDeleteParams,
    FsHistoryParams,
    FsListParams,
    FsReadParams,
    FsWriteParams,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class FilesApi(Protocol[PageT, SeatT, SessionT, TxT]):
    def fs_list(
        self, tx: TxT, seat: SeatT, /, *, channel: str, prefix: str, page: PageT
    ) -> list[FsEntry]:
        """List a channel's files."""

    async def fs_read(
        self, session: SessionT, /, *, channel: str, path: str, version: int | None
    ) -> FsFile:
        """Read a file."""

    def fs_write(
        self, tx: TxT, seat: SeatT, /, *, channel: str, path: str, body: FsWrite
    ) -> FsFile:
        """Write a file."""

    def fs_delete(
        self, tx: TxT, seat: SeatT, /, *, channel: str, path: str, expect_version: int | None
    ) -> FsDeletion:
        """Delete a file."""

    def fs_history(
        self, tx: TxT, seat: SeatT, /, *, channel: str, path: str, since_seq: int, limit: int
    ) -> list[Message]:
        """List the writes and deletions of a path."""


ROUTES = (
    Route(
        "files",
        "fs_list",
        "GET",
        "/channels/{channel}/fs",
        access="seat",
        returns=list[FsEntry],
        retry="safe",
        writes=False,
        paged=True,
        parameters=FsListParams,
        query=("prefix", "limit", "after"),
    ),
    Route(
        "files",
        "fs_read",
        "GET",
        "/channels/{channel}/fs/{path:path}",
        access="seat",
        returns=FsFile,
        retry="safe",
        writes=True,
        waits=True,
        parameters=FsReadParams,
        query=("version",),
    ),
    Route(
        "files",
        "fs_write",
        "PUT",
        "/channels/{channel}/fs/{path:path}",
        access="seat",
        returns=FsFile,
        retry="keyed",
        writes=True,
        parameters=FsWriteParams,
        body=FsWrite,
        body_required=True,
        max_bytes=limits.FILE_REQUEST_BYTES,
        carries=(
            ("content", limits.TEXT_FILE_BYTES),
            ("content_b64", limits.BINARY_FILE_BYTES),
        ),
        in_base64=("content_b64",),
    ),
    Route(
        "files",
        "fs_delete",
        "DELETE",
        "/channels/{channel}/fs/{path:path}",
        access="seat",
        returns=FsDeletion,
        retry="keyed",
        writes=True,
        parameters=FsDeleteParams,
        query=("expect_version",),
    ),
    Route(
        "files",
        "fs_history",
        "GET",
        "/channels/{channel}/fshist/{path:path}",
        access="seat",
        returns=list[Message],
        retry="safe",
        writes=False,
        parameters=FsHistoryParams,
        query=("since_seq", "limit"),
    ),
)
