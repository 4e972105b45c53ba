"""What waits for one person: the console's first page, and what `agora notify` sends."""

import hashlib
import time
from dataclasses import dataclass
from typing import Literal

from agora.protocol.names import HUB
from agora.protocol.text import elide, one_line
from agora.transport import Transport
from agora_generated import limits
from agora_generated.calls import browsing, service
from agora_generated.models.browsing import ThreadRow
from agora_generated.models.views import DeskRow

Kind = Literal["ask", "review", "blocked", "budget", "looping", "gate", "queue", "stuck", "parked"]

_FROM_DESK: dict[str, Kind] = {"gate": "gate", "queue": "queue", "task": "stuck", "claim": "parked"}
_FROM_HUB: dict[str, Kind] = {"budget_spent": "budget", "looping": "looping"}


@dataclass(frozen=True)
class Need:
    id: str
    """The same for as long as it waits."""
    kind: Kind
    channel: str
    title: str
    who_waits: str
    since: float
    subject: str = ""
    """The task, the store key, the looping seat, or the budget as `team:NAME` or `seat:ID`."""
    row: ThreadRow | None = None


@dataclass(frozen=True)
class Needs:
    items: list[Need]
    total: int
    now: float
    """By the hub's clock, as each `since` is."""
    is_cut: bool = False
    """The hub stopped counting, so there are `total` or more."""


def gather(hub: Transport, *, offset: int = 0, limit: int = 50) -> Needs:
    """First what holds work up although no message asks, and then the messages, oldest first."""
    held_up = [row for row in hub.send(browsing.list_owed_work()) if row.kind in _FROM_DESK]
    clock = hub.send(service.check_health()).clock if limit else None
    now = clock.now if clock else time.time()
    items = [_of_work(row, now) for row in held_up[offset : offset + limit]]
    page = browsing.list_owed_messages(
        offset=max(offset - len(held_up), 0), limit=limit - len(items)
    )
    owed = hub.send(page)
    return Needs(
        [*items, *map(of_message, owed.rows)], len(held_up) + owed.total, now, bool(owed.cut)
    )


def of_message(row: ThreadRow) -> Need:
    """Any seat can write any `data`. Whoever acts on a task must check that it waits on the row."""
    data, subject = row.data or {}, ""
    kind: Kind = "ask"
    task = data.get("task")
    if isinstance(task, dict) and task.get("event") in ("review", "blocked"):
        kind, subject = task["event"], elide(str(task.get("id")), limits.NAME_CHARS)
    for topic in _FROM_HUB.keys() & data.keys() if row.sender == HUB else ():
        kind, subject = _FROM_HUB[topic], str(data[topic])
    asked = next((ask["text"] for ask in data.get("asks") or ()), "")
    title = elide(one_line(row.title or asked or row.body) or "(no text)", limits.TITLE_CHARS)
    return Need(row.id, kind, row.channel, title, row.sender, row.created_at, subject, row)


def _of_work(row: DeskRow, now: float) -> Need:
    key = row.key or ""
    question = "" if row.kind in ("task", "claim") else row.what  # another one is another need
    return Need(
        id=f"{row.channel}/{key}/{hashlib.sha256(ascii(question).encode()).hexdigest()[:8]}",
        kind=_FROM_DESK[row.kind],
        channel=row.channel,
        title=row.what or key,
        who_waits=row.who_waits,
        since=now - 60 * row.age_minutes,
        subject=key.removeprefix("work:") if row.kind == "task" else key,
    )
