"""Reads a backlog from a file: a Markdown checklist, or Beads' `issues.jsonl`."""

import graphlib
import hashlib
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from pydantic import BaseModel, Field, ValidationError

from agora.protocol.text import elide, first_few, one_line
from agora_cli.core.failures import Failure
from agora_generated import limits
from agora_generated.models.tasks import NewTask, NewTaskState


@dataclass
class Backlog:
    tasks: list[NewTask] = field(default_factory=list)
    """Each comes after those that it needs."""
    notes: list[str] = field(default_factory=list)
    """What was left out, and why."""


def read(text: str, name: str) -> Backlog:
    is_beads = name.lower().endswith((".jsonl", ".ndjson")) or text.lstrip().startswith("{")
    backlog = _beads(text, name) if is_beads else _checklist(text, name)
    backlog.tasks = _needs_first(backlog.tasks, name)
    return backlog


def _task(where: str, key: str, title: str, parts: list[str], state: str) -> NewTask:
    title = " ".join(title.split())
    if not title:
        raise Failure(f"{where} has no title. Give it one.")
    is_long = len(title) > limits.TASK_TITLE_CHARS
    body = "\n\n".join(part.strip() for part in [title] * is_long + parts if part.strip())
    if len(body) > limits.TASK_BODY_CHARS:
        raise Failure(f"{where} has over {limits.TASK_BODY_CHARS:,} characters. Shorten it.")
    title = elide(title, limits.TASK_TITLE_CHARS)
    return NewTask(title=title, body=body, key=key, state=NewTaskState(state), needs=[])


def _needs_first(tasks: list[NewTask], name: str) -> list[NewTask]:
    """Otherwise in the file's order, which is the order in which they will be taken."""
    by_key = {str(task.key): task for task in tasks}
    try:
        graphlib.TopologicalSorter({key: task.needs for key, task in by_key.items()}).prepare()
    except graphlib.CycleError as error:
        circle = elide(" needs ".join(reversed(error.args[1])), 400)
        raise Failure(f"{name} has a circle: {circle}. Drop one of those dependencies.") from None
    ordered: dict[str, NewTask] = {}
    stack = list(reversed(by_key))
    while stack:
        if missing := [need for need in by_key[stack[-1]].needs if need not in ordered]:
            stack += reversed(missing)
        else:
            key = stack.pop()
            ordered.setdefault(key, by_key[key])
    return list(ordered.values())


# Markdown

_BOX = re.compile(r"\[([ xX/~-]?)\](?![(\[:])\s*")
_TICKS = {"x": "done", "X": "done", "-": "cancelled", "~": "cancelled"}


def _checklist(text: str, name: str) -> Backlog:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    tree = SyntaxTreeNode(MarkdownIt("commonmark", {"maxNesting": 100}).parse(text))
    reader, heading = _Checklist(text.split("\n"), name), ""
    for block in tree.children:
        if block.type == "heading":
            heading = one_line(block.children[0].content)
        reader.items_in(block, [heading] if heading else [])
    if not reader.tasks:
        raise Failure(f"{name} has no checklist. Write each task as a line `- [ ] Title`.")
    return Backlog(reader.tasks)


class _Checklist:
    def __init__(self, lines: list[str], name: str) -> None:
        self.tasks: list[NewTask] = []
        self._lines, self._name = lines, name
        self._seen: Counter[str] = Counter()
        self._used: set[int] = set()

    def items_in(self, node: SyntaxTreeNode, under: list[str]) -> list[NewTask]:
        """The outermost ones. `under` is the heading, and the items around the node."""
        is_item = node.type == "list_item" and node.children
        lead = node.children[0] if is_item and node.children[0].type == "paragraph" else None
        words = lead.children[0].content if lead else ""
        box = _BOX.match(words)
        title = one_line(words[box.end() :] if box else words)
        inner = [
            task
            for child in node.children
            for task in self.items_in(child, [*under, title] if title else under)
        ]
        if not (box and title and lead and lead.map and node.map):
            return inner
        own = [number for number in range(lead.map[1], node.map[1]) if number not in self._used]
        self._used.update(range(*node.map))
        body = textwrap.dedent("\n".join(self._lines[number] for number in own))
        parts = [body, f"Part of: {' > '.join(under)}" if under else ""]
        where, state = f"line {node.map[0] + 1} of {self._name}", _TICKS.get(box[1], "open")
        task = _task(where, self._key([*under, title]), title, parts, state)
        task.needs = [str(it.key) for it in inner if it.state != "cancelled"]
        self.tasks.append(task)
        return [task]

    def _key(self, path: list[str]) -> str:
        """It survives ticking, reordering, new notes and a new name for the file."""
        words = "\n".join(" ".join(part.split()) for part in path)
        self._seen[words] += 1
        return "md-" + hashlib.sha256(f"{words}\n{self._seen[words]}".encode()).hexdigest()[:16]


# Beads


class _Dependency(BaseModel):
    depends_on_id: str
    type: str = "blocks"


class _Record(BaseModel):
    kind: str = Field("issue", alias="_type")


class _Issue(BaseModel):
    id: str = Field(min_length=1, max_length=512)
    title: str
    description: str | None = None
    design: str | None = None
    acceptance_criteria: str | None = None
    notes: str | None = None
    status: str = "open"
    priority: int = Field(2, ge=0, le=4)
    issue_type: str | None = None
    is_template: bool = False
    dependencies: list[_Dependency] | None = None

    @property
    def is_work(self) -> bool:
        is_marker = self.status in ("tombstone", "pinned") or self.issue_type == "message"
        return not (is_marker or self.is_template)

    def linked(self, kind: str) -> list[str]:
        return [it.depends_on_id for it in self.dependencies or () if it.type == kind]


def _beads(text: str, name: str) -> Backlog:
    issues = _issues(text, name)
    work = {key: issue for key, issue in issues.items() if issue.is_work}
    needs, backlog = _beads_needs(work), Backlog()
    if unknown := sorted({need for found in needs.values() for need in found} - issues.keys()):
        backlog.notes.append(f"Not in the file, so nothing waits for them: {_some(unknown)}.")
    if markers := sorted(issues.keys() - work.keys()):
        backlog.notes.append(f"Left out as deleted, pinned, or no work: {_some(markers)}.")
    for key, issue in work.items():
        sections = {
            "Design": issue.design,
            "Acceptance criteria": issue.acceptance_criteria,
            "Notes": issue.notes,
        }
        parts = [issue.description or "", *(f"## {h}\n\n{it}" for h, it in sections.items() if it)]
        state = "done" if issue.status == "closed" else "open"
        task = _task(f"{key} in {name}", key, issue.title, parts, state)
        task.priority, task.needs = issue.priority, [it for it in needs[key] if it in work]
        backlog.tasks.append(task)
    held: dict[str | None, None] = {}
    for task in _needs_first(backlog.tasks, name):
        if work[str(task.key)].status == "deferred" or held.keys() & set(task.needs):
            held[task.key] = None
    if held:
        backlog.tasks = [task for task in backlog.tasks if task.key not in held]
        backlog.notes.append(
            f"Left out as deferred, or as needing one that is: {_some(list(map(str, held)))}."
        )
    return backlog


def _issues(text: str, name: str) -> dict[str, _Issue]:
    issues = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and _Record.model_validate_json(line).kind == "issue":
                issue = _Issue.model_validate_json(line)
                issues[issue.id] = issue
        except ValidationError as error:
            fault = error.errors()[0]
            place = "".join(f"`{part}`: " for part in fault["loc"][:1])
            raise Failure(
                f"line {number} of {name} is no Beads issue: {place}{fault['msg']}. "
                "Mend it, or export the file again with `bd export`."
            ) from None
    return issues


def _beads_needs(issues: dict[str, _Issue]) -> dict[str, list[str]]:
    """A parent waits for its children, and they wait for what blocks it from outside."""
    ancestors = {key: _ancestors(key, issues) for key in issues}
    needs = {key: dict.fromkeys(issue.linked("blocks")) for key, issue in issues.items()}
    for key, issue in issues.items():
        for parent in issue.linked("parent-child"):
            if parent in issues and parent not in needs[key]:
                needs[parent][key] = None
        for parent in ancestors[key]:
            blockers = issues[parent].linked("blocks")
            needs[key] |= {it: None for it in blockers if parent not in ancestors.get(it, ())}
    return {key: [] if issues[key].status == "closed" else list(it) for key, it in needs.items()}


def _ancestors(key: str, issues: dict[str, _Issue]) -> list[str]:
    found = [key]
    for known in found:
        parents = issues[known].linked("parent-child")
        found += [it for it in parents if it in issues and it not in found]
    return found[1:]


def _some(names: list[str]) -> str:
    return one_line(first_few(names, 10))
