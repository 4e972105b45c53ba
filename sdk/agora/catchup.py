"""What happened on a hub while a person was away. It calls no model."""

from collections.abc import Iterator

from pydantic import BaseModel

from agora.backlog import all_tasks
from agora.transport import Transport
from agora_generated import limits
from agora_generated.calls import attention, holds, identity, tasks, usage, views
from agora_generated.models.holds import SeatHolds
from agora_generated.models.tasks import Task, TaskCounts
from agora_generated.models.usage import Spend, TurnRecord
from agora_generated.models.views import DeskRow

_LOSSES = {"expired": "went silent, and lost", "left": "left, and lost"}
_FAILURES = {"failed": "failed", "timeout": "timed out"}


class Death(BaseModel):
    seat: str
    at: float
    what: str


class Happenings(BaseModel):
    since: float
    landed: list[Task]
    blocked: list[Task]
    held: list[SeatHolds]
    deaths: list[Death]
    counts: TaskCounts
    spent: Spend
    unmoved: Spend


class Catchup(Happenings):
    until: float
    """By the hub's clock. The next look starts here."""
    paused: bool
    needs_you: list[DeskRow]


def gather(hub: Transport, since: float) -> Catchup:
    """An operator gets the desk and every seat's turns. Any other seat gets its own."""
    me, owed = hub.send(identity.whoami()), hub.send(attention.list_owed())
    if me.operator:
        needs_you = hub.send(views.get_desk()).rows
    else:
        needs_you = [
            DeskRow(
                kind="ask",
                operator=me.id,
                channel=row.channel,
                seq=row.seq,
                id=row.id,
                what=row.title,
                who_waits=row.sender,
                age_minutes=round((owed.computed_at - row.created_at) / 60, 1),
                one_action="Reply to it, or decline.",
            )
            for row in owed.to_answer
        ]
    return Catchup(
        **dict(happenings(hub, since, as_operator=me.operator)),
        until=owed.computed_at,
        paused=me.hub_state.state == "paused",
        needs_you=needs_you,
    )


def happenings(hub: Transport, since: float, *, as_operator: bool) -> Happenings:
    page = all_tasks(hub.send)
    changed = sorted(
        (it for it in page.tasks if it.updated_at > since), key=lambda it: it.updated_at
    )
    deaths = [death for task in changed for death in _losses(hub, task, since)]
    if as_operator:
        held, bill = hub.send(holds.list_holds()), hub.send(usage.get_usage(since=since))
        deaths += _failed_turns(hub, since)
    else:
        held, bill = [], hub.send(usage.get_own_usage(since=since))
    return Happenings(
        since=since,
        landed=[it for it in changed if it.state == "done" and it.attempt],
        blocked=[it for it in page.tasks if it.state == "blocked" or it.stuck],
        held=held,
        deaths=sorted(deaths, key=lambda death: death.at),
        counts=page.counts,
        spent=bill.spent,
        unmoved=bill.unmoved,
    )


def _losses(hub: Transport, task: Task, since: float) -> Iterator[Death]:
    if task.attempt > bool(task.holder):
        for it in hub.send(tasks.get_task(task.id)).attempts:
            if it.outcome in _LOSSES and it.ended_at and it.ended_at > since:
                yield Death(seat=it.holder, at=it.ended_at, what=f"{_LOSSES[it.outcome]} {task.id}")


def _failed_turns(hub: Transport, since: float) -> Iterator[Death]:
    by_seat: dict[str, list[TurnRecord]] = {}
    for turn in _turns(hub, since):
        by_seat.setdefault(turn.seat, []).append(turn)
    for seat, turns in by_seat.items():
        if bad := [turn for turn in turns if turn.outcome in _FAILURES]:
            what = (
                f"{len(bad):,} turns failed" if bad[1:] else f"a turn {_FAILURES[bad[0].outcome]}"
            )
            now = "it has not run well since" if turns[0] is bad[0] else "it has run since"
            yield Death(seat=seat, at=bad[0].ended_at, what=f"{what}; {now}")


def _turns(hub: Transport, since: float) -> Iterator[TurnRecord]:
    """The newest first."""
    before = None
    while page := hub.send(usage.list_turns(before=before, limit=limits.TURNS_PAGE)):
        if not (recent := [turn for turn in page if turn.ended_at > since]):
            return
        yield from recent
        before = page[-1].number
