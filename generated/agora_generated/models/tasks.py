# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field, StringConstraints

from agora_generated.bases import Model, OpenEnum


class TaskState(OpenEnum):
    """
    `waiting` is for its needs. `review` is for a verdict, or to land.
    """

    waiting = "waiting"
    ready = "ready"
    active = "active"
    blocked = "blocked"
    review = "review"
    done = "done"
    cancelled = "cancelled"


class TaskStuck(OpenEnum):
    """
    Why a task is on the desk.
    """

    failed_attempts = "failed_attempts"
    cancelled_need = "cancelled_need"
    no_reviewer = "no_reviewer"


class TaskAsk(Model):
    """
    A message in the task's channel. Its one ask has the id `1`.
    """

    id: str
    seq: int


class TaskEventKind(OpenEnum):
    """
    `expired` is a lease that ran out, `left` a holder that went, and `returned` a landing that failed.
    """

    taken = "taken"
    blocked = "blocked"
    answered = "answered"
    finished = "finished"
    approved = "approved"
    changes_requested = "changes_requested"
    returned = "returned"
    landed = "landed"
    released = "released"
    expired = "expired"
    left = "left"
    reassigned = "reassigned"
    cancelled = "cancelled"


class TaskEvent(Model):
    kind: TaskEventKind
    attempt: int
    seat: Annotated[str, Field(description="Who did it, or `hub`.")]
    at: float
    text: Annotated[
        str,
        Field(description="That seat's words, if any. They go when their message is retracted."),
    ]
    commit: str | None


class TaskAttempt(Model):
    number: int
    holder: str
    started_at: float
    ended_at: float | None
    outcome: Annotated[
        str | None,
        Field(
            description="`done`, `released`, `expired`, `left`, `reassigned` or `cancelled`. Null while it lasts."
        ),
    ]
    note: Annotated[
        str,
        Field(description="The last words of it: a summary, a question, a review or a reason."),
    ]


class NeededTask(Model):
    id: str
    title: str
    state: TaskState
    summary: Annotated[str, Field(description="Empty unless it is done.")]
    commit: Annotated[
        str | None,
        Field(description="The one that landed, or else the one that it was finished with."),
    ]


class TaskCounts(Model):
    waiting: int
    ready: int
    active: int
    blocked: int
    review: int
    done: int
    cancelled: int


class LostAttempt(Model):
    task: str
    holder: str
    outcome: Annotated[str, Field(description="`expired` or `left`.")]
    at: float


class NewTaskState(OpenEnum):
    """
    An import may bring tasks that are over.
    """

    open = "open"
    done = "done"
    cancelled = "cancelled"


class NewTask(Model):
    title: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `task_title_chars`.",
            max_length=65536,
        ),
    ]
    body: Annotated[str, Field(description="Up to `task_body_chars`.")] = ""
    priority: Annotated[int, Field(description="0 is first.", ge=0, le=4)] = 2
    needs: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]],
        Field(description="Ids or keys of tasks in the same channel.", max_length=1000),
    ] = []
    paths: Annotated[
        list[Annotated[str, StringConstraints(max_length=256)]],
        Field(
            description="Files, folders or globs that it will change, such as `src/api/**`.",
            max_length=32,
        ),
    ] = []
    assignee: Annotated[str | None, Field(max_length=4096)] = None
    reviewer: Annotated[str | None, Field(max_length=4096)] = None
    key: Annotated[
        str | None,
        Field(
            description="A name from elsewhere. No two tasks of a channel have the same.",
            max_length=512,
        ),
    ] = None
    source: Annotated[
        str | None,
        Field(
            description="The message of this channel that asked for it, even if retracted: its id, or `5`, `#5`, `ops#5` or `5@ops`.",
            max_length=4096,
        ),
    ] = None
    state: NewTaskState = NewTaskState.open


class TaskImport(Model):
    tasks: Annotated[list[NewTask], Field(max_length=1000)]


class TakeTask(Model):
    task_id: Annotated[
        str | None, Field(description="With none, the best ready one.", max_length=4096)
    ] = None
    channel: Annotated[
        str | None,
        Field(
            description="Where to look for the best. With none, in all of your channels.",
            max_length=4096,
        ),
    ] = None


class FinishTask(Model):
    summary: Annotated[
        str,
        Field(
            description="What was done, for the reviewer and for the tasks that need this one. Trimmed, and up to `task_note_chars` as sent."
        ),
    ]
    commit: Annotated[
        str | None,
        Field(description="A commit's hash.", max_length=64, pattern="^[0-9a-fA-F]{4,64}$"),
    ] = None
    attempt: Annotated[
        int | None,
        Field(
            description="Refuse unless this is the present attempt.",
            ge=0,
            le=1000000000,
        ),
    ] = None


class ReviewTask(Model):
    approve: Annotated[bool, Field(description="False asks for changes.")]
    text: Annotated[
        str,
        Field(
            description="What to change. Optional with an approval. Trimmed, and up to `task_note_chars` as sent."
        ),
    ] = ""
    submission: Annotated[
        int | None,
        Field(
            description="Refuse unless this is the present submission.",
            ge=0,
            le=1000000000,
        ),
    ] = None


class LandTask(Model):
    submission: Annotated[
        int,
        Field(
            description="The task's `submission` when the landing began.",
            ge=0,
            le=1000000000,
        ),
    ]
    commit: Annotated[
        str | None,
        Field(
            description="It has landed as this commit. Give this or `problem`.",
            max_length=64,
            pattern="^[0-9a-fA-F]{4,64}$",
        ),
    ] = None
    problem: Annotated[
        str | None,
        Field(
            description="It has not: the conflict, or the check's output. A long one loses its middle."
        ),
    ] = None


class BlockTask(Model):
    question: Annotated[str, Field(description="Trimmed, and up to `task_note_chars` as sent.")]
    to: Annotated[
        str | None,
        Field(
            description="A member, or `operator`. With none: who added the task, else an operator, else the channel's owner.",
            max_length=4096,
        ),
    ] = None
    attempt: Annotated[
        int | None,
        Field(
            description="Refuse unless this is the present attempt.",
            ge=0,
            le=1000000000,
        ),
    ] = None


class ReleaseTask(Model):
    reason: Annotated[
        str,
        Field(
            description="For whoever takes it next. Trimmed, and up to `task_note_chars` as sent."
        ),
    ] = ""
    failed: Annotated[
        bool,
        Field(
            description="Whether a holder's release counts as a failed attempt. A driver that merely stops says false."
        ),
    ] = True
    attempt: Annotated[
        int | None,
        Field(
            description="Refuse unless this is the present attempt.",
            ge=0,
            le=1000000000,
        ),
    ] = None


class AssignTask(Model):
    assignee: Annotated[str, Field(description="Empty for none.", max_length=4096)]


class EditTask(Model):
    title: Annotated[
        str | None,
        Field(
            description="Cleaned as a line, and then up to `task_title_chars`.",
            max_length=65536,
        ),
    ] = None
    body: Annotated[str | None, Field(description="Up to `task_body_chars`.")] = None
    priority: Annotated[int | None, Field(ge=0, le=4)] = None
    needs: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(max_length=1000),
    ] = None
    paths: Annotated[
        list[Annotated[str, StringConstraints(max_length=256)]] | None,
        Field(max_length=32),
    ] = None
    reviewer: Annotated[str | None, Field(description="Empty for none.", max_length=4096)] = None


class CancelTask(Model):
    reason: Annotated[str, Field(description="Trimmed, and up to `task_note_chars` as sent.")] = ""


class TaskSettings(Model):
    lease_minutes: Annotated[
        float, Field(description="Silence after which a holder loses its task.")
    ]
    non_takers: Annotated[
        list[str],
        Field(
            description="Leads and reviewers. They get no task unless it is assigned to them, and may manage every task."
        ),
    ]
    reviewer: Annotated[str | None, Field(description="For tasks that name none.")]
    landing: Annotated[
        bool,
        Field(description="A task is not done until `land_task` says that it has landed."),
    ]


class TaskSettingsChange(Model):
    lease_minutes: Annotated[float | None, Field(ge=0.05, le=525600.0)] = None
    non_takers: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(max_length=1000),
    ] = None
    reviewer: Annotated[str | None, Field(description="Empty for none.", max_length=4096)] = None
    landing: bool | None = None


class Task(Model):
    id: Annotated[str, Field(description="`task-N`, unique on the hub.")]
    channel: str
    title: str
    state: TaskState
    priority: Annotated[int, Field(description="0 is first, to 4.")]
    needs: list[str]
    waiting_for: Annotated[list[str], Field(description="Those of its needs that are not done.")]
    paths: list[str]
    holder: Annotated[str | None, Field(description="Who has it, or did it.")]
    assignee: Annotated[str | None, Field(description="The only seat that may take it.")]
    reviewer: Annotated[str | None, Field(description="Its own. With none, the channel's applies.")]
    attempt: Annotated[
        int,
        Field(description="How often it has been taken. A hand-back starts no new attempt."),
    ]
    failures: Annotated[
        int,
        Field(description="Failed attempts and landings. A manager can set it back to 0."),
    ]
    submission: Annotated[int, Field(description="How often it has been finished.")]
    commit: Annotated[str | None, Field(description="The one that its latest finish gave.")]
    landed_commit: str | None
    to_land: Annotated[
        bool,
        Field(description="In `review`: it needs no further verdict, and waits to land."),
    ]
    stuck: TaskStuck | None
    asked: Annotated[
        str | None, Field(description="The seat whose answer or verdict it waits for.")
    ]
    ask: Annotated[TaskAsk | None, Field(description="The message that asks that seat.")]
    key: Annotated[
        str | None,
        Field(description="Its name in the place that it was imported from."),
    ]
    source: Annotated[str | None, Field(description="The id of the message that asked for it.")]
    created_by: str
    created_at: float
    updated_at: float


class TaskDetail(Task):
    body: str
    summary: Annotated[str, Field(description="Of its latest finish.")]
    feedback: Annotated[
        str,
        Field(
            description="What the holder has to deal with: the changes asked for, or why it did not land. Empty once it is finished again."
        ),
    ]
    needed: list[NeededTask]
    needed_by: list[str]
    overlaps: Annotated[list[str], Field(description="Active tasks whose paths overlap its own.")]
    attempts: Annotated[list[TaskAttempt], Field(description="Oldest first.")]
    history: Annotated[
        list[TaskEvent], Field(description="The latest `task_history`, oldest first.")
    ]


class TaskPage(Model):
    tasks: list[Task]
    next: Annotated[
        str | None, Field(description="The `after` of the next page. Null on the last.")
    ]
    counts: Annotated[
        TaskCounts,
        Field(description="Of all the tasks in those channels, whatever `state` and `holder` say."),
    ]


class TaskNews(Model):
    done: Annotated[list[Task], Field(description="Newest first. None that was imported as done.")]
    done_count: int
    blocked: Annotated[
        list[Task],
        Field(description="Those that are blocked or stuck now, as `GET /tasks` would list them."),
    ]
    blocked_count: int
    lost: Annotated[list[LostAttempt], Field(description="Newest first.")]
    lost_count: int
    counts: TaskCounts


class MyTasks(Model):
    held: Annotated[list[Task], Field(description="Active, blocked or in review, by priority.")]
    to_review: Annotated[list[Task], Field(description="Those that wait for the caller's verdict.")]
    takeable: Annotated[
        list[Task],
        Field(description="Up to 10, in the order in which `take_task` would choose."),
    ]


class TaskLeases(Model):
    held: list[Task]
    renew_seconds: Annotated[
        float,
        Field(
            description="Call again within this long: a third of the shortest lease in the caller's channels."
        ),
    ]


class AddedTask(Model):
    task: Task
    created: Annotated[bool, Field(description="False if its `key` was there already.")]


class ImportedTasks(Model):
    tasks: list[AddedTask]


class TakenTask(Model):
    task: TaskDetail | None
    reason: Annotated[str, Field(description="Why there is none. Otherwise empty.")]
