"""Reads a whole list of tasks, and says what holds one up."""

from collections.abc import Callable, Sequence

from agora.protocol.text import first_few
from agora_generated.calls.tasks import list_tasks
from agora_generated.models.tasks import Task, TaskPage, TaskState
from agora_generated.runtime import Call

_PAGE = 1000
HELD_STATES = (TaskState.active, TaskState.blocked, TaskState.review)
OPEN_STATES = (TaskState.waiting, TaskState.ready, *HELD_STATES)
QUEUE_SUFFIX = "-queue"
"""After a team's channel, the seat of its merge queue."""

CHANGE_KEY = "change:"
"""With a task's id, the store row in which its team shows the patch."""

_NEEDS_SHOWN = 5
_STUCK = {
    "failed_attempts": "STUCK: it failed too often. Release, assign or cancel it",
    "cancelled_need": "STUCK: it needs a cancelled task. Edit its needs, or cancel it",
    "no_reviewer": "STUCK: nobody is asked to review it. Review it, or edit its reviewer",
}


def all_tasks(
    send: Callable[[Call[TaskPage]], TaskPage],
    channel: str | None = None,
    states: Sequence[str] = (),
) -> TaskPage:
    whole = send(list_tasks(channel=channel, state=[*states], limit=_PAGE))
    while whole.next:
        more = send(list_tasks(channel=channel, state=[*states], after=whole.next, limit=_PAGE))
        whole.tasks, whole.next = whole.tasks + more.tasks, more.next
    return whole


def hold_up(task: Task) -> str:
    if task.stuck:
        return _STUCK[task.stuck]
    if task.to_land:
        return "waits to land"
    if task.asked and task.ask:
        what = "review" if task.state == "review" else "answer"
        return f"waits for {task.asked}'s {what} ({task.channel}#{task.ask.seq})"
    if task.state == "waiting":
        return f"waits for {first_few(task.waiting_for, _NEEDS_SHOWN)}"
    return f"kept for {task.assignee}" if task.state == "ready" and task.assignee else ""
