"""The tables `tasks`, `task_needs` and `task_counts`. `actions/tasks/state.py` alone saves."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple

from agora_generated.models.tasks import TaskState, TaskStuck
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx

HELD = (TaskState.active, TaskState.blocked, TaskState.review)
UNSETTLED = (TaskState.waiting, TaskState.ready, *HELD)

_ID = re.compile(r"(?:task-|#)?([1-9][0-9]{0,14})", re.IGNORECASE)
_READY_AT_A_TIME = 16


class Stage(StrEnum):
    """How far the work has come. Who holds it, and what it waits for, are kept apart."""

    open = "open"
    submitted = "submitted"
    approved = "approved"
    done = "done"
    cancelled = "cancelled"


class Place(NamedTuple):
    """In the order of every list."""

    priority: int
    number: int


START = Place(-1, 0)


@dataclass(slots=True)
class Task:
    number: int
    channel: str
    title: str
    priority: int
    created_by: str
    created_at: float
    updated_at: float
    since: float
    state: TaskState = TaskState.waiting
    stuck: TaskStuck | None = None
    stage: Stage = Stage.open
    holder: str | None = None
    assignee: str | None = None
    reviewer: str | None = None
    attempt: int = 0
    failures: int = 0
    submission: int = 0
    finished_commit: str | None = None
    landed_commit: str | None = None
    asked: str | None = None
    ask: int | None = None
    key: str | None = None
    source: str | None = None
    paths: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return id_of(self.number)

    @property
    def place(self) -> Place:
        return Place(self.priority, self.number)

    @property
    def is_settled(self) -> bool:
        return self.stage in (Stage.done, Stage.cancelled)


_NAMES = [column.name for column in fields(Task)]
_SELECT = f"SELECT {', '.join(_NAMES)} FROM tasks"
_UPDATE = f"UPDATE tasks SET {', '.join(f'{name} = ?' for name in _NAMES[1:])} WHERE number = ?"
_IN_ORDER = "ORDER BY priority, number"
_STUCK_BACKLOG = f"""{portable.indexed_by("stuck_backlog")}
    WHERE stuck IS NOT NULL AND state = 'blocked' AND channel {AMONG}"""


def id_of(number: int) -> str:
    return f"task-{number}"


def number_in(text: str) -> int | None:
    """Of `task-12`, `#12` or `12`."""
    found = _ID.fullmatch(text.strip())
    return int(found[1]) if found else None


def find(tx: Tx, number: int | None) -> Task | None:
    return _first(tx, "WHERE number = ?", number)


def with_key(tx: Tx, channel: str, key: str) -> Task | None:
    return _first(tx, "WHERE channel = ? AND key = ?", channel, key)


def owning(tx: Tx, channel: str, item: str) -> Task | None:
    """The task whose `work:` and `claim:` rows have this name."""
    task = find(tx, number_in(item))
    return task if task and (task.channel, task.id) == (channel, item) else None


def waiting_on(tx: Tx, question_pos: int) -> Task | None:
    return _first(tx, "WHERE ask = ?", question_pos)


def waiting_on_each(tx: Tx, questions: Collection[int]) -> dict[int | None, Task]:
    found = _select(tx, f"WHERE ask {AMONG}", among(questions)) if questions else []
    return {task.ask: task for task in found}


def numbered(tx: Tx, numbers: Iterable[int]) -> list[Task]:
    return _select(tx, f"WHERE number {AMONG} {_IN_ORDER}", among(numbers))


def in_state(tx: Tx, channel: str, *states: TaskState) -> list[Task]:
    tail = f"WHERE channel = ? AND state = ? {_IN_ORDER}"
    return [task for state in states for task in _select(tx, tail, channel, state)]


def held_by(tx: Tx, seat_id: str) -> list[Task]:
    return _select(tx, f"WHERE holder = ? AND state {AMONG} {_IN_ORDER}", seat_id, among(HELD))


def asking(tx: Tx, seat_id: str) -> list[Task]:
    """Those that wait for this seat's answer or verdict."""
    return _select(tx, f"WHERE asked = ? {_IN_ORDER}", seat_id)


def progress_of(tx: Tx, message_ids: Iterable[str]) -> dict[str, tuple[int, int]]:
    """For each message that tasks have as their source: how many do, and how many are open."""
    sql = f"""SELECT source, count(*), count(CASE WHEN state {AMONG} THEN 1 END) FROM tasks
        WHERE source {AMONG} GROUP BY source"""
    found = tx.all(sql, among(UNSETTLED), among(message_ids))
    return {source: (total, unsettled) for source, total, unsettled in found}


def stuck_after(tx: Tx, after: tuple[float, int], limit: int) -> list[Task]:
    """By `updated_at` and number."""
    tail = "WHERE stuck IS NOT NULL AND (updated_at, number) > (?, ?) ORDER BY updated_at, number"
    return _select(tx, f"{portable.indexed_by('stuck_tasks')} {tail} LIMIT ?", *after, limit)


def stuck_and_blocked(tx: Tx, channels: Iterable[str], limit: int) -> list[Task]:
    return _select(tx, f"{_STUCK_BACKLOG} {_IN_ORDER} LIMIT ?", among(channels), limit)


def count_stuck_and_blocked(tx: Tx, channels: Iterable[str], most: int) -> int:
    return tx.count(f"tasks {_STUCK_BACKLOG}", among(channels), most=most)


def done_since(tx: Tx, channels: list[str], since: float, limit: int) -> tuple[list[Task], int]:
    """The latest, and how many there are. One that was imported as done has had no attempt."""
    tail = f"WHERE channel {AMONG} AND state = 'done' AND attempt > 0 AND updated_at > ?"
    order = "ORDER BY updated_at DESC, number DESC"
    return _first_and_count(tx, tail, order, limit, among(channels), since)


def held_up(tx: Tx, channels: list[str], limit: int) -> tuple[list[Task], int]:
    """The first that are blocked or stuck, and how many there are."""
    tail = f"""WHERE channel {AMONG} AND state IN ('blocked', 'review', 'waiting')
        AND (state = 'blocked' OR stuck IS NOT NULL)"""
    return _first_and_count(tx, tail, _IN_ORDER, limit, among(channels))


def _first_and_count(
    tx: Tx, where: str, order: str, limit: int, *values: object
) -> tuple[list[Task], int]:
    first = _select(tx, f"{where} {order} LIMIT ?", *values, limit)
    return first, int(tx.value(f"SELECT count(*) FROM tasks {where}", *values))


def latest_at_rest(tx: Tx, limit: int) -> list[Task]:
    """Of those that wait for a task, an answer or a verdict."""
    tail = "WHERE state IN ('waiting', 'blocked', 'review') ORDER BY number DESC LIMIT ?"
    return _select(tx, f"{portable.indexed_by('tasks_at_rest')} {tail}", limit)[::-1]


def concerning(tx: Tx, channel: str, seat_id: str) -> list[Task]:
    """The unsettled ones that the seat holds, is asked for or is assigned."""
    tail = f"WHERE channel = ? AND state {AMONG} AND ? IN (holder, asked, assignee) {_IN_ORDER}"
    return _select(tx, tail, channel, among(UNSETTLED), seat_id)


def ready(tx: Tx, channel: str, assignee: str | None) -> Iterator[Task]:
    """In order, and read only as far as they are used."""
    whose, values = ("= ?", [assignee]) if assignee else ("IS NULL", [])
    tail = f"""{portable.indexed_by("ready_tasks")} WHERE state = 'ready' AND channel = ?
        AND assignee {whose} AND {{}} {_IN_ORDER} LIMIT ?"""
    after = START
    while rows := _rows_after(tx, tail, [channel, *values], after, _READY_AT_A_TIME):
        found = list(map(_as_task, rows))
        yield from found
        after = found[-1].place


def page(
    tx: Tx, totals: Collection[tuple[TaskState, str]], holder: str, after: Place, limit: int
) -> list[Task]:
    """Those in any of these pairs of a state and a channel."""
    found = []
    whose = f"{portable.unindexed('channel')} = ? AND holder = ?" if holder else "channel = ?"
    tail = f"WHERE state = ? AND {whose} AND {{}} {_IN_ORDER} LIMIT ?"
    for pair in totals:
        found += _rows_after(tx, tail, [*pair, holder] if holder else [*pair], after, limit)
    priority = _NAMES.index("priority")
    return [_as_task(row) for row in sorted(found, key=lambda row: (row[priority], row[0]))[:limit]]


def _rows_after(tx: Tx, tail: str, values: list[str], after: Place, limit: int) -> list[Any]:
    # In two steps, because SQLite seeks to a pair of values by its first alone.
    sql = f"{_SELECT} {tail}"
    found = tx.all(sql.format("priority = ? AND number > ?"), *values, *after, limit)
    return found + tx.all(sql.format("priority > ?"), *values, after.priority, limit - len(found))


def last_number(tx: Tx) -> int:
    return int(tx.value("SELECT max(number) FROM tasks") or 0)


def put(tx: Tx, task: Task, was: TaskState | None) -> None:
    """`was` is None for a new one."""
    values = [*(getattr(task, name) for name in _NAMES[:-1]), json.dumps(task.paths)]
    if was is None:
        tx.add_row("tasks", dict(zip(_NAMES, values, strict=True)))
    else:
        tx.run(_UPDATE, *values[1:], task.number)
    if was is not task.state:
        _count(tx, task.channel, task.state, 1)
        if was:
            _count(tx, task.channel, was, -1)


def _first(tx: Tx, tail: str, *values: object) -> Task | None:
    return next(iter(_select(tx, tail, *values)), None)


def _select(tx: Tx, tail: str, *values: object) -> list[Task]:
    return list(map(_as_task, tx.all(f"{_SELECT} {tail}", *values)))


def _as_task(row: Any) -> Task:
    task = Task(*row)
    task.state, task.stage, task.paths = (
        TaskState(task.state),
        Stage(task.stage),
        json.loads(row[-1]),
    )
    task.stuck = TaskStuck(task.stuck) if task.stuck else None
    return task


# Needs


def needs_of(tx: Tx, numbers: Iterable[int]) -> dict[int, dict[int, TaskState]]:
    """For each task, the state of each that it needs, oldest first."""
    sql = f"""SELECT n.task, n.need, t.state FROM task_needs n JOIN tasks t ON t.number = n.need
        WHERE n.task {AMONG} ORDER BY n.task, n.need"""
    needs: dict[int, dict[int, TaskState]] = defaultdict(dict)
    for task, need, state in tx.all(sql, among(numbers)):
        needs[task][need] = TaskState(state)
    return needs


def needs_of_one(tx: Tx, number: int) -> dict[int, TaskState]:
    return needs_of(tx, [number])[number]


def unmet(needs: Mapping[int, TaskState]) -> list[str]:
    """The ids of those that are not done."""
    return [id_of(number) for number, state in needs.items() if state is not TaskState.done]


def needing(tx: Tx, number: int) -> list[int]:
    return tx.column("SELECT task FROM task_needs WHERE need = ? ORDER BY task", number)


def set_needs(tx: Tx, number: int, needs: Iterable[int]) -> None:
    tx.run("DELETE FROM task_needs WHERE task = ?", number)
    tx.run_many("INSERT INTO task_needs (task, need) VALUES (?, ?)", [(number, n) for n in needs])


# Counts


def totals(
    tx: Tx, channels: Iterable[str], states: Iterable[TaskState] = TaskState
) -> dict[tuple[TaskState, str], int]:
    """By state and channel. None is 0."""
    sql = f"SELECT state, channel, total FROM task_counts WHERE state {AMONG} AND channel {AMONG}"
    found = tx.all(sql, among(states), among(channels))
    return {(TaskState(state), channel): total for state, channel, total in found}


def by_state(counted: Mapping[tuple[TaskState, str], int]) -> dict[str, int]:
    """Adds the channels of `totals` up. Every state is there."""
    sums = {str(state): 0 for state in TaskState}
    for (state, _), total in counted.items():
        sums[state] += total
    return sums


def totals_by_state(tx: Tx) -> dict[str, int]:
    return dict(tx.all("SELECT state, sum(total) FROM task_counts GROUP BY state"))


def exist_in(tx: Tx, state: TaskState) -> bool:
    return tx.one("SELECT 1 FROM task_counts WHERE state = ? LIMIT 1", state) is not None


def channels_with(tx: Tx, *states: TaskState) -> list[str]:
    sql = f"SELECT channel FROM task_counts WHERE state {AMONG}"
    return sorted(set(tx.column(sql, among(states))))


def _count(tx: Tx, channel: str, state: TaskState, change: int) -> None:
    sql = """INSERT INTO task_counts AS kept (state, channel, total) VALUES (?, ?, ?)
        ON CONFLICT (state, channel) DO UPDATE SET total = kept.total + excluded.total"""
    tx.run(sql, state, channel, change)
    tx.run("DELETE FROM task_counts WHERE state = ? AND channel = ? AND total = 0", state, channel)
