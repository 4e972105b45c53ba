"""What has happened to each task."""

import json
from typing import NamedTuple

from agora_generated.models.tasks import TaskEventKind
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records.log import WordsErased
from agora_server.records.rows import Row
from agora_server.records.tasks import Task, number_in


class Event(NamedTuple):
    kind: TaskEventKind
    attempt: int
    submission: int
    seat: str
    at: float
    commit: str | None
    text: str


def add(
    tx: Tx,
    task: Task,
    kind: TaskEventKind,
    seat_id: str,
    words: str | Row = "",
    commit: str | None = None,
) -> None:
    """Words that are given as a row go when that is retracted."""
    message, text = (words.pos, words.body) if isinstance(words, Row) else (None, words)
    tx.run(
        """INSERT INTO task_events (task, kind, attempt, submission, seat, at, commit_hash, message,
            text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(task.number, kind, task.attempt, task.submission, seat_id, tx.now, commit, message, text),
    )


def of_task(tx: Tx, number: int) -> list[Event]:
    """Oldest first."""
    sql = """SELECT kind, attempt, submission, seat, at, commit_hash, text FROM task_events
        WHERE task = ? ORDER BY id"""
    return [Event(TaskEventKind(kind), *rest) for kind, *rest in tx.all(sql, number)]


class Loss(NamedTuple):
    task: int
    holder: str
    kind: str
    at: float


def losses_since(tx: Tx, channels: list[str], since: float) -> list[Loss]:
    """Attempts whose holder went silent or left, the latest first."""
    sql = f"""SELECT e.task, taken.seat, e.kind, e.at FROM task_events e
        CROSS JOIN tasks t CROSS JOIN task_events taken
        WHERE e.kind IN ('expired', 'left') AND e.at > ? AND t.number = e.task AND t.channel {AMONG}
        AND taken.task = e.task AND taken.attempt = e.attempt AND taken.kind = 'taken'
        ORDER BY e.id DESC"""
    return [Loss(*row) for row in tx.all(sql, since, among(channels))]


def summary_of(tx: Tx, number: int) -> str:
    sql = "SELECT text FROM task_events WHERE task = ? AND kind = ? ORDER BY id DESC LIMIT 1"
    return str(tx.value(sql, number, TaskEventKind.finished) or "")


def erase_words(tx: Tx, erased: WordsErased) -> None:
    tx.run("UPDATE task_events SET text = '' WHERE message = ?", erased.as_posted.pos)


def without_erased(tx: Tx, answer: bytes) -> bytes:
    """For a kept answer with a task in it. Each of its texts is that of an event."""
    whole = json.loads(answer)
    task = whole.get("task", whole)
    if not task or "history" not in task:
        return answer

    def standing(task_id: str) -> set[str]:
        return {it.text for it in of_task(tx, number_in(task_id) or 0)}

    own = standing(task["id"])
    quotes = [(task, "summary", own), (task, "feedback", own)]
    quotes += [(it, "note", own) for it in task["attempts"]]
    quotes += [(it, "text", own) for it in task["history"]]
    quotes += [(it, "summary", standing(it["id"])) for it in task["needed"]]
    for part, name, texts in quotes:
        if part[name] not in texts:
            part[name] = ""
    return json.dumps(whole).encode()
