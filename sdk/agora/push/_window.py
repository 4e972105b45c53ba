"""Finds where an inbox answer stops being complete."""

from collections.abc import Collection

from agora.transport import AsyncTransport
from agora_generated import limits
from agora_generated.calls.identity import whoami
from agora_generated.calls.messages import list_messages


async def window_end(hub: AsyncTransport, channel: str, offered: Collection[int]) -> int | None:
    """The last seq before the first unread row that the inbox left out, or None if it left none.

    The inbox offers a channel's first unread rows, which are consecutive, mixed with pinned rows
    from anywhere. Only the log tells the two apart.
    """
    if len(offered) < limits.INBOX_WINDOW:
        return None
    me = (await hub.send(whoami())).id
    seqs, run, after = set(offered), 0, min(offered) - 1
    while page := await hub.send(list_messages(channel, since=after)):
        for row in page:
            if row.sender == me:
                continue
            if row.seq not in seqs and run >= limits.INBOX_WINDOW:
                return row.seq - 1
            run = run + 1 if row.seq in seqs else 0
        after = page[-1].seq
        if not run:
            ahead = [seq for seq in seqs if seq > after]
            if len(ahead) < limits.INBOX_WINDOW:
                return None
            after = min(ahead) - 1
    return None
