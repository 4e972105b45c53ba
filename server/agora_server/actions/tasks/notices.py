"""The rows that tasks put in a channel's log. Each has `data.task`."""

from typing import Any

from agora.protocol.names import HUB
from agora.protocol.text import elide, one_line
from agora_generated import limits
from agora_generated.models.messages import Kind, Status
from agora_server.core.tx import Tx
from agora_server.records import log, members, receipts, threads
from agora_server.records.log import Draft
from agora_server.records.rows import Row
from agora_server.records.seats import Seat
from agora_server.records.tasks import Task

ASK_ID = "1"
TITLE_SHOWN = 80
WORDS_SHOWN = 400


def named(task: Task) -> str:
    return f"{task.id} ({elide(task.title, TITLE_SHOWN)!r})"


def quoted(words: str) -> str:
    """To follow a sentence of the hub's."""
    return f" In its words: {elide(one_line(words), WORDS_SHOWN)!r}." if words else ""


def tell(
    tx: Tx, task: Task, event: str, news: str, *to: str | None, seals: Row | None = None
) -> None:
    """From the hub, to those of the seats that are still members."""
    told = [it for it in dict.fromkeys(to) if it and members.is_member(tx, task.channel, it)]
    body, status = f"{named(task)} {news}", Status.resolved if seals else Status.fyi
    data = _data(task, event)
    log.announce(tx, task.channel, body, status=status, to=told, data=data, parent=seals)


def end_wait(tx: Tx, task: Task, event: str, news: str, *to: str | None) -> None:
    """Like `tell`, and the row seals the question that the task waits on, if there is one."""
    thread = threads.get(tx, task.ask) if task.ask else None
    task.ask = task.asked = None
    if thread and (thread.row.is_retracted or thread.standing.sealed):
        thread = None
    tell(tx, task, event, news, *to, seals=thread.row if thread else None)


def say(tx: Tx, seat: Seat, task: Task, event: str, heading: str, words: str) -> Row:
    """A seat's own words, as a message that it can retract."""
    return log.append(tx, task.channel, _draft(seat, task, event, heading, words))


def answer(tx: Tx, seat: Seat, task: Task, event: str, heading: str, words: str) -> Row:
    """Like `say`, as the reply to the question that the task waits on."""
    draft = _draft(seat, task, event, heading, words)
    if task.ask:
        draft.status, draft.parent = Status.reply, log.at(tx, task.ask)
        receipts.record(tx, seat.id, draft.parent)
        if seat.id == task.asked:
            draft.data = _data(task, event) | {"answers": [ASK_ID]}
    return log.append(tx, task.channel, draft)


def ask_question(tx: Tx, seat: Seat, task: Task, to: str, question: str) -> Row:
    draft = _draft(seat, task, "blocked", "Blocked", question)
    draft.status = Status.blocked
    draft.title = elide(f"{task.id} is blocked: {one_line(question)}", limits.TITLE_CHARS)
    return _ask(tx, task, draft, to, elide(one_line(question), WORDS_SHOWN))


def ask_review(tx: Tx, seat: Seat | None, task: Task, to: str, words: str) -> Row:
    """From the holder with its summary, or else from the hub."""
    draft = _draft(seat, task, "review", "Review", words)
    draft.status = Status.open
    request = (
        f"Approve {task.id} or ask for changes, with review_task or `agora task review {task.id}`. "
        "A reply is no verdict."
    )
    return _ask(tx, task, draft, to, request)


def _ask(tx: Tx, task: Task, draft: Draft, to: str, text: str) -> Row:
    draft.to = [to]
    draft.data = (draft.data or {}) | {"asks": [{"id": ASK_ID, "text": text, "to": [to]}]}
    row = log.append(tx, task.channel, draft)
    task.ask, task.asked = row.pos, to
    return row


def _draft(seat: Seat | None, task: Task, event: str, heading: str, words: str) -> Draft:
    return Draft(
        sender=seat.id if seat else HUB,
        kind=Kind.message if seat else Kind.system,
        authority="operator" if seat and seat.operator else "none",
        title=elide(f"{heading} {task.id}: {task.title}", limits.TITLE_CHARS),
        body=words,
        data=_data(task, event),
    )


def _data(task: Task, event: str) -> dict[str, Any]:
    return {"task": {"id": task.id, "event": str(event)}}
