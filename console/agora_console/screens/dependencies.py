"""Lays out open tasks from left to right, each after all that it waits for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter

from agora_generated.models.tasks import Task

MOST_BOXES = 120
WIDTH, HEIGHT = 210, 52
_STEP_X, _STEP_Y, _MARGIN = 270, 68, 4


@dataclass(frozen=True)
class Box:
    task: Task
    x: int
    y: int


@dataclass(frozen=True)
class Picture:
    boxes: list[Box]
    curves: list[str]
    """SVG paths."""
    width: int
    height: int
    left_out: int


def laid_out(tasks: list[Task]) -> Picture:
    by_id = {task.id: task for task in tasks}
    needs = {task.id: [it for it in task.waiting_for if it in by_id] for task in tasks}
    depth: dict[str, int] = {}
    for name in TopologicalSorter(needs).static_order():
        depth[name] = max((depth[need] + 1 for need in needs[name]), default=0)
    boxes: dict[str, Box] = {}
    rows: Counter[int] = Counter()
    groups = _connected(needs)
    for group in groups:
        top = max(rows.values(), default=0)
        for name in sorted(group, key=depth.__getitem__)[: MOST_BOXES - len(boxes)]:
            row = max(rows[depth[name]], top)
            rows[depth[name]] = row + 1
            x, y = _MARGIN + depth[name] * _STEP_X, _MARGIN + row * _STEP_Y
            boxes[name] = Box(by_id[name], x, y)
    return Picture(
        boxes=list(boxes.values()),
        curves=[_curve(boxes[need], box) for name, box in boxes.items() for need in needs[name]],
        width=max((box.x + WIDTH + _MARGIN for box in boxes.values()), default=0),
        height=max((box.y + HEIGHT + _MARGIN for box in boxes.values()), default=0),
        left_out=sum(map(len, groups)) - len(boxes),
    )


def _connected(needs: dict[str, list[str]]) -> list[list[str]]:
    """The groups of tasks that wait for each other, in the order of their first."""
    neighbours = defaultdict(list)
    for name, needed in needs.items():
        for need in needed:
            neighbours[name].append(need)
            neighbours[need].append(name)
    groups, seen = [], set()
    for start in filter(neighbours.__contains__, needs):
        if start not in seen:
            seen.add(start)
            group = [start]
            for name in group:
                group += (new := [it for it in neighbours[name] if it not in seen])
                seen.update(new)
            groups.append(group)
    return groups


def _curve(start: Box, end: Box) -> str:
    x1, y1, x2, y2 = start.x + WIDTH, start.y + HEIGHT // 2, end.x, end.y + HEIGHT // 2
    return f"M{x1} {y1}C{x1 + 40} {y1} {x2 - 40} {y2} {x2} {y2}"
