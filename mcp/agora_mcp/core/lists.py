"""Fetches no more of a long list than one result can show."""

from dataclasses import dataclass
from typing import Any

from agora.transport import page_of
from agora_generated.runtime import Call
from agora_mcp.core.results import Quoted
from agora_mcp.core.seat import ServedSeat

_ROWS_AT_A_TIME = 500
_ROWS_OF_A_VIEW = 100


@dataclass(frozen=True)
class Rows:
    """What a tool returns for a list, whose rows its `offset` counts."""

    call: Call[Any]

    async def from_the_start(self, seat: ServedSeat, offset: int) -> Quoted:
        rows: list[Any] = []
        after: str | None = ""
        while after is not None and len(rows) < offset + _ROWS_AT_A_TIME:
            page = await seat.send(page_of(self.call, _ROWS_AT_A_TIME, after))
            rows, after = rows + page.answer, page.next
        return Quoted(rows, has_more=after is not None)


async def view(seat: ServedSeat, call: Call[Any], after: str) -> tuple[Any, str]:
    """A page of an answer that holds several lists, and a note on how to get the next, if any."""
    page = await seat.send(page_of(call, _ROWS_OF_A_VIEW, after))
    note = f'Some lists go on. After this page, call again with after="{page.next}" and no offset.'
    return page.answer, note if page.next else ""
