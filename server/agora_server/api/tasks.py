from collections.abc import Sequence

from agora_generated.models import tasks as wire
from agora_server.actions import posting
from agora_server.actions.store_writes import enter_to_write, governs
from agora_server.actions.tasks import access, choosing, planning, reviewing, working
from agora_server.core import budgets
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, members, pauses, task_settings
from agora_server.records.channels import Channel
from agora_server.records.seats import Seat
from agora_server.records.tasks import Task
from agora_server.views import tasks as shown


def list_tasks(
    tx: Tx,
    seat: Seat,
    /,
    *,
    channel: str,
    state: list[wire.TaskState],
    holder: str,
    after: str,
    limit: int,
) -> wire.TaskPage:
    return shown.page(tx, _within(tx, seat, channel), state, holder, after, limit)


def get_task_news(tx: Tx, seat: Seat, /, *, since: float, limit: int) -> wire.TaskNews:
    return shown.news(tx, members.channels_of(tx, seat.id), since, limit)


def my_tasks(tx: Tx, seat: Seat, /) -> wire.MyTasks:
    return shown.of_seat(tx, seat.id)


def keep_tasks_alive(tx: Tx, seat: Seat, /) -> wire.TaskLeases:
    """Admitting the caller has renewed them."""
    return shown.leases(tx, seat.id)


def get_task(tx: Tx, seat: Seat, /, *, task_id: str) -> wire.TaskDetail:
    task, _ = access.to_read(tx, seat, task_id)
    return shown.detail(tx, task)


def add_task(tx: Tx, seat: Seat, /, *, channel: str, body: wire.NewTask) -> wire.AddedTask:
    return _add(tx, seat, channel, [body])[0]


def import_tasks(
    tx: Tx, seat: Seat, /, *, channel: str, body: wire.TaskImport
) -> wire.ImportedTasks:
    return wire.ImportedTasks(tasks=_add(tx, seat, channel, body.tasks))


def take_task(tx: Tx, seat: Seat, /, *, body: wire.TakeTask) -> wire.TakenTask:
    if body.task_id:
        task, channel = access.to_read(tx, seat, body.task_id)
        working.take(tx, seat, channel, task)
        return wire.TakenTask(task=_changed(tx, seat, task), reason="")
    within = _within(tx, seat, body.channel)
    pauses.check(tx, seat)
    if best := working.take_best(tx, seat, within):
        return wire.TakenTask(task=_changed(tx, seat, best), reason="")
    return wire.TakenTask(task=None, reason=working.why_none(tx, seat, within))


def finish_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.FinishTask) -> wire.TaskDetail:
    task, _ = access.to_post_on(tx, seat, task_id)
    working.finish(tx, seat, task, body)
    return _changed(tx, seat, task)


def review_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.ReviewTask) -> wire.TaskDetail:
    task, channel = access.to_post_on(tx, seat, task_id)
    reviewing.review(tx, seat, channel, task, body)
    return _changed(tx, seat, task)


def land_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.LandTask) -> wire.TaskDetail:
    task, channel = access.to_change(tx, seat, task_id)
    _require_owner(seat, channel, "land a task")
    reviewing.land(tx, seat, task, body)
    return _changed(tx, seat, task)


def block_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.BlockTask) -> wire.TaskDetail:
    task, channel = access.to_post_on(tx, seat, task_id)
    working.block(tx, seat, channel, task, body)
    return _changed(tx, seat, task)


def release_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.ReleaseTask) -> wire.TaskDetail:
    task, channel = access.to_change(tx, seat, task_id)
    working.release(tx, seat, channel, task, body)
    return _changed(tx, seat, task)


def assign_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.AssignTask) -> wire.TaskDetail:
    task, channel = access.to_change(tx, seat, task_id)
    planning.assign(tx, seat, channel, task, body.assignee)
    return _changed(tx, seat, task)


def edit_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.EditTask) -> wire.TaskDetail:
    task, channel = access.to_change(tx, seat, task_id)
    planning.edit(tx, seat, channel, task, body)
    return _changed(tx, seat, task)


def cancel_task(tx: Tx, seat: Seat, /, *, task_id: str, body: wire.CancelTask) -> wire.TaskDetail:
    task, channel = access.to_change(tx, seat, task_id)
    planning.cancel(tx, seat, channel, task, body.reason)
    return _changed(tx, seat, task)


def get_task_settings(tx: Tx, seat: Seat, /, *, channel: str) -> wire.TaskSettings:
    channels.enter(tx, seat, channel)
    return task_settings.of_channel(tx, channel)


def set_task_settings(
    tx: Tx, seat: Seat, /, *, channel: str, body: wire.TaskSettingsChange
) -> wire.TaskSettings:
    found = enter_to_write(tx, seat, channel)
    _require_owner(seat, found, "change its settings for tasks")
    budgets.spend_change(tx, seat.id)
    return planning.configure(tx, seat, found, body)


def _within(tx: Tx, seat: Seat, channel: str | None) -> list[str]:
    return [channels.enter(tx, seat, channel).name] if channel else members.channels_of(tx, seat.id)


def _add(tx: Tx, seat: Seat, channel: str, new: Sequence[wire.NewTask]) -> list[wire.AddedTask]:
    found = channels.enter(tx, seat, channel)
    posting.check_may_post(tx, seat, found)
    budgets.spend_change(tx, seat.id)
    added = planning.add(tx, seat, found, new)
    # One notice for each seat, however many tasks an import gives it.
    firsts = {task.assignee: task for task, is_new in added[::-1] if is_new and not task.is_settled}
    for assignee, task in firsts.items():
        if assignee not in (None, seat.id):
            planning.tell_assigned(tx, seat, task)
    choosing.wake(tx, channel, last=seat.id)
    served = shown.served(tx, [task for task, _ in added])
    return [
        wire.AddedTask(task=task, created=is_new)
        for task, (_, is_new) in zip(served, added, strict=True)
    ]


def _changed(tx: Tx, seat: Seat, task: Task) -> wire.TaskDetail:
    """Any change may have freed a task, a seat or some paths."""
    choosing.wake(tx, task.channel, last=seat.id)
    return shown.detail(tx, task)


def _require_owner(seat: Seat, channel: Channel, to_do: str) -> None:
    if not governs(seat, channel):
        detail = f"Only the owner of {channel.name!r} or an operator may {to_do}. Ask one."
        raise Refusal(Code.owner_required, detail)
