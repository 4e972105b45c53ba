"""Gives freed memory back to the system. glibc keeps what lies between blocks that are in use."""

import asyncio
import ctypes

from agora_server.live.running import RunningHub

TRIM_SECONDS = 30


async def keep_trimmed(_: RunningHub) -> None:
    while trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # only glibc has it
        await asyncio.sleep(TRIM_SECONDS)
        await asyncio.to_thread(trim, 0)
