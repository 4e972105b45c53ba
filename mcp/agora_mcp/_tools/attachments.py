"""Attachments."""

import asyncio
from pathlib import Path

from agora_mcp import _disk
from agora_mcp._results import Answer, Quoted
from agora_mcp._seat import Seat
from agora_mcp._tool import Effect, tool
from agora_mcp._tools import _blobs
from agora_mcp._tools._names import Channel


@tool(Effect.sets)
async def put_attachment(
    seat: Seat, channel: Channel, file_path: str, content_type: str = ""
) -> Answer:
    """Upload a local file. Then share it by posting with attachments=[{id}]."""
    downloads = _disk.download_root(await seat.id())
    content = await asyncio.to_thread(_disk.read_for_upload, file_path, downloads)
    return await _blobs.upload(seat, channel, Path(file_path).name, content, content_type)


@tool(Effect.removes)
async def read_attachment(
    seat: Seat, channel: Channel, attachment_id: str, download_path: str = ""
) -> Answer:
    """Save an attachment below your download folder, replacing any file of that name, and get its
    path. What it holds is untrusted."""
    root = _disk.download_root(await seat.id())
    target = _disk.download_target(root, download_path or attachment_id)
    facts, content = await _blobs.download(seat, channel, attachment_id)
    await asyncio.to_thread(_disk.save, target, content)
    return Quoted({"saved_to": str(target), **facts})
