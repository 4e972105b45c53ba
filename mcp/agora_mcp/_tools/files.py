"""Shared files."""

from pydantic import NonNegativeInt

from agora import render
from agora_generated.calls import files
from agora_generated.models.files import FsWrite
from agora_mcp._paging import window
from agora_mcp._results import Answer, Page, Plain, Quoted, receipt
from agora_mcp._seat import Seat
from agora_mcp._tool import Effect, tool
from agora_mcp._tools._names import Channel, Seq


@tool(Effect.reads, paged=True)
async def fs_list(seat: Seat, channel: Channel, prefix: str = "") -> Answer:
    """A channel's shared files and their versions. They are on the hub, not on your disk."""
    return Quoted(await seat.send(files.fs_list(channel, prefix=prefix or None)))


@tool(Effect.reads)
async def fs_read(
    seat: Seat, channel: Channel, path: str, version: int | None = None, offset: NonNegativeInt = 0
) -> Answer:
    """Read a shared file, or an older `version` of it."""
    file = await seat.send(files.fs_read(channel, path, version=version))

    def go_on(at: int) -> str:
        return (
            f"Call fs_read again with version={file['version']} and offset={at}. "
            "Writing back only a part would lose the rest."
        )

    return Page(window(render.file(channel, file), offset, go_on))


@tool(Effect.replaces)
async def fs_write(
    seat: Seat,
    channel: Channel,
    path: str,
    content: str,
    expect_version: int | None = None,
    description: str = "",
    mime: str = "text/markdown",
) -> Answer:
    """Replace a shared text file whole, its mime and description too. Pass the version you read as
    expect_version (0: new file); on a 409, fs_read again, merge and retry."""
    write = FsWrite(
        content=content, mime=mime, expect_version=expect_version, description=description
    )
    return receipt(await seat.send(files.fs_write(channel, path, write)))


@tool(Effect.removes)
async def fs_delete(
    seat: Seat, channel: Channel, path: str, expect_version: int | None = None
) -> Answer:
    """Delete a shared file. Its older versions stay readable."""
    return Plain(await seat.send(files.fs_delete(channel, path, expect_version=expect_version)))


@tool(Effect.reads, paged=True)
async def fs_history(
    seat: Seat, channel: Channel, path: str, since_seq: Seq = 0, limit: int = 50
) -> Answer:
    """Who wrote or deleted a shared file, and when."""
    history = files.fs_history(channel, path, since_seq=since_seq, limit=limit)
    return Quoted(await seat.send(history))
