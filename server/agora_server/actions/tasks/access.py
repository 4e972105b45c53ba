"""Finds the task that a request names, and checks who may do what to it."""

from agora.protocol.names import HUB
from agora_generated import limits
from agora_generated.models.tasks import TaskState
from agora_server.actions import addressing, posting
from agora_server.actions.store_writes import governs
from agora_server.actions.tasks import state
from agora_server.core import budgets
from agora_server.core.cleaning import capped
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blocks, channels, grants, members, pauses, task_settings, tasks
from agora_server.records.channels import Channel
from agora_server.records.seats import Seat
from agora_server.records.tasks import Stage, Task
from agora_server.records.visibility import may_know


def not_found(given: str, where: str = "") -> Refusal:
    detail = f"There is no task {given[:100]!r}{where}. List the tasks: an id is like task-12."
    return Refusal(Code.task_not_found, detail)


def to_read(tx: Tx, seat: Seat, task_id: str) -> tuple[Task, Channel]:
    task = tasks.find(tx, tasks.number_in(task_id))
    if task is None:
        raise not_found(task_id)
    if not may_know(tx, seat, task.channel):
        raise Refusal(Code.not_a_member, f"{task.id} is in a channel that you are not in.")
    return task, channels.enter(tx, seat, task.channel)


def to_change(tx: Tx, seat: Seat, task_id: str) -> tuple[Task, Channel]:
    task, channel = to_read(tx, seat, task_id)
    pauses.check(tx, seat)
    budgets.spend_change(tx, seat.id)
    return task, channel


def to_post_on(tx: Tx, seat: Seat, task_id: str) -> tuple[Task, Channel]:
    """For a change that puts the seat's own words in the log."""
    task, channel = to_read(tx, seat, task_id)
    posting.check_may_post(tx, seat, channel)
    budgets.spend_post(tx, seat.id)
    return task, channel


def leads(tx: Tx, seat: Seat, channel: Channel) -> bool:
    return governs(seat, channel) or grants.has_power(tx, seat.id, channel.name, "operational")


def manages(tx: Tx, seat: Seat, channel: Channel, task: Task) -> bool:
    return (
        seat.id == task.created_by
        or leads(tx, seat, channel)
        or seat.id in task_settings.of_channel(tx, channel.name).non_takers
    )


def require_manager(tx: Tx, seat: Seat, channel: Channel, task: Task, to_do: str) -> None:
    if not manages(tx, seat, channel, task):
        raise Refusal(
            Code.task_forbidden,
            f"To {to_do} {task.id} is for {task.created_by}, who added it, the channel's owner, a "
            "lead or an operator. Ask one of them.",
        )


def require_holder(tx: Tx, seat: Seat, task: Task, attempt: int | None) -> None:
    if task.holder != seat.id:
        advice = "Take it first" if task.state is TaskState.ready else "Take another task"
        raise Refusal(Code.task_not_held, f"You do not hold it: {standing(tx, task)} {advice}.")
    if attempt not in (None, task.attempt):
        detail = f"Attempt {attempt} of {task.id} is not the present one, {task.attempt}. Read it."
        raise Refusal(Code.task_not_held, detail)


def wrong_state(tx: Tx, task: Task, rule: str) -> Refusal:
    return Refusal(Code.task_state, f"{standing(tx, task)} {rule}")


def require_changeable(tx: Tx, task: Task) -> None:
    """One that waits to land may be in mid-merge."""
    if task.is_settled or task.stage is Stage.approved:
        raise wrong_state(tx, task, "Add a new task for what remains.")


def standing(tx: Tx, task: Task) -> str:
    if task.stuck:
        return f"{task.id} is stuck. {state.why_stuck(task)} {state.remedy(task)}"
    match task.state:
        case TaskState.waiting:
            left = tasks.unmet(tasks.needs_of_one(tx, task.number))
            more = f" and {len(left) - 5} more" if len(left) > 5 else ""
            return f"{task.id} waits for {', '.join(left[:5])}{more}."
        case TaskState.active:
            return f"{task.id} is held by {task.holder}."
        case TaskState.blocked:
            return f"{task.id} is held by {task.holder}, who waits for {task.asked}'s answer."
        case TaskState.review if task.asked:
            return f"{task.id} is finished, and waits for {task.asked}'s review."
        case TaskState.review:
            return f"{task.id} is finished, and waits to land."
        case _:
            return f"{task.id} is {task.state}."


def is_present(tx: Tx, channel: str, seat_id: str) -> bool:
    return members.is_member(tx, channel, seat_id) and not blocks.find(tx, HUB, seat_id)


def member(tx: Tx, channel: Channel, given: str | None) -> str | None:
    """None if no seat is named."""
    seat_id = (given or "").strip().removeprefix("@")
    if not seat_id:
        return None
    addressing.check_members(tx, channel, [seat_id])
    if blocks.find(tx, HUB, seat_id):
        raise Refusal(Code.unknown_addressee, f"{seat_id!r} is blocked. Name another member.")
    return seat_id


def note(text: str, field: str, *, needed_for: str = "") -> str:
    words = capped(text, limits.TASK_NOTE_CHARS, field).strip()
    if needed_for and not words:
        raise Refusal(Code.invalid_task, f"`{field}` is empty. Say {needed_for}.")
    return words
