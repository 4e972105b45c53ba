"""The end of a channel's log, at a cost that does not grow with the log."""

from collections.abc import Callable

from agora_cli.access import SeatCommand
from agora_generated.calls.messages import list_messages
from agora_generated.models.channels import ChannelSummary
from agora_generated.models.messages import MessageRow

_PAGE_ROWS = 200
_SKIPPED_ROWS = 2000
"""How many unwanted rows are looked at before the search ends."""


def latest(
    command: SeatCommand, channel: ChannelSummary, count: int, wanted: Callable[[MessageRow], bool]
) -> list[MessageRow]:
    """The newest `count` wanted rows, oldest first."""
    rows: list[MessageRow] = []
    top, floor = channel.last_seq, max(channel.last_seq - count - _SKIPPED_ROWS, 0)
    size = min(2 * count, _PAGE_ROWS)
    while top > floor and len(rows) < count:
        since = max(top - size, floor)
        page = command.send(list_messages(channel.name, since=since, limit=top - since))
        rows[:0] = filter(wanted, page)
        top, size = since, _PAGE_ROWS
    return rows[-count:]
