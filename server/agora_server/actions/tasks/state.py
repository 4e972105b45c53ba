"""Every change to a task ends here, which derives its state and writes its two store rows."""

from collections.abc import Mapping

from agora.protocol.names import HUB
from agora_generated import limits
from agora_generated.models.tasks import TaskState, TaskStuck
from agora_server.actions.tasks import notices
from agora_server.core.tx import Tx
from agora_server.records import claims, entries, log, seats, task_offers, tasks, work_items
from agora_server.records.tasks import Stage, Task

Needs = Mapping[int, TaskState]

_WORK_STATUS = {Stage.done: "completed", Stage.cancelled: "deprecated"}


def derive(task: Task, needs: Needs) -> tuple[TaskState, TaskStuck | None]:
    if task.is_settled:
        return TaskState(task.stage), None
    if task.stage is not Stage.open:
        has_nobody = task.stage is Stage.submitted and not task.asked
        return TaskState.review, TaskStuck.no_reviewer if has_nobody else None
    if task.holder:
        return TaskState.blocked if task.asked else TaskState.active, None
    if TaskState.cancelled in needs.values():
        return TaskState.waiting, TaskStuck.cancelled_need
    if task.failures >= limits.TASK_FAILURES:
        return TaskState.blocked, TaskStuck.failed_attempts
    return TaskState.waiting if tasks.unmet(needs) else TaskState.ready, None


def save(tx: Tx, task: Task, *, body: str | None = None, is_new: bool = False) -> None:
    needs = tasks.needs_of_one(tx, task.number)
    was, was_stuck = None if is_new else task.state, task.stuck
    task.state, task.stuck = derive(task, needs)
    task.updated_at = tx.now
    if task.state is not was:
        task.since = tx.now
    tasks.put(tx, task, was)
    _write_work_row(tx, task, needs, body)
    if task.attempt:
        _write_claim(tx, task)
    if was is TaskState.ready and task.state is not was:
        # Whoever was woken for it just now is not to blame for taking nothing.
        task_offers.forget_task(tx, task.channel, task.number, tx.now - limits.TASK_OFFER_SECONDS)
    if task.stuck and task.stuck is not was_stuck and not is_new:
        news = f"is stuck, and on the desk. {why_stuck(task)} {remedy(task)}"
        notices.tell(tx, task, "stuck", news, task.created_by)
    if task.is_settled and not is_new:
        _follow(tx, task)


def why_stuck(task: Task) -> str:
    match task.stuck:
        case TaskStuck.failed_attempts:
            return f"It has failed {task.failures} times."
        case TaskStuck.cancelled_need:
            return "It needs a task that is cancelled."
        case _:
            return "It is finished, and has nobody to review it."


def remedy(task: Task) -> str:
    match task.stuck:
        case TaskStuck.failed_attempts:
            return "Release it to have it tried again, assign it, or cancel it."
        case TaskStuck.cancelled_need:
            return "Edit its needs, or cancel it."
        case _:
            return "Review it, or edit its reviewer."


def _follow(tx: Tx, settled: Task) -> None:
    for task in tasks.numbered(tx, tasks.needing(tx, settled.number)):
        if derive(task, tasks.needs_of_one(tx, task.number)) != (task.state, task.stuck):
            save(tx, task)


def _write_work_row(tx: Tx, task: Task, needs: Needs, body: str | None) -> None:
    value = {
        "status": _WORK_STATUS.get(task.stage, "planned"),
        "title": task.title,
        "priority": task.priority,
        "owner": task.assignee or "",
        "depends_on": list(map(tasks.id_of, needs)),
        "paths": task.paths,
        "body": work_items.body_of(tx, task.channel, task.id) if body is None else body,
    }
    _write(tx, task, work_items.PREFIX, value)


def _write_claim(tx: Tx, task: Task) -> None:
    """In the words of a plain claim, so that whatever reads those is right about tasks too."""
    value: dict[str, object] = {
        "owner": task.holder,
        "status": task.state if task.holder else "closed",
        "item": task.id,
        "title": task.title,
        "attempt": task.attempt,
    }
    if task.source:
        value["source_message_id"] = task.source
    if task.asked and task.ask:
        value["needs_from"] = task.asked
        value["blocked_on"] = "operator" if seats.is_operator(tx, task.asked) else "seat"
        what = "A review of" if task.stage is Stage.submitted else "An answer to"
        value["needs"] = f"{what} {log.at(tx, task.ask).reference}"
    _write(tx, task, claims.PREFIX, value)


def _write(tx: Tx, task: Task, prefix: str, value: Mapping[str, object]) -> None:
    stored = entries.find(tx, task.channel, prefix + task.id)
    if stored is None or stored.value != value:
        entries.put(tx, task.channel, prefix + task.id, value, HUB)
