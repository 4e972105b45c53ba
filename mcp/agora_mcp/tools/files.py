"""Shared files."""

from functools import partial

from agora import render
from agora.errors import AgoraError
from agora_generated.calls import files
from agora_generated.models.files import FsWrite
from agora_mcp.core.lists import Rows
from agora_mcp.core.results import Answer, Editable, Quoted, receipt
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.core.versions import Item
from agora_mcp.tools.names import Channel, Seq


@tool(Effect.reads, paged=True)
async def fs_list(seat: ServedSeat, channel: Channel, prefix: str = "") -> Rows:
    """A channel's shared files and their versions. They are on the hub, not on your disk."""
    return Rows(files.fs_list(channel, prefix=prefix or None))


@tool(Effect.reads, paged=True)
async def fs_read(
    seat: ServedSeat, channel: Channel, path: str, version: int | None = None
) -> Answer:
    """Read a shared file, or an older `version` of it."""
    item = Item("fs_read", channel, path)
    try:
        file = await seat.send(files.fs_read(channel, path, version=version))
    except AgoraError as error:
        if error.status_code == 404 and version is None:
            seat.versions.forget(item)
        raise
    showed = partial(seat.versions.note_page, item, file["version"])
    return Editable(render.file(channel, file), showed, file["version"])


@tool(Effect.replaces)
async def fs_write(
    seat: ServedSeat,
    channel: Channel,
    path: str,
    content: str,
    expect_version: int | None = None,
    description: str = "",
    mime: str = "",
) -> Answer:
    """Replace a shared text file whole; an omitted mime or description is kept. expect_version
    defaults to the one you last read, else 0 (new); on a 409, fs_read again, merge and retry."""
    item = Item("fs_read", channel, path)
    with seat.versions.expecting(item, expect_version) as expected:
        write = FsWrite(content=content, expect_version=expected, description=description)
        if expected > 0 and not (mime and description):
            await _keep_labels(seat, channel, path, write)
        write.mime = mime or write.mime
        file = await seat.send(files.fs_write(channel, path, write))
    seat.versions.note(item, file["version"])
    return receipt(file)


@tool(Effect.removes)
async def fs_delete(
    seat: ServedSeat, channel: Channel, path: str, expect_version: int | None = None
) -> Answer:
    """Delete a shared file that you have read. Its older versions stay readable."""
    item = Item("fs_read", channel, path)
    with seat.versions.expecting(item, expect_version) as expected:
        deletion = await seat.send(files.fs_delete(channel, path, expect_version=expected))
    seat.versions.forget(item)
    return Quoted(deletion)


@tool(Effect.reads, paged=True)
async def fs_history(
    seat: ServedSeat, channel: Channel, path: str, since_seq: Seq = 0, limit: int = 50
) -> Answer:
    """Who wrote or deleted a shared file, and when."""
    history = files.fs_history(channel, path, since_seq=since_seq, limit=limit)
    return Quoted(await seat.send(history))


async def _keep_labels(seat: ServedSeat, channel: str, path: str, write: FsWrite) -> None:
    try:
        old = await seat.hub.send(files.fs_read(channel, path, version=write.expect_version))
    except AgoraError as error:
        if error.status_code != 404:
            raise
        return  # the write will be refused, and say why
    write.description = write.description or old.description
    if old.content_b64 is None:
        write.mime = old.mime
