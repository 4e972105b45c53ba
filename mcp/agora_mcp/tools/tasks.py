"""Tasks."""

import os
from typing import Any

from agora.backlog import OPEN_STATES
from agora.errors import AgoraError, lacks_route
from agora_generated.calls import tasks
from agora_generated.models import tasks as wire
from agora_generated.runtime import Call
from agora_mcp.core.results import Answer, Quoted, Refused
from agora_mcp.core.seat import ServedSeat
from agora_mcp.core.tool import Effect, tool
from agora_mcp.tools.names import Channel, SeatId

Json = dict[str, Any]

_BRIEF = (
    *("id", "channel", "title", "state", "priority", "holder", "assignee", "reviewer"),
    *("waiting_for", "paths", "asked", "ask", "stuck", "to_land", "source"),
)
_WHOLE = (*_BRIEF, "body", "summary", "commit", "feedback", "needed", "overlaps", "created_by")
_HISTORY_SHOWN = 10
_NEXT = {
    "active": "Do the work, then finish_task. If you need an answer first, block_task.",
    "blocked": "It is active again once the question is answered. Meanwhile take another, or rest.",
    "review": "The verdict will reach your inbox, and needs no reply. Meanwhile take another.",
}


@tool(Effect.adds, core=True)
async def add_task(
    seat: ServedSeat,
    channel: Channel,
    title: str,
    body: str = "",
    needs: list[str] | None = None,
    paths: list[str] | None = None,
    priority: int = 2,
    assignee: SeatId | None = None,
    reviewer: SeatId | None = None,
    source: str | None = None,
) -> Answer:
    """needs: task ids to do first. paths: globs it will change. priority: 0 is first. source:
    the request's seq. reviewer: by default the channel's."""
    new = wire.NewTask(
        title=title,
        body=body,
        needs=needs or [],
        paths=paths or [],
        priority=priority,
        assignee=assignee,
        reviewer=reviewer,
        source=source,
    )
    return Quoted(_only((await _send(seat, tasks.add_task(channel, new)))["task"], _BRIEF))


@tool(Effect.reads, core=True, paged=True)
async def get_tasks(seat: ServedSeat, task_id: str = "", channel: Channel = "") -> Answer:
    """One task in full, or the open ones."""
    if task_id:
        return await _whole(seat, await _send(seat, tasks.get_task(task_id)))
    rows, after = [], None
    while True:
        call = tasks.list_tasks(
            channel=channel or None, state=[*OPEN_STATES], after=after, limit=1000
        )
        page = await _send(seat, call)
        rows += [_only(task, _BRIEF) for task in page["tasks"]]
        if not (after := page["next"]):
            return Quoted(rows, f"Besides these, {page['counts']['done']} are done.")


@tool(Effect.adds, core=True)
async def take_task(seat: ServedSeat, task_id: str | None = None) -> Answer:
    """Hold this task, or the best ready one."""
    if os.environ.get("AGORA_MCP_TAKES") == "driver":
        # The work tree shows one task's branch, and only the driver can switch it.
        for held in (await _send(seat, tasks.my_tasks()))["held"]:
            if held["state"] == "active" and task_id in (None, held["id"]):
                return await _whole(seat, await _send(seat, tasks.get_task(held["id"])))
        return "Your driver hands out the tasks, one for each turn. End this turn to get the next."
    taken = await _send(seat, tasks.take_task(wire.TakeTask(task_id=task_id)))
    return await _whole(seat, taken["task"]) if taken["task"] else str(taken["reason"])


@tool(Effect.adds, core=True)
async def finish_task(
    seat: ServedSeat, task_id: str, summary: str, commit: str | None = None
) -> Answer:
    """Hand in your task, also after changes."""
    request = wire.FinishTask(
        summary=summary, commit=commit, attempt=_seen(seat, task_id, "attempt")
    )
    return await _changed(seat, tasks.finish_task(task_id, request))


@tool(Effect.adds, core=True)
async def block_task(
    seat: ServedSeat, task_id: str, question: str, to: SeatId | None = None
) -> Answer:
    """Pause your task until `to` (default: its author or an operator) answers."""
    request = wire.BlockTask(question=question, to=to, attempt=_seen(seat, task_id, "attempt"))
    return await _changed(seat, tasks.block_task(task_id, request))


@tool(Effect.adds, core=True)
async def review_task(seat: ServedSeat, task_id: str, approve: bool, text: str = "") -> Answer:
    """Judge another's task. To refuse, give text."""
    submission = _seen(seat, task_id, "submission")
    verdict = wire.ReviewTask(approve=approve, text=text, submission=submission or None)
    return await _changed(seat, tasks.review_task(task_id, verdict))


@tool(Effect.adds, core=True)
async def release_task(seat: ServedSeat, task_id: str, reason: str) -> Answer:
    """Give up your task."""
    return await _changed(seat, tasks.release_task(task_id, wire.ReleaseTask(reason=reason)))


@tool(Effect.replaces)
async def edit_task(
    seat: ServedSeat,
    task_id: str,
    title: str | None = None,
    body: str | None = None,
    needs: list[str] | None = None,
    paths: list[str] | None = None,
    priority: int | None = None,
    reviewer: SeatId | None = None,
) -> Answer:
    """Change what you give. A list replaces the old one."""
    change = wire.EditTask(
        title=title, body=body, needs=needs, paths=paths, priority=priority, reviewer=reviewer
    )
    return await _changed(seat, tasks.edit_task(task_id, change))


@tool(Effect.replaces)
async def assign_task(seat: ServedSeat, task_id: str, assignee: SeatId = "") -> Answer:
    """Keep a task for one seat, or with none for any. Another holder loses it."""
    return await _changed(seat, tasks.assign_task(task_id, wire.AssignTask(assignee=assignee)))


@tool(Effect.removes)
async def cancel_task(seat: ServedSeat, task_id: str, reason: str = "") -> Answer:
    """Drop a task for good."""
    return await _changed(seat, tasks.cancel_task(task_id, wire.CancelTask(reason=reason)))


async def _send(seat: ServedSeat, call: Call[Any]) -> Any:
    try:
        return await seat.send(call)
    except AgoraError as error:
        if lacks_route(error):
            detail = 'This hub has no tasks. Hold work with store_set: key "claim:NAME".'
            raise Refused(detail, 404) from None
        raise


async def _changed(seat: ServedSeat, call: Call[wire.TaskDetail]) -> Answer:
    task = await _send(seat, call)
    seat.tasks.pop(task["id"], None)
    return await _with_advice(seat, task, _only(task, _BRIEF))


async def _whole(seat: ServedSeat, task: Json) -> Answer:
    history = [_only(it, ("kind", "seat", "text")) for it in task["history"][-_HISTORY_SHOWN:]]
    earlier = [_only(it, ("holder", "outcome", "note")) for it in task["attempts"] if it["outcome"]]
    past = {"history": history if len(history) > 1 else [], "ended_attempts": earlier}
    seat.tasks[task["id"]] = {name: task[name] for name in ("attempt", "submission")}
    return await _with_advice(seat, task, _only(task | past, (*_WHOLE, *past)))


async def _with_advice(seat: ServedSeat, task: Json, shown: Json) -> Answer:
    if task["holder"] != await seat.id():
        return Quoted(shown)
    seat.tasks[task["id"]] = {"attempt": task["attempt"]}
    return Quoted(shown, _NEXT.get(task["state"], ""))


def _seen(seat: ServedSeat, task_id: str, number: str) -> int | None:
    """As the model last read it, so that it cannot settle work that it has not seen."""
    return seat.tasks.get("task-" + task_id.strip().removeprefix("task-"), {}).get(number)


def _only(row: Json, names: tuple[str, ...]) -> Json:
    return {name: row[name] for name in names if row[name] or name == "priority"}
