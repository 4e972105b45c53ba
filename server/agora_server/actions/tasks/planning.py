"""Shaping the backlog: adding, editing, assigning and cancelling tasks, and the settings."""

import graphlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from agora.protocol.names import parse_seq_reference
from agora_generated import limits
from agora_generated.models.tasks import (
    EditTask,
    NewTask,
    TaskEventKind,
    TaskSettings,
    TaskSettingsChange,
    TaskState,
)
from agora_server.actions.tasks import access, notices, reviewing, state, working
from agora_server.core.cleaning import capped, clean_line
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import claims, entries, log, task_settings, tasks, work_items
from agora_server.records.channels import Channel
from agora_server.records.seats import Seat
from agora_server.records.tasks import Stage, Task

CIRCLE_SHOWN = 20


def add(
    tx: Tx, seat: Seat, channel: Channel, requests: Sequence[NewTask]
) -> list[tuple[Task, bool]]:
    """Each task, and whether it is new."""
    numbers = _free_numbers(tx, channel.name)
    keyed: dict[str, Task] = {}
    new: dict[int, tuple[Task, NewTask]] = {}
    added = []
    for request in requests:
        key = (request.key or "").strip()
        task = (keyed.get(key) or tasks.with_key(tx, channel.name, key)) if key else None
        added.append((task or _drafted(tx, seat, channel, request, next(numbers)), task is None))
        if task is None:
            task = added[-1][0]
            new[task.number] = task, request
        if key:
            keyed[key] = task
    needs = {n: _needed(tx, channel, request.needs, keyed) for n, (_, request) in new.items()}
    # What is needed goes in first, since a task's state follows from that of its needs.
    for number in _in_order(needs, lambda n: new[n][0].key or tasks.id_of(n)):
        if number in new:
            task, request = new[number]
            tasks.set_needs(tx, number, needs[number])
            state.save(tx, task, body=_body(request.body), is_new=True)
    return added


def _free_numbers(tx: Tx, channel: str) -> Iterator[int]:
    """A plain row that happens to have a task's name is left alone."""
    for number in itertools.count(tasks.last_number(tx) + 1):
        keys = (prefix + tasks.id_of(number) for prefix in (work_items.PREFIX, claims.PREFIX))
        if not any(entries.find(tx, channel, key) for key in keys):
            yield number


def _drafted(tx: Tx, seat: Seat, channel: Channel, request: NewTask, number: int) -> Task:
    return Task(
        number=number,
        channel=channel.name,
        title=_title(request.title),
        priority=request.priority,
        created_by=seat.id,
        created_at=tx.now,
        updated_at=tx.now,
        since=tx.now,
        stage=Stage(request.state),
        assignee=access.member(tx, channel, request.assignee),
        reviewer=access.member(tx, channel, request.reviewer),
        key=(request.key or "").strip() or None,
        source=_source(tx, channel.name, request.source) if request.source else None,
        paths=_paths(request.paths),
    )


def _title(given: str) -> str:
    title = clean_line(given, limits.TASK_TITLE_CHARS, "title").strip()
    if not title:
        raise Refusal(Code.invalid_task, "`title` is empty. Say in a line what is to be done.")
    return title


def _body(given: str) -> str:
    return capped(given, limits.TASK_BODY_CHARS, "body")


def _paths(given: Sequence[str]) -> list[str]:
    cleaned = (clean_line(path, len(path), "paths").strip() for path in given)
    return list(dict.fromkeys(path for path in cleaned if path))


def _source(tx: Tx, channel: str, given: str) -> str:
    place = parse_seq_reference(given.strip(), channel)
    row = log.find_by_seq(tx, *place) if place else log.find(tx, given.strip())
    if row is None or row.channel != channel:
        raise log.not_found(channel, repr(given[:100]))
    return row.id


def _needed(tx: Tx, channel: Channel, given: Sequence[str], keyed: Mapping[str, Task]) -> list[int]:
    def number_of(name: str) -> int:
        task = (
            keyed.get(name)
            or tasks.with_key(tx, channel.name, name)
            or tasks.find(tx, tasks.number_in(name))
        )
        if task is None or task.channel != channel.name:
            raise access.not_found(name, f" in {channel.name!r}")
        return task.number

    return sorted({number_of(name.strip()) for name in given})


def _in_order(needs: Mapping[int, Sequence[int]], name: Callable[[int], str]) -> list[int]:
    try:
        return list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as error:
        circle = [name(number) for number in reversed(error.args[1])]
        if len(circle) > CIRCLE_SHOWN:
            circle[CIRCLE_SHOWN - 2 : -2] = [f"({len(circle) - CIRCLE_SHOWN} more)"]
        detail = f"The needs would form a circle: {' needs '.join(circle)}. Drop one of them."
        raise Refusal(Code.task_cycle, detail) from None


def edit(tx: Tx, seat: Seat, channel: Channel, task: Task, change: EditTask) -> None:
    if seat.id != task.holder or change.reviewer is not None:
        access.require_manager(tx, seat, channel, task, "edit")
    access.require_changeable(tx, task)
    old_paths = task.paths
    if change.title is not None:
        task.title = _title(change.title)
    if change.priority is not None:
        task.priority = change.priority
    if change.paths is not None:
        task.paths = _paths(change.paths)
    if change.reviewer is not None:
        task.reviewer = access.member(tx, channel, change.reviewer)
    if change.needs is not None:
        _change_needs(tx, seat, task, _needed(tx, channel, change.needs, {}))
    state.save(tx, task, body=None if change.body is None else _body(change.body))
    if task.state is TaskState.active and task.paths != old_paths:
        working.warn_of_overlaps(tx, task)
    _follow_edit(tx, seat, task, change)


def _follow_edit(tx: Tx, seat: Seat, task: Task, change: EditTask) -> None:
    is_reworded = change.title is not None or change.body is not None
    if is_reworded and task.holder not in (None, seat.id):
        notices.tell(tx, task, "edited", f"was edited by {seat.id}. Read it again.", task.holder)
    if task.stage is Stage.submitted and change.reviewer is not None:
        reviewer = reviewing.reviewer_for(tx, task)
        if reviewer != task.asked:
            reviewing.ask_again(tx, task, f"{seat.id} changed its reviewer", reviewer)


def _change_needs(tx: Tx, seat: Seat, task: Task, needed: list[int]) -> None:
    unmet = [it.number for it in tasks.numbered(tx, needed) if it.stage is not Stage.done]
    graph, reached = {task.number: unmet}, set(unmet)
    while reached := reached - graph.keys():
        found = tasks.needs_of(tx, reached)
        graph |= {n: [m for m, now in found[n].items() if now in tasks.UNSETTLED] for n in reached}
        reached = {need for number in reached for need in graph[number]}
    _in_order(graph, tasks.id_of)
    if unmet and task.stage is Stage.submitted:
        raise access.wrong_state(tx, task, "Ask for changes before it needs more.")
    if unmet and task.holder:
        news = f"has to wait for {tasks.id_of(unmet[0])}, so {task.holder} no longer holds it."
        told = {task.holder} - {seat.id}
        working.end_attempt(tx, task, TaskEventKind.released, seat.id, "", news, *told)
    tasks.set_needs(tx, task.number, needed)


def assign(tx: Tx, seat: Seat, channel: Channel, task: Task, given: str) -> None:
    if seat.id not in (task.holder, task.assignee):
        access.require_manager(tx, seat, channel, task, "assign")
    access.require_changeable(tx, task)
    assignee, former = access.member(tx, channel, given), task.holder or task.assignee
    is_change, task.assignee = assignee != task.assignee, assignee
    if access.manages(tx, seat, channel, task):
        task.failures = 0
    if assignee and task.holder not in (None, assignee):
        news = f"was taken from {former} and assigned to {assignee} by {seat.id}."
        working.end_attempt(tx, task, TaskEventKind.reassigned, seat.id, "", news, assignee, former)
    elif is_change:
        tell_assigned(tx, seat, task, former)
    state.save(tx, task)


def tell_assigned(tx: Tx, seat: Seat, task: Task, former: str | None = None) -> None:
    told = [it for it in (task.assignee, former) if it != seat.id]
    news = f"was assigned to {task.assignee or 'nobody'} by {seat.id}."
    notices.tell(tx, task, "assigned", news, *told)


def cancel(tx: Tx, seat: Seat, channel: Channel, task: Task, given_reason: str) -> None:
    access.require_manager(tx, seat, channel, task, "cancel")
    if task.is_settled:
        raise access.wrong_state(tx, task, "There is nothing to cancel.")
    reason = access.note(given_reason, "reason")
    news = f"was cancelled by {seat.id}.{notices.quoted(reason)}"
    told = {task.holder or task.assignee} - {seat.id}
    working.end_attempt(tx, task, TaskEventKind.cancelled, seat.id, reason, news, *told)
    task.stage = Stage.cancelled
    state.save(tx, task)


def configure(tx: Tx, seat: Seat, channel: Channel, change: TaskSettingsChange) -> TaskSettings:
    settings = task_settings.of_channel(tx, channel.name)
    if change.lease_minutes is not None:
        settings.lease_minutes = change.lease_minutes
    if change.non_takers is not None:
        kept = set(settings.non_takers)  # so that a list can be sent back after one has left
        named = {it if it in kept else access.member(tx, channel, it) for it in change.non_takers}
        settings.non_takers = sorted(filter(None, named))
    if change.reviewer is not None:
        settings.reviewer = access.member(tx, channel, change.reviewer)
    if change.landing is not None:
        settings.landing = change.landing
    task_settings.put(tx, channel.name, settings)
    if change.landing is False:
        reviewing.stop_landing(tx, channel.name, seat.id)
    return settings
