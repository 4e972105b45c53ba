# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the files domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def fs_list(channel: str, *, prefix: str | None = None) -> Call[list[models.files.FsEntry]]:
    """List a channel's files."""
    return Call(
        "fs_list",
        "GET",
        "/channels/{channel}/fs",
        returns=lambda: list[models.files.FsEntry],
        retry="safe",
        path_values={"channel": channel},
        query={"prefix": prefix},
        paged=(),
    )


def fs_read(channel: str, path: str, *, version: int | None = None) -> Call[models.files.FsFile]:
    """Read a file."""
    return Call(
        "fs_read",
        "GET",
        "/channels/{channel}/fs/{path}",
        returns=lambda: models.files.FsFile,
        retry="safe",
        path_values={"channel": channel, "path": path},
        query={"version": version},
    )


def fs_write(
    channel: str,
    path: str,
    body: models.files.FsWrite,
) -> Call[models.files.FsFile]:
    """Write a file."""
    return Call(
        "fs_write",
        "PUT",
        "/channels/{channel}/fs/{path}",
        returns=lambda: models.files.FsFile,
        retry="keyed",
        path_values={"channel": channel, "path": path},
        body=body,
    )


def fs_delete(
    channel: str, path: str, *, expect_version: int | None = None
) -> Call[models.files.FsDeletion]:
    """Delete a file."""
    return Call(
        "fs_delete",
        "DELETE",
        "/channels/{channel}/fs/{path}",
        returns=lambda: models.files.FsDeletion,
        retry="keyed",
        path_values={"channel": channel, "path": path},
        query={"expect_version": expect_version},
    )


def fs_history(
    channel: str, path: str, *, since_seq: int | None = None, limit: int | None = None
) -> Call[list[models.messages.Message]]:
    """List the writes and deletions of a path."""
    return Call(
        "fs_history",
        "GET",
        "/channels/{channel}/fshist/{path}",
        returns=lambda: list[models.messages.Message],
        retry="safe",
        path_values={"channel": channel, "path": path},
        query={"since_seq": since_seq, "limit": limit},
    )
