"""What happened on a hub while a person was away. It calls no model."""

from collections.abc import Iterator

from pydantic import BaseModel

from agora.transport import Transport
from agora_generated import limits
from agora_generated.calls import attention, holds, identity, tasks, usage, views
from agora_generated.models.holds import SeatHolds
from agora_generated.models.tasks import Task, TaskCounts
from agora_generated.models.usage import Spend, TurnRecord
from agora_generated.models.views import DeskRow

_MOST_LISTED = 1000
_LOSSES = {"expired": "went silent, and lost", "left": "left, and lost"}
_FAILURES = {"failed": "failed", "timeout": "timed out"}


class Death(BaseModel):
    seat: str
    at: float
    what: str


class Unlisted(BaseModel):
    """How many more each list has."""

    landed: int
    blocked: int
    deaths: int


class Happenings(BaseModel):
    since: float
    landed: list[Task]
    blocked: list[Task]
    held: list[SeatHolds]
    deaths: list[Death]
    unlisted: Unlisted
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


def happenings(
    hub: Transport, since: float, *, as_operator: bool, listed: int = _MOST_LISTED
) -> Happenings:
    news = hub.send(tasks.get_task_news(since=since, limit=listed))
    deaths = [
        Death(seat=it.holder, at=it.at, what=f"{_LOSSES[it.outcome]} {it.task}") for it in news.lost
    ]
    if as_operator:
        held, bill = hub.send(holds.list_holds()), hub.send(usage.get_usage(since=since))
        deaths += _failures(hub, since)
    else:
        held, bill = [], hub.send(usage.get_own_usage(since=since))
    return Happenings(
        since=since,
        landed=news.done[::-1],
        blocked=news.blocked,
        held=held,
        deaths=sorted(deaths, key=lambda death: death.at),
        unlisted=Unlisted(
            landed=news.done_count - len(news.done),
            blocked=news.blocked_count - len(news.blocked),
            deaths=news.lost_count - len(news.lost),
        ),
        counts=news.counts,
        spent=bill.spent,
        unmoved=bill.unmoved,
    )


def _failures(hub: Transport, since: float) -> Iterator[Death]:
    by_seat: dict[str, list[TurnRecord]] = {}
    for turn in _failed_turns(hub, since):
        by_seat.setdefault(turn.seat, []).append(turn)
    for seat, bad in by_seat.items():
        what = f"{len(bad):,} turns failed" if bad[1:] else f"a turn {_FAILURES[bad[0].outcome]}"
        (last,) = hub.send(usage.list_turns(agent_id=seat, limit=1))
        now = "it has not run well since" if last.outcome in _FAILURES else "it has run since"
        yield Death(seat=seat, at=bad[0].ended_at, what=f"{what}; {now}")


def _failed_turns(hub: Transport, since: float) -> Iterator[TurnRecord]:
    """The newest first."""
    before, size = None, limits.TURNS_PAGE
    while page := hub.send(usage.list_turns(before=before, limit=size, only_failed=True)):
        yield from (recent := [turn for turn in page if turn.ended_at > since])
        if not recent or len(page) < size:
            return
        before = page[-1].number
