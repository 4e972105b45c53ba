"""Tasks: the board, one task, and all that a person does to one."""

import contextlib
import re
from typing import Any

from pydantic import BaseModel, ValidationError

from agora.backlog import CHANGE_KEY, OPEN_STATES, QUEUE_SUFFIX, all_tasks
from agora.protocol.names import HUB_ALERTS
from agora_console.core.answers import GoTo, Page, path_of
from agora_console.core.inputs import Inputs
from agora_console.core.visit import Visit, if_allowed
from agora_console.screens import dependencies
from agora_generated.models.browsing import ThreadRow
from agora_generated.models.tasks import TaskDetail, TaskState

COLUMN, PAGE = 12, 100


class Change(BaseModel):
    """The store row in which a team's merge queue shows a task's patch."""

    submission: int = 0
    commit: str | None = None
    patch: str = ""
    is_whole: bool = True
    shown_by: str
    is_trusted: bool
    """Any member can write the row."""


def board(visit: Visit) -> Page:
    hub, channel, state = visit.hub, visit.given.word("channel"), visit.given.word("state")
    if state:
        page = hub.list_tasks(
            channel=channel, state=[state], after=visit.given.word("after"), limit=PAGE
        )
        return Page("task_list", "Tasks", channel=channel, state=state, page=page)
    pages = {it: hub.list_tasks(channel=channel, state=[it], limit=COLUMN) for it in OPEN_STATES}
    finished = [
        it for it in hub.get_task_news(limit=4 * COLUMN).done if channel in ("", it.channel)
    ]
    return Page(
        "board",
        "Tasks",
        channel=channel,
        columns={state: page.tasks for state, page in pages.items()},
        counts=pages[TaskState.ready].counts,
        finished=finished[:COLUMN],
    )


def graph(visit: Visit) -> Page:
    channel = visit.given.word("channel")
    tasks = all_tasks(visit.hub.send, channel, OPEN_STATES).tasks
    return Page("graph", "Dependencies", channel=channel, picture=dependencies.laid_out(tasks))


def new(visit: Visit) -> Page:
    rooms = [name for name in visit.rooms if name != HUB_ALERTS]
    latest = visit.hub.list_tasks(limit=1).tasks
    usual = latest[0].channel if latest else next(reversed(rooms), "")
    return Page("task_new", "New task", rooms=rooms, channel=visit.given.word("channel") or usual)


def one(visit: Visit, task_id: str) -> Page:
    hub, task = visit.hub, visit.hub.get_task(task_id)
    usage = hub.get_usage if visit.me.operator else hub.get_own_usage
    costs = usage(by="task", task=task.id).rows
    return Page(
        "task",
        f"{task.id}: {task.title}",
        task=task,
        cost=next((it.spent for it in costs if it.channel == task.channel), None),
        change=_change(visit, task),
        asking=_asking(visit, task),
        members=[it.agent_id for it in hub.list_members(task.channel)],
    )


def _change(visit: Visit, task: TaskDetail) -> Change | None:
    with if_allowed():
        entry = visit.hub.store_get(task.channel, CHANGE_KEY + task.id)
        author = entry.updated_by
        if author != task.channel + QUEUE_SUFFIX:
            return Change(shown_by=author, is_trusted=False)
        with contextlib.suppress(ValidationError, TypeError):
            change = Change(**entry.value, shown_by=author, is_trusted=True)
            return change if change.submission == task.submission else None
    return None


def _asking(visit: Visit, task: TaskDetail) -> ThreadRow | None:
    if not (task.ask and task.state is TaskState.blocked):
        return None
    return visit.hub.read_timeline(task.channel, before=task.ask.seq + 1, limit=1).rows[0]


def add(visit: Visit) -> GoTo:
    given = visit.given
    named: dict[str, Any] = {name: given.word(name) or None for name in ("assignee", "reviewer")}
    added = visit.hub.add_task(given.needed("channel", "a channel"), **_fields(given) | named)
    return GoTo(path_of("tasks", added.task.id))


def edit(visit: Visit) -> None:
    """Only what the person changed, so that another's edit of another field stays."""
    given = visit.given
    before = Inputs({name.removeprefix("was_"): it for name, it in _earlier(given).items()})
    old = _fields(before) | {"reviewer": before.word("reviewer")}
    new: dict[str, Any] = _fields(given) | {"reviewer": given.word("reviewer")}
    if changed := {name: value for name, value in new.items() if value != old[name]}:
        visit.hub.edit_task(given.word("task"), **changed)


def _earlier(given: Inputs) -> dict[str, list[str]]:
    return {name: values for name, values in given.fields.items() if name.startswith("was_")}


def _fields(given: Inputs) -> dict[str, Any]:
    priority = given.number("priority")
    return {
        "title": given.word("title"),
        "body": given.text("body"),
        "priority": 2 if priority is None else priority,
        "needs": re.findall(r"[^\s,]+", given.text("needs")),
        "paths": given.lines("paths"),
    }


def assign(visit: Visit) -> None:
    visit.hub.assign_task(visit.given.word("task"), visit.given.word("assignee"))


def cancel(visit: Visit) -> None:
    visit.hub.cancel_task(visit.given.word("task"), reason=visit.given.word("reason"))


def release(visit: Visit) -> None:
    visit.hub.release_task(visit.given.word("task"), failed=False)


def review(visit: Visit) -> None:
    given = visit.given
    approves = given.needed("verdict", "a verdict") == "approve"
    text = given.word("text") if approves else given.needed("text", "the changes that you want")
    visit.hub.review_task(given.word("task"), approves, text=text, submission=given.number("seen"))
