"""Which ready task a seat gets, and which idle seat is woken for one."""

import heapq
import itertools
from collections.abc import Iterable, Iterator

from agora_generated import limits
from agora_generated.models.tasks import TaskState
from agora_server.actions.tasks import access, notices, paths
from agora_server.core.tx import Tx
from agora_server.records import (
    brakes,
    channels,
    members,
    pauses,
    seats,
    spending_limits,
    task_offers,
    task_settings,
    tasks,
)
from agora_server.records.task_offers import Offer
from agora_server.records.tasks import Task

LOOKED_AT = 100
"""How far down the ready tasks one round of waking looks."""


def overlapping(tx: Tx, task: Task) -> list[Task]:
    """The other active tasks whose paths overlap its own."""
    active = tasks.in_state(tx, task.channel, TaskState.active) if task.paths else []
    return [it for it in active if it.number != task.number and paths.overlap(task.paths, it.paths)]


def takeable(tx: Tx, seat_id: str, within: Iterable[str]) -> Iterator[Task]:
    """The best first."""
    with_work = [channel for _, channel in tasks.totals(tx, within, [TaskState.ready])]
    return heapq.merge(*(_takeable_in(tx, seat_id, name) for name in with_work), key=_rank)


def _takeable_in(tx: Tx, seat_id: str, channel: str) -> Iterator[Task]:
    if channels.get(tx, channel).meta.is_closed:
        return
    is_taker = seat_id not in task_settings.of_channel(tx, channel).non_takers
    busy: list[str] | None = None
    for task in _ready_for(tx, channel, [seat_id, None] if is_taker else [seat_id]):
        if task.paths and busy is None:
            busy = _busy_paths(tasks.in_state(tx, channel, TaskState.active))
        if _suits(task, seat_id) and not paths.overlap(task.paths, busy or ()):
            yield task


def _ready_for(tx: Tx, channel: str, assignees: Iterable[str | None]) -> Iterator[Task]:
    return heapq.merge(*(tasks.ready(tx, channel, seat) for seat in assignees), key=_rank)


def _rank(task: Task) -> tuple[int, bool, int]:
    return task.priority, task.assignee is None, task.number


def _suits(task: Task, seat_id: str) -> bool:
    return task.assignee == seat_id if task.assignee else task.reviewer != seat_id


def _busy_paths(held: Iterable[Task]) -> list[str]:
    return list({path for task in held for path in task.paths})


def wake(tx: Tx, channel: str, *, last: str | None = None, among: list[str] | None = None) -> int:
    """Wakes one idle seat for each ready task that nobody is on the way to. Returns how many."""
    has_work = tasks.totals(tx, [channel], [TaskState.ready])
    if not has_work or pauses.current(tx) or channels.get(tx, channel).meta.is_closed:
        return 0
    offers = task_offers.in_channel(tx, channel)
    coming = {s: it.task for s, it in offers.items() if tx.now - it.at < limits.TASK_OFFER_SECONDS}
    active = tasks.in_state(tx, channel, TaskState.active)
    idle = _idle(
        tx, channel, among or members.ids(tx, channel), {*coming, *(task.holder for task in active)}
    )
    if not idle:
        return 0
    presence = tx.memory.presence
    idle.sort(
        key=lambda seat: (
            seat == last,
            offers[seat].at if seat in offers else 0,
            presence.reception(seat, tx.now) != "armed",
        )
    )
    non_takers = task_settings.of_channel(tx, channel).non_takers
    busy, woken = _busy_paths([*active, *tasks.numbered(tx, coming.values())]), 0
    for task in list(itertools.islice(_ready_for(tx, channel, [None, *idle]), LOOKED_AT)):
        if task.number in coming.values() or paths.overlap(task.paths, busy):
            continue
        for seat_id in idle:
            may_take = _suits(task, seat_id) and (task.assignee or seat_id not in non_takers)
            if may_take and _is_news(tx, task, offers.get(seat_id)):
                news = "is ready. If you hold no task, take one (take_task). It needs no reply."
                notices.tell(tx, task, "ready", news, seat_id)
                task_offers.record(tx, channel, seat_id, task.number)
                idle.remove(seat_id)
                busy += task.paths
                woken += 1
                break
    return woken


def sweep(tx: Tx) -> int:
    """It starts from the seats that are present, so a channel that nobody attends costs nothing."""
    if not tasks.exist_in(tx, TaskState.ready):
        return 0
    by_channel = members.by_channel(tx, tx.memory.presence.present(tx.now))
    ready = sorted(channel for _, channel in tasks.totals(tx, by_channel, [TaskState.ready]))
    return sum(wake(tx, channel, among=by_channel[channel]) for channel in ready)


def _idle(tx: Tx, channel: str, seat_ids: list[str], occupied: set[str | None]) -> list[str]:
    passed_over = occupied.union(seats.operator_ids(tx))
    return [
        seat_id
        for seat_id in seat_ids
        if seat_id not in passed_over
        and not tx.memory.presence.is_offline(seat_id, tx.now)
        and access.is_present(tx, channel, seat_id)
        and all(task.state is not TaskState.active for task in tasks.held_by(tx, seat_id))
        and brakes.of(tx, seat_id).stopped_at is None
        and all(budget.spent_at is None for budget in spending_limits.covering(tx, seat_id))
    ]


def _is_news(tx: Tx, task: Task, unheeded: Offer | None) -> bool:
    """A wake costs a turn, so a seat that did not come is left alone for ever longer."""
    if unheeded is None or task.since > unheeded.at:
        return True
    return bool(
        tx.now - unheeded.at >= 60 * limits.TASK_REWAKE_MINUTES * 2 ** min(unheeded.times - 1, 10)
    )
