"""Needs you: all that waits for this person, and what happened while they were away."""

from dataclasses import dataclass, replace

from agora import catchup, needs
from agora.needs import Need
from agora_console.core.answers import Page, invalid
from agora_console.core.visit import Visit, if_allowed
from agora_generated.models.store import StoreEntry
from agora_generated.models.tasks import TaskDetail
from agora_generated.models.usage import Budget

PAGE = 15
WINDOWS = {1: "hour", 8: "8 hours", 24: "day", 168: "week"}
"""Hours to catch up on."""


@dataclass
class Card:
    """A need, and what its form acts on. With none of that, it is a plain ask or a mere line."""

    need: Need
    task: TaskDetail | None = None
    entry: StoreEntry | None = None
    budget: Budget | None = None


def home(visit: Visit) -> Page:
    hub, me = visit.hub, visit.me
    offset, hours = visit.given.number("offset") or 0, visit.given.number("hours") or 24
    waiting = needs.gather(hub.transport, offset=offset, limit=PAGE)
    if offset and not waiting.items:  # the last of a later page has been settled
        offset, waiting = 0, needs.gather(hub.transport, limit=PAGE)
    since = max(waiting.now - 3600 * hours, 0)
    return Page(
        "needs",
        "Needs you",
        cards=[card_for(visit, need) for need in waiting.items],
        needs_count=waiting.total,
        needs_more=waiting.is_cut,
        offset=offset,
        page_size=PAGE,
        hours=hours,
        windows=WINDOWS,
        happened=catchup.happenings(hub.transport, since, as_operator=me.operator, listed=8),
    )


def card_for(visit: Visit, need: Need) -> Card:
    hub = visit.hub
    with if_allowed():
        if need.kind in ("review", "blocked", "stuck"):
            task = hub.get_task(need.subject)
            kind = "review" if task.state == "review" else "blocked"
            if need.row is None or (task.ask and task.ask.id == need.row.id and kind == need.kind):
                return Card(need, task=task)
        elif need.kind in ("gate", "queue", "parked"):
            return Card(need, entry=hub.store_get(need.channel, need.subject))
        elif need.kind == "budget":
            budgets = {f"{it.scope}:{it.name}": it for it in hub.list_budgets()}
            return Card(need, budget=budgets.get(need.subject))
        else:
            return Card(need)
    return Card(replace(need, kind="ask") if need.row else need)


def decide_gate(visit: Visit) -> None:
    given = visit.given
    answer, status = _answer(visit), given.word("status")
    if not (status or answer):
        raise invalid("Give an answer, or grant or deny it.")
    _amend(visit, status=status or "answered", answer=answer or None)


def decide_queued(visit: Visit) -> None:
    _amend(visit, decided=_answer(visit) or visit.given.needed("answer", "a decision"))


def _answer(visit: Visit) -> str:
    return ": ".join(filter(None, map(visit.given.word, ("option", "answer"))))


def _amend(visit: Visit, **fields: str | None) -> None:
    """Only the version that the person saw: a gate that has changed may ask for something else."""
    channel, key = visit.given.text("channel"), visit.given.text("key")
    entry = visit.hub.store_get(channel, key)
    if not isinstance(entry.value, dict):
        raise invalid("This row is not a gate or a queued decision.")
    is_repeat = all(entry.value.get(name) == value for name, value in fields.items())
    if not is_repeat:
        if fields.get("status") == "granted":  # to the seat that the page named
            fields["asked_by"] = entry.value.get("asked_by") or entry.updated_by
        visit.hub.store_set(channel, key, entry.value | fields, visit.given.number("seen") or 0)
