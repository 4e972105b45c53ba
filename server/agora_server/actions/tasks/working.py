"""What a holder does: take a task, block on a question, finish it or give it back."""

from agora_generated.models.tasks import (
    BlockTask,
    FinishTask,
    ReleaseTask,
    TaskEventKind,
    TaskState,
)
from agora_server.actions import posting
from agora_server.actions.tasks import access, choosing, notices, reviewing, state
from agora_server.core import budgets
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import (
    channels,
    members,
    seats,
    task_events,
    task_offers,
    task_settings,
    tasks,
)
from agora_server.records.channels import Channel
from agora_server.records.seats import Seat
from agora_server.records.tasks import Stage, Task


def take_best(tx: Tx, seat: Seat, within: list[str]) -> Task | None:
    if task := next(choosing.takeable(tx, seat.id, within), None):
        take(tx, seat, channels.enter(tx, seat, task.channel), task)
    return task


def why_none(tx: Tx, seat: Seat, within: list[str]) -> str:
    totals = tasks.totals(tx, within, tasks.UNSETTLED)
    if not totals:
        return "There is no open task."
    summary = ", ".join(f"{count} {now}" for now, count in tasks.by_state(totals).items() if count)
    with_work = [channel for now, channel in totals if now is TaskState.ready]
    if not with_work:
        return f"No task is ready ({summary})."
    if all(seat.id in task_settings.of_channel(tx, name).non_takers for name in with_work):
        return (
            f"You take only tasks that are assigned to you, and none of those is free ({summary})."
        )
    return (
        f"No ready task is for you ({summary}). Each is assigned to another seat, is yours to "
        "review, overlaps the paths of an active task, or is in a closed channel."
    )


def take(tx: Tx, seat: Seat, channel: Channel, task: Task) -> None:
    posting.check_may_post(tx, seat, channel)
    if task.holder == seat.id and not task.is_settled:
        return
    if task.state is not TaskState.ready:
        raise access.wrong_state(tx, task, "Take without an id, to get the best that is ready.")
    if task.assignee not in (None, seat.id):
        detail = f"{task.id} is assigned to {task.assignee}. Take another task."
        raise Refusal(Code.task_forbidden, detail)
    if not task.assignee and seat.id in task_settings.of_channel(tx, channel.name).non_takers:
        detail = f"In {channel.name!r} you take only what is assigned to you. Assign it first."
        raise Refusal(Code.task_forbidden, detail)
    budgets.spend_change(tx, seat.id)
    task.holder, task.attempt = seat.id, task.attempt + 1
    task_events.add(tx, task, TaskEventKind.taken, seat.id)
    task_offers.forget_seat(tx, channel.name, seat.id)
    state.save(tx, task)
    warn_of_overlaps(tx, task)


def warn_of_overlaps(tx: Tx, task: Task) -> None:
    if others := [it for it in choosing.overlapping(tx, task) if it.holder != task.holder]:
        held = ", ".join(f"{it.id} of {it.holder}" for it in others)
        news = f"is held by {task.holder}, and its paths overlap {held}. Agree who changes what."
        notices.tell(tx, task, "overlap", news, task.holder, *(it.holder for it in others))


def finish(tx: Tx, seat: Seat, task: Task, request: FinishTask) -> None:
    access.require_holder(tx, seat, task, request.attempt)
    if task.stage is not Stage.open:
        raise access.wrong_state(tx, task, "Take another task.")
    summary = access.note(request.summary, "summary", needed_for="what was done")
    if task.ask:
        notices.end_wait(tx, task, "unblocked", "was finished without the answer.")
    task.submission += 1
    task.finished_commit = request.commit
    is_reviewed = reviewing.is_wanted(tx, task)
    if is_reviewed and (reviewer := reviewing.reviewer_for(tx, task)):
        row = notices.ask_review(tx, seat, task, reviewer, summary)
    else:
        row = notices.say(tx, seat, task, "finished", "Finished", summary)
    task_events.add(tx, task, TaskEventKind.finished, seat.id, row, request.commit)
    if is_reviewed:
        task.stage = Stage.submitted
        state.save(tx, task)
    else:
        reviewing.accept(tx, task, seat.id)


def block(tx: Tx, seat: Seat, channel: Channel, task: Task, request: BlockTask) -> None:
    access.require_holder(tx, seat, task, request.attempt)
    if task.stage is not Stage.open:
        raise access.wrong_state(tx, task, "Post a question instead.")
    question = access.note(request.question, "question", needed_for="what you need to know")
    asked = _whom_to_ask(tx, channel, task, request.to)
    if asked in (None, seat.id):
        detail = f"Name another member of {channel.name!r} in `to`, or release the task."
        raise Refusal(Code.invalid_task, detail)
    if task.ask:
        notices.end_wait(tx, task, "unblocked", "waits for another question now.")
    row = notices.ask_question(tx, seat, task, str(asked), question)
    task_events.add(tx, task, TaskEventKind.blocked, seat.id, row)
    state.save(tx, task)


def _whom_to_ask(tx: Tx, channel: Channel, task: Task, given: str | None) -> str | None:
    if given == "operator" and not members.is_member(tx, channel.name, given):
        return reviewing.somebody_else(tx, task, *seats.operator_ids(tx))
    return access.member(tx, channel, given) or reviewing.somebody_else(tx, task)


def release(tx: Tx, seat: Seat, channel: Channel, task: Task, request: ReleaseTask) -> None:
    is_own = task.holder == seat.id
    if is_own or request.attempt is not None or not access.manages(tx, seat, channel, task):
        access.require_holder(tx, seat, task, request.attempt)
    access.require_changeable(tx, task)
    reason = access.note(request.reason, "reason")
    if task.holder:
        news = f"was released by {seat.id}.{notices.quoted(reason)}"
        task.failures += is_own and request.failed
        task.assignee = None
        told = () if is_own else (task.holder,)
        end_attempt(tx, task, TaskEventKind.released, seat.id, reason, news, *told)
    elif task.failures:
        task.failures = 0
        task_events.add(tx, task, TaskEventKind.released, seat.id, reason)
    else:
        raise access.wrong_state(tx, task, "Nobody holds it.")
    state.save(tx, task)


def end_attempt(
    tx: Tx, task: Task, kind: TaskEventKind, by: str, words: str, news: str, *to: str | None
) -> None:
    """The caller saves the task."""
    task_events.add(tx, task, kind, by, words)
    notices.end_wait(tx, task, kind, news, *to)
    task.holder, task.stage = None, Stage.open
