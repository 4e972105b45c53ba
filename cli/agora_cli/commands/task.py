"""`agora task`."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from agora.backlog import OPEN_STATES, all_tasks
from agora.errors import AgoraError, lacks_route
from agora.protocol.names import COMMONS, HUB_ALERTS, is_dm, seat_name
from agora.protocol.text import did_you_mean
from agora_cli.commands import task_text
from agora_cli.commands.base import TeamVerb, perform
from agora_cli.core import inputs, output
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.options import Choice, comma_split, flag, natural, option, repeated
from agora_cli.core.references import channel_named
from agora_generated import limits
from agora_generated.calls import tasks
from agora_generated.calls.channels import list_channels
from agora_generated.models import tasks as wire
from agora_generated.runtime import Call

T = TypeVar("T")

_BATCH_BYTES = 500_000
_SHAPE = ("body", "priority", "needs", "paths", "reviewer")
_TAKES = {
    "add": (*_SHAPE, "to"),
    "list": ("states",),
    "finish": ("commit", "attempt"),
    "review": ("approve", "changes"),
    "block": ("to", "attempt"),
    "release": ("attempt",),
    "edit": (*_SHAPE, "title"),
    "import": ("reviewer",),
    "settings": ("reviewer", "lease", "non_takers"),
}
_SWITCHES = {"paths": "path", "states": "state", "non_takers": "non-takers"}


def _priority(word: str) -> int:
    return int(Choice(*"01234")(word.upper().removeprefix("P")))


class Task(TeamVerb):
    """Keep a backlog that hands itself out: add tasks, take one, finish it, and review it.

    `take` with no ID gives the best ready task. ID is like task-12, or just 12. `import` reads a
    Markdown checklist or Beads' issues.jsonl, and adds only what is new. A text of - is read from
    stdin. In `edit` and `settings`, an empty value clears a list or the reviewer.
    """

    operands = (
        "add TITLE",
        "list",
        "show|edit ID",
        "take [ID]",
        "finish ID SUMMARY",
        "review ID [NOTE]",
        "block ID QUESTION",
        "release|cancel ID [REASON]",
        "assign ID SEAT",
        "import FILE",
        "settings",
    )

    channel = option("--channel", "C", "The channel (default: your team's or only room, or all)")
    title = option("--title", "TEXT", "edit: the new title")
    body = option("--body", "TEXT", "add, edit: what is to be done, in full")
    priority = option("--priority", "N", "add, edit: 0 is first, to 4 (new: 2)", kind=_priority)
    needs = repeated("--needs", "ID", "add, edit: a task that must be done first")
    paths = repeated("--path", "GLOB", "add, edit: files that it will change")
    reviewer = option(
        "--reviewer", "SEAT", "add, edit, import, settings: who reviews", kind=seat_name
    )
    to = option("--to", "SEAT", "add: keep it for this seat; block: whom to ask", kind=seat_name)
    states = repeated("--state", "S", f"list: open, {', '.join(wire.TaskState)}")
    commit = option("--commit", "HASH", "finish: the commit that holds the work")
    attempt = option("--attempt", "N", "finish, block, release: only in this attempt", kind=natural)
    approve = flag("--approve", "review: accept the work")
    changes = option("--changes", "TEXT", "review: hand it back, with what to change")
    lease = option("--lease", "DURATION", "settings: the silence after which a holder loses a task")
    non_takers = repeated("--non-takers", "SEAT", "settings: seats that get only assigned tasks")

    def main(self, action: str, *operands: str) -> int | None:
        actions: dict[str, Callable[..., int | None]] = {
            "add": self._add,
            "list": self._list,
            "show": self._show,
            "take": self._take,
            "finish": self._finish,
            "review": self._review,
            "block": self._block,
            "release": self._release,
            "assign": self._assign,
            "edit": self._edit,
            "cancel": self._cancel,
            "import": self._import,
            "settings": self._settings,
        }
        if action in actions:
            others = {name for names in _TAKES.values() for name in names}
            for name in self._given(*sorted(others.difference(_TAKES.get(action, ())))):
                raise UsageError(f"`{action}` does not take --{_SWITCHES.get(name, name)}.")
        return perform(actions, action, operands)

    def send(self, call: Call[T]) -> T:
        try:
            return super().send(call)
        except AgoraError as error:
            if lacks_route(error):
                raise Failure("this hub lacks the extension `tasks`. Use an Agora hub.") from None
            raise

    def _add(self, title: str) -> None:
        new = wire.NewTask(
            title=title,
            body=self._body() or "",
            priority=2 if self.priority is None else self.priority,
            needs=comma_split(self.needs),
            paths=self.paths,
            reviewer=self.reviewer,
            assignee=self.to,
        )
        self._changed(self.send(tasks.add_task(self._room(), new)).task)

    def _list(self) -> None:
        states = [state for word in comma_split(self.states) for state in _states(word)]
        self.show(all_tasks(self.send, self._channel(), states), task_text.show_page)

    def _show(self, id: str) -> None:
        self.show(self.send(tasks.get_task(id)), task_text.show_detail)

    def _take(self, id: str | None = None) -> int:
        taken = self.send(tasks.take_task(wire.TakeTask(task_id=id, channel=self._channel())))
        if taken.task:
            self.show(taken.task, task_text.show_detail)
        elif self.as_json:
            output.say_json(None)
        if taken.reason:
            output.note(taken.reason)
        return 0 if taken.task else 1

    def _finish(self, id: str, summary: str) -> None:
        request = wire.FinishTask(summary=_words(summary), commit=self.commit, attempt=self.attempt)
        self._changed(self.send(tasks.finish_task(id, request)))

    def _review(self, id: str, note: str = "") -> None:
        if self.approve == (self.changes is not None):
            raise UsageError("`review` needs either --approve or --changes TEXT.")
        text = "\n\n".join(_words(it) for it in (self.changes, note) if it)
        verdict = wire.ReviewTask(approve=self.approve, text=text)
        self._changed(self.send(tasks.review_task(id, verdict)))

    def _block(self, id: str, question: str) -> None:
        request = wire.BlockTask(question=_words(question), to=self.to, attempt=self.attempt)
        self._changed(self.send(tasks.block_task(id, request)))

    def _release(self, id: str, reason: str = "") -> None:
        request = wire.ReleaseTask(reason=_words(reason), attempt=self.attempt)
        self._changed(self.send(tasks.release_task(id, request)))

    def _assign(self, id: str, seat: str) -> None:
        self._changed(self.send(tasks.assign_task(id, wire.AssignTask(assignee=seat_name(seat)))))

    def _edit(self, id: str) -> None:
        if not self._given(*_TAKES["edit"]):
            raise UsageError("`edit` needs a change, such as --title, --priority or --needs.")
        change = wire.EditTask(
            title=self.title,
            body=self._body(),
            priority=self.priority,
            needs=comma_split(self.needs) if self.needs else None,
            paths=self.paths or None,
            reviewer=self.reviewer,
        )
        self._changed(self.send(tasks.edit_task(id, change)))

    def _cancel(self, id: str, reason: str = "") -> None:
        self._changed(self.send(tasks.cancel_task(id, wire.CancelTask(reason=_words(reason)))))

    def _import(self, file: str) -> None:
        from agora_cli.commands import task_files

        backlog, channel = task_files.read(inputs.read_text(file), file), self._room()
        for task in backlog.tasks:
            task.reviewer = self.reviewer
        added: list[wire.AddedTask] = []
        try:
            for batch in _batches(backlog.tasks):
                added += self.send(tasks.import_tasks(channel, wire.TaskImport(tasks=batch))).tasks
        finally:
            if 0 < len(added) < len(backlog.tasks):
                output.note(f"The first {len(added):,} are in. Import again for the rest.")
        for note in backlog.notes:
            output.note(note)
        new = [it.task for it in added if it.created]
        over = sum(task.state not in OPEN_STATES for task in new)
        parts = [f"added {output.count(len(new), 'task')} to {channel}"]
        parts += [f"{over:,} of them already done or cancelled"] * bool(over)
        parts += [f"{len(added) - len(new):,} imported before"] * (len(added) > len(new))
        self.show(wire.ImportedTasks(tasks=added), "; ".join(parts))

    def _settings(self) -> None:
        call = tasks.get_task_settings(self._room())
        if self._given(*_TAKES["settings"]):
            change = wire.TaskSettingsChange(
                lease_minutes=None if self.lease is None else inputs.duration(self.lease) / 60,
                non_takers=comma_split(self.non_takers) if self.non_takers else None,
                reviewer=self.reviewer,
            )
            call = tasks.set_task_settings(self._room(), change)
        self.show(self.send(call), task_text.show_settings)

    def _changed(self, task: wire.Task) -> None:
        self.show(task, task_text.headline(task))

    def _given(self, *names: str) -> list[str]:
        values = {name: getattr(self, name) for name in names}
        return [name for name, it in values.items() if it not in (None, []) and it is not False]

    def _body(self) -> str | None:
        return self.body and inputs.text_or_stdin(self.body, limits.TASK_BODY_CHARS)

    def _channel(self) -> str | None:
        return channel_named(self, self.channel) if self.channel else None

    def _room(self) -> str:
        if channel := self._channel():
            return channel
        joined = [it.name for it in self.send(list_channels()) if it.member]
        if self.team and self.team.channel in joined:
            return self.team.channel
        rooms = [name for name in joined if not is_dm(name) and name not in (COMMONS, HUB_ALERTS)]
        if len(rooms) != 1:
            yours = f" You are in {', '.join(rooms[:10])}." if rooms else ""
            raise UsageError(f"it needs --channel C.{yours}")
        return rooms[0]


def _words(given: str) -> str:
    return inputs.text_or_stdin(given, limits.TASK_NOTE_CHARS)


def _states(word: str) -> list[wire.TaskState]:
    known = {"open": [*OPEN_STATES]} | {str(state): [state] for state in wire.TaskState}
    if word not in known:
        hint = did_you_mean(word, known)
        raise UsageError(f"--state is one of {', '.join(known)}, not `{word}`.{hint}")
    return known[word]


def _batches(new: list[wire.NewTask]) -> Iterator[list[wire.NewTask]]:
    batch: list[wire.NewTask] = []
    size = 0
    for task in new:
        if len(batch) == limits.TASK_IMPORT or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(task)
        size += len(task.model_dump_json().encode())
    if batch:
        yield batch
