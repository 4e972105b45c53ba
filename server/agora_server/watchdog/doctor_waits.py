"""Who and what waits for whom, across asks and tasks: the circles, and the answer to give first."""

import graphlib
import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agora_generated import limits
from agora_generated.models.oversight import DoctorAnswer, DoctorCircle, DoctorWait
from agora_generated.models.tasks import TaskState
from agora_server.core.tx import Tx
from agora_server.records import log, seats, tasks, threads
from agora_server.records.rows import Row
from agora_server.records.tasks import Task
from agora_server.records.threads import Thread


class Node(NamedTuple):
    """A seat may have a task's name."""

    name: str
    is_task: bool = False


class Waits:
    """Of the latest `most` open questions, and as many tasks."""

    def __init__(self, tx: Tx, most: int) -> None:
        questions, at_rest = threads.latest_open(tx, most), tasks.latest_at_rest(tx, most)
        self.is_cut = most in (len(questions), len(at_rest))
        self._edges: dict[Node, dict[Node, Row | None]] = defaultdict(dict)
        self._add_questions(tx, questions)
        self._add_tasks(tx, at_rest)
        self._circles = list(itertools.islice(self._find_circles(), limits.DOCTOR_CIRCLES))

    def circles(self) -> list[DoctorCircle]:
        return [
            DoctorCircle(waits=[self._as_wait(*pair) for pair in itertools.pairwise(circle)])
            for circle in self._circles
        ]

    def best_answer(self) -> DoctorAnswer | None:
        """By the tasks behind it. With no task behind any, one that ends a circle."""
        needing = defaultdict(list)
        for waiter, awaited in self._edges.items():
            for node in awaited:
                if waiter.is_task and node.is_task:
                    needing[node].append(waiter)
        circled = {pair for circle in self._circles for pair in itertools.pairwise(circle)}
        answers = [
            (_behind(waiter, needing), (waiter, node) in circled, -row.pos, node.name, row)
            for waiter, awaited in self._edges.items()
            for node, row in awaited.items()
            if row and (waiter.is_task or (waiter, node) in circled)
        ]
        if not answers:
            return None
        frees, ends_circle, _, seat_id, row = max(answers, key=lambda answer: answer[:4])
        return DoctorAnswer(seat=seat_id, ask=row.reference, frees=frees, ends_circle=ends_circle)

    def _add_questions(self, tx: Tx, questions: list[Thread]) -> None:
        askers = seats.with_ids(tx, {thread.row.sender for thread in questions})
        active = {seat.id for seat in askers if seat.is_active}
        for thread in (it for it in questions if it.row.sender in active):
            row = thread.row
            for seat_id in sorted(thread.awaited - {row.sender}):
                if thread.asks_for(seat_id) or not thread.replied(seat_id):
                    self._edges[Node(row.sender)].setdefault(Node(seat_id), row)

    def _add_tasks(self, tx: Tx, found: list[Task]) -> None:
        needs = tasks.needs_of(tx, [task.number for task in found])
        for task in found:
            node = Node(task.id, is_task=True)
            if task.asked and task.ask:
                self._edges[node][Node(task.asked)] = log.at(tx, task.ask)
            elif task.state is TaskState.waiting and task.assignee:
                self._edges[Node(task.assignee)][node] = None
            for number, state in needs[task.number].items():
                if state in tasks.UNSETTLED:
                    self._edges[node][Node(tasks.id_of(number), is_task=True)] = None

    def _find_circles(self) -> Iterator[list[Node]]:
        """No two share a node. Each ends with its first."""
        graph = dict(self._edges)
        while True:
            try:
                graphlib.TopologicalSorter(graph).prepare()
                return
            except graphlib.CycleError as error:
                circle = error.args[1][::-1]
            yield circle
            for node in circle[1:]:
                del graph[node]

    def _as_wait(self, waiter: Node, awaited: Node) -> DoctorWait:
        row = self._edges[waiter][awaited]
        return DoctorWait(
            waiter=waiter.name, awaited=awaited.name, ask=row.reference if row else None
        )


def _behind(waiter: Node, needing: dict[Node, list[Node]]) -> int:
    """The task itself, and all that need it, directly or not."""
    found, queue = set(), [waiter] if waiter.is_task else []
    while queue:
        if (node := queue.pop()) not in found:
            found.add(node)
            queue += needing.get(node, ())
    return len(found)
