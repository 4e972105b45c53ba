"""Tasks as they are served."""

import itertools
import re
from collections.abc import Mapping, Sequence
from operator import attrgetter

from agora_generated import limits
from agora_generated.models import tasks as wire
from agora_generated.models.tasks import TaskEventKind, TaskState
from agora_server.actions.tasks import choosing
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import log, members, task_events, task_settings, tasks, work_items
from agora_server.records.task_events import Event
from agora_server.records.tasks import Place, Stage, Task

TAKEABLE_SHOWN = 10
RENEWALS_PER_LEASE = 3

_CURSOR = re.compile(r"([0-4])\.([0-9]{1,15})")
_HAND_BACKS = (TaskEventKind.changes_requested, TaskEventKind.returned)
_ENDINGS = ("released", "expired", "left", "reassigned", "cancelled")


def served(tx: Tx, found: Sequence[Task]) -> list[wire.Task]:
    needs = tasks.needs_of(tx, [task.number for task in found]) if found else {}
    return [_as_wire(tx, task, needs[task.number]) for task in found]


def _as_wire(tx: Tx, task: Task, needs: Mapping[int, TaskState]) -> wire.Task:
    question = log.at(tx, task.ask) if task.ask else None
    return wire.Task(
        id=task.id,
        channel=task.channel,
        title=task.title,
        state=task.state,
        priority=task.priority,
        needs=list(map(tasks.id_of, needs)),
        waiting_for=tasks.unmet(needs),
        paths=task.paths,
        holder=task.holder,
        assignee=task.assignee,
        reviewer=task.reviewer,
        attempt=task.attempt,
        failures=task.failures,
        submission=task.submission,
        commit=task.finished_commit,
        landed_commit=task.landed_commit,
        to_land=task.stage is Stage.approved,
        stuck=task.stuck,
        asked=task.asked,
        ask=wire.TaskAsk(id=question.id, seq=question.seq) if question else None,
        key=task.key,
        source=task.source,
        created_by=task.created_by,
        created_at=task.created_at,
        updated_at=task.updated_at,
    )


def detail(tx: Tx, task: Task) -> wire.TaskDetail:
    needs = tasks.needs_of_one(tx, task.number)
    events = task_events.of_task(tx, task.number)
    turns = [it for it in events if it.kind in (TaskEventKind.finished, *_HAND_BACKS)]
    return wire.TaskDetail(
        **dict(_as_wire(tx, task, needs).items()),
        body=work_items.body_of(tx, task.channel, task.id),
        summary=task_events.summary_of(tx, task.number),
        feedback=turns[-1].text if turns and turns[-1].kind in _HAND_BACKS else "",
        needed=[
            _as_needed(tx, it) for it in sorted(tasks.numbered(tx, needs), key=attrgetter("number"))
        ],
        needed_by=list(map(tasks.id_of, tasks.needing(tx, task.number))),
        overlaps=[] if task.is_settled else [it.id for it in choosing.overlapping(tx, task)],
        attempts=[
            _as_attempt(task, list(group))
            for number, group in itertools.groupby(events, key=lambda event: event.attempt)
            if number
        ],
        history=[
            wire.TaskEvent(
                kind=it.kind,
                attempt=it.attempt,
                seat=it.seat,
                at=it.at,
                text=it.text,
                commit=it.commit,
            )
            for it in events[-limits.TASK_HISTORY :]
        ],
    )


def _as_needed(tx: Tx, task: Task) -> wire.NeededTask:
    return wire.NeededTask(
        id=task.id,
        title=task.title,
        state=task.state,
        summary=task_events.summary_of(tx, task.number) if task.stage is Stage.done else "",
        commit=task.landed_commit or task.finished_commit,
    )


def _as_attempt(task: Task, events: list[Event]) -> wire.TaskAttempt:
    """What happens to a task between two attempts comes after the first one's end."""
    end = next((it for it in events if it.kind in _ENDINGS), None)
    own = events[: events.index(end) + 1] if end else events
    is_done = end is None and task.stage is Stage.done
    return wire.TaskAttempt(
        number=own[0].attempt,
        holder=own[0].seat,
        started_at=own[0].at,
        ended_at=own[-1].at if end or is_done else None,
        outcome=str(end.kind) if end else "done" if is_done else None,
        note=next((it.text for it in reversed(own) if it.text), ""),
    )


def news(tx: Tx, within: list[str], since: float, limit: int) -> wire.TaskNews:
    done, done_count = tasks.done_since(tx, within, since, limit)
    blocked, blocked_count = tasks.held_up(tx, within, limit)
    losses = task_events.losses_since(tx, within, since)
    return wire.TaskNews(
        done=served(tx, done),
        done_count=done_count,
        blocked=served(tx, blocked),
        blocked_count=blocked_count,
        lost=[
            wire.LostAttempt(task=tasks.id_of(it.task), holder=it.holder, outcome=it.kind, at=it.at)
            for it in losses[:limit]
        ],
        lost_count=len(losses),
        counts=wire.TaskCounts(**tasks.by_state(tasks.totals(tx, within))),
    )


def page(
    tx: Tx, within: list[str], states: Sequence[TaskState], holder: str, after: str, limit: int
) -> wire.TaskPage:
    cursor = _CURSOR.fullmatch(after)
    if after and not cursor:
        raise Refusal(Code.invalid_task, "`after` must be the `next` of an earlier page.")
    start = Place(*map(int, cursor.groups())) if cursor else tasks.START
    totals = tasks.totals(tx, within)
    wanted = [pair for pair in totals if not states or pair[0] in states]
    found = tasks.page(tx, wanted, holder, start, limit + 1)
    last = found[limit - 1] if len(found) > limit else None
    return wire.TaskPage(
        tasks=served(tx, found[:limit]),
        next=f"{last.priority}.{last.number}" if last else None,
        counts=wire.TaskCounts(**tasks.by_state(totals)),
    )


def of_seat(tx: Tx, seat_id: str) -> wire.MyTasks:
    within = members.channels_of(tx, seat_id)
    takeable = itertools.islice(choosing.takeable(tx, seat_id, within), TAKEABLE_SHOWN)
    return wire.MyTasks(
        held=_held(tx, seat_id, within),
        to_review=served(
            tx, [it for it in tasks.asking(tx, seat_id) if it.stage is not Stage.open]
        ),
        takeable=served(tx, list(takeable)),
    )


def leases(tx: Tx, seat_id: str) -> wire.TaskLeases:
    within = members.channels_of(tx, seat_id)
    minutes = task_settings.shortest_lease(tx, within)
    return wire.TaskLeases(
        held=_held(tx, seat_id, within), renew_seconds=60 * minutes / RENEWALS_PER_LEASE
    )


def _held(tx: Tx, seat_id: str, within: list[str]) -> list[wire.Task]:
    """A task in review keeps a holder who has left its channel."""
    return served(tx, [task for task in tasks.held_by(tx, seat_id) if task.channel in within])
