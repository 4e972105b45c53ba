"""What moves a task without a request about it: an answer, a silence, or a seat that goes."""

from agora.protocol.names import HUB
from agora_generated.models.tasks import TaskEventKind, TaskState
from agora_server.actions.tasks import choosing, notices, reviewing, state, working
from agora_server.core.tx import Tx
from agora_server.records import pauses, task_events, task_offers, task_settings, tasks, threads
from agora_server.records.blocks import SeatBlocked
from agora_server.records.channels import ChannelArchived
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.members import MemberLeft
from agora_server.records.rows import Row
from agora_server.records.seats import SeatRetired
from agora_server.records.tasks import Stage, Task

# Answers


def row_appended(tx: Tx, appended: RowAppended) -> None:
    reply = appended.row
    if reply.parent is None or reply.sender == HUB:
        return
    task = tasks.waiting_on(tx, reply.parent)
    if task is None:
        return
    thread = threads.get(tx, reply.parent)
    is_over = thread.standing.sealed or not thread.pending
    if task.stage is Stage.submitted and is_over:
        # It is asked again once: a seat that cannot give a verdict would only reply again.
        gives_up = bool(reply.declines) or thread.row.sender == HUB
        reviewing.ask_again(tx, task, "a reply is no verdict", None if gives_up else task.asked)
    elif task.stage is Stage.open and (is_over or _is_operators_word(task, reply)):
        task_events.add(tx, task, TaskEventKind.answered, reply.sender, reply)
        did = "declined" if reply.declines else "answered"
        if reply.sender == task.holder:
            _unblock(tx, task, f"{reply.sender} closed its question", tell=False)
        else:
            _unblock(tx, task, f"{reply.sender} {did} in {reply.reference}")


def _is_operators_word(task: Task, reply: Row) -> bool:
    """People reply without listing the asks that they answer."""
    return reply.from_operator and reply.sender != task.holder and not reply.is_question


def row_retracted(tx: Tx, retracted: RowRetracted) -> None:
    if task := tasks.waiting_on(tx, retracted.tombstone.pos):
        if task.stage is Stage.submitted:
            reviewing.ask_again(tx, task, "the request was retracted", task.asked)
        else:
            _unblock(tx, task, "its question was retracted")


def _unblock(tx: Tx, task: Task, why: str, *, tell: bool = True) -> None:
    notices.end_wait(
        tx, task, "unblocked", f"is active again: {why}.", task.holder if tell else None
    )
    state.save(tx, task)


# Leases


def sweep(tx: Tx) -> int:
    """Ends the leases that have run out."""
    held_in = tasks.channels_with(tx, TaskState.active)
    if not held_in or pauses.current(tx):
        return 0
    ages, ended = pauses.Ages(tx), 0
    # The hub forgets who it has heard from when it stops, so a start renews every lease.
    started = tx.started_at
    for channel in held_in:
        minutes = task_settings.of_channel(tx, channel).lease_minutes
        for task in tasks.in_state(tx, channel, TaskState.active):
            holder = str(task.holder)
            contact = tx.memory.presence.last_contact(holder, tx.now) or started
            if ages.since_timer(max(contact, task.since)) >= 60 * minutes:
                _lose(tx, task, TaskEventKind.expired, f"was silent for {minutes:g} minutes")
                choosing.wake(tx, channel, last=holder)
                ended += 1
    return ended


def _lose(tx: Tx, task: Task, kind: TaskEventKind, why: str, *, failed: bool = True) -> None:
    task.failures += failed
    task.assignee = None
    news = f"is no longer held by {task.holder}, who {why}."
    working.end_attempt(tx, task, kind, HUB, "", news, task.holder, task.created_by)
    state.save(tx, task)


# Seats that go


def member_left(tx: Tx, left: MemberLeft) -> None:
    _gone_from(tx, left.channel, left.seat, "has left the channel")


def seat_retired(tx: Tx, retired: SeatRetired) -> None:
    for channel in tasks.channels_with(tx, *tasks.UNSETTLED):
        _gone_from(tx, channel, retired.seat, "is retired")


def seat_blocked(tx: Tx, blocked: SeatBlocked) -> None:
    for channel in tasks.channels_with(tx, *tasks.UNSETTLED):
        _gone_from(tx, channel, blocked.seat, "is blocked from the hub")


def channel_archived(tx: Tx, archived: ChannelArchived) -> None:
    """Its members are gone, through no fault of the tasks'."""
    for task in tasks.in_state(tx, archived.channel, *tasks.UNSETTLED):
        if task.stage is Stage.open and task.holder:
            _lose(tx, task, TaskEventKind.left, "was removed with every member", failed=False)
        elif task.asked:
            reviewing.ask_again(tx, task, "the channel is archived", None)


def _gone_from(tx: Tx, channel: str, seat_id: str, why: str) -> None:
    """What it has finished stays in review, since that work is still good."""
    task_offers.forget_seat(tx, channel, seat_id)
    for task in tasks.concerning(tx, channel, seat_id):
        if task.holder == seat_id and task.stage is Stage.open:
            _lose(tx, task, TaskEventKind.left, why)
        elif task.asked == seat_id and task.stage is Stage.submitted:
            reviewing.ask_again(tx, task, f"{seat_id} {why}", reviewing.reviewer_for(tx, task))
        elif task.asked == seat_id:
            _unblock(tx, task, f"{seat_id}, whom it asked, {why}")
        elif task.assignee == seat_id:
            task.assignee = None
            state.save(tx, task)
    choosing.wake(tx, channel)
