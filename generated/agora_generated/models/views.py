# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated, Any

from pydantic import ConfigDict, Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model, OpenEnum

from .messages import Status
from .standing import PhaseRow


class DigestAsk(Model):
    id: str
    text: str
    to: Annotated[list[str] | None, Field(description="Only if it has addressees.")] = None


class DigestQuestion(Model):
    seq: int
    id: str
    sender: str
    title: str
    created_at: float
    status: Status
    pending_asks: list[DigestAsk]
    excerpt: Annotated[str | None, Field(description="Only if it has no title.")] = None


class DigestDecided(Model):
    """
    A `resolved` message, which has `resolved`; or a closed question, which has `answered_by`.
    """

    seq: int
    id: str
    sender: str
    title: str
    created_at: float
    resolved: bool | None = None
    answered_by: list[str] | None = None
    declined_by: Annotated[
        list[str] | None, Field(description="Only if something was declined.")
    ] = None
    declined_asks: Annotated[
        list[str] | None,
        Field(description="With `declined_by`: the asks that got no answer."),
    ] = None
    self_resolved: Annotated[
        bool | None,
        Field(description="Only if the asker closed it before it was answered."),
    ] = None
    excerpt: Annotated[str | None, Field(description="Only if it has no title.")] = None


class DigestEntry(Model):
    key: str
    value: Annotated[Any, Field(description="As stored.")]
    version: int
    updated_by: str


class DigestUnacknowledged(Model):
    key: str
    value: Annotated[Any, Field(description="As stored.")]
    version: int
    updated_by: str
    ack_version: Annotated[
        int | None, Field(description="The older version that the caller acknowledged.")
    ]


class DigestCounts(Model):
    open_questions: int
    decided_shown: int
    decided_total: int
    declined_asks: Annotated[int, Field(description="Over all decided rows.")]
    decisions: int
    rulings: int
    phases: int
    unacknowledged_rulings: int
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class Digest(Model):
    channel: str
    phases: list[PhaseRow]
    phase_lines: Annotated[list[str], Field(description="A sentence for each phase.")]
    open_questions: Annotated[list[DigestQuestion], Field(description="Oldest first.")]
    decided: Annotated[list[DigestDecided], Field(description="The newest 50, newest first.")]
    decisions: Annotated[list[DigestEntry], Field(description="Every `decision:*` row, by key.")]
    rulings: Annotated[
        list[DigestEntry], Field(description="The active ones, whomever they cover.")
    ]
    unacknowledged_rulings: list[DigestUnacknowledged]
    counts: DigestCounts


class BoardQuestion(Model):
    channel: str
    seq: int
    id: str
    sender: str
    q: Annotated[str, Field(description="Its title, or else the start of its body.")]
    since: float
    age_minutes: Annotated[float, Field(description="Without paused time.")]
    pending_asks: list[str]
    escalated: bool


class BoardQueued(Model):
    """
    A `queue:` row. Its stored fields, such as `options` and `waiting`, stand beside these.
    """

    model_config = ConfigDict(
        extra="allow",
    )
    channel: str
    key: str
    updated_by: str
    q: str


class ClaimState(OpenEnum):
    """
    How a claim stands. The words for each are in `rules/views.md`.
    """

    active = "active"
    blocked = "blocked"
    review = "review"
    rejected = "rejected"
    abandoned = "abandoned"
    done = "done"


class BoardItem(Model):
    """
    A task or a plain `work:` row that nobody holds.
    """

    channel: str
    task: str
    title: str
    state: Annotated[
        str,
        Field(
            description="For a task: `ready`, `waiting` or `stuck`. For a plain row: its status."
        ),
    ]
    owner: Annotated[str, Field(description="The seat that it is kept for. May be empty.")]


class BoardClaim(Model):
    channel: str
    task: Annotated[str, Field(description="The key without `claim:`.")]
    owner: str
    updated_by: str
    updated_at: float
    review: Annotated[
        str | None, Field(description="In `pending_review`: `operator` or `delegate`.")
    ] = None
    state: ClaimState | None = None
    title: str = ""
    why: Annotated[
        str, Field(description="What it waits for, or why it is abandoned or rejected.")
    ] = ""


class BoardDecision(Model):
    channel: str
    key: str
    version: int
    updated_by: str
    updated_at: float


class BoardCounts(Model):
    pending_on_me: int
    queue: int
    proposals: int
    in_progress: int
    pending_review: int
    done_shown: int
    done_total: int
    backlog: Annotated[int, Field(description="All of it, shown or not.")] = 0
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class Board(Model):
    viewer: str
    pending_on_me: Annotated[
        list[BoardQuestion], Field(description="Escalated first, then oldest first.")
    ]
    queue: Annotated[list[BoardQueued], Field(description="The caller's undecided rows.")]
    proposals: Annotated[
        list[BoardQuestion],
        Field(description="Questions that name nobody, oldest first."),
    ]
    in_progress: Annotated[
        list[BoardClaim], Field(description="Everyone's claims that are not done.")
    ]
    pending_review: list[BoardClaim]
    done: Annotated[
        list[BoardDecision], Field(description="The newest 20 decisions, newest first.")
    ]
    counts: BoardCounts
    backlog: Annotated[
        list[BoardItem],
        Field(
            description="The first `board_backlog`: tasks by priority, then plain rows.",
            validate_default=True,
        ),
    ] = []
    finished: Annotated[
        list[BoardClaim],
        Field(
            description="The latest claims and tasks that are done, newest first.",
            validate_default=True,
        ),
    ] = []
    paused: Annotated[bool, Field(description="The hub is paused.")] = False


class DeskRow(Model):
    kind: Annotated[
        str,
        Field(
            description="`ask`, which has `seq` and `id`; or `queue`, `task`, `claim` or `gate`, which have `key`."
        ),
    ]
    operator: str
    channel: str
    what: str
    who_waits: str
    age_minutes: Annotated[float, Field(description="Paused time included.")]
    one_action: Annotated[str, Field(description="What would take it off the desk.")]
    seq: int | None = None
    id: str | None = None
    key: str | None = None
    done_when: Annotated[
        dict[str, Any] | None,
        Field(description="In `satisfied`: the condition that now holds."),
    ] = None


class DeskCounts(Model):
    rows: int
    satisfied: int
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class Desk(Model):
    computed_at: float
    viewer: str
    operators: list[str]
    rows: Annotated[list[DeskRow], Field(description="Oldest first.")]
    satisfied: Annotated[list[DeskRow], Field(description="Queue rows that only need closing.")]
    counts: DeskCounts


class WorkItem(Model):
    """
    The fields are passed on as stored, so they may be of any type.
    """

    id: str
    title: Annotated[Any, Field(description="Empty if absent.")]
    status: Annotated[Any, Field(description="Empty if absent.")]
    owner: Annotated[Any, Field(description="Empty if absent.")]
    card: Annotated[Any, Field(description="Empty if absent.")]
    priority: Annotated[Any, Field(description="Null if absent.")]
    receipt: Annotated[Any, Field(description="Null if absent.")]
    version: int
    updated_by: str
    updated_at: float


WorkItemList = TypeAliasType("WorkItemList", list[WorkItem])


class WorkEntry(Model):
    channel: str
    key: Annotated[str | None, Field(description="Left out in `work_rows`.")] = None
    value: Annotated[Any, Field(description="As stored.")]
    version: int
    updated_by: str
    updated_at: float


class WorkMessage(Model):
    id: str
    channel: str
    seq: int
    sender: str
    status: Status
    title: str
    reply_to: str | None
    created_at: float
    via: Annotated[
        str,
        Field(description="`item_ref` when `data.item_ref` is the id, else `mention`."),
    ]


class WorkTrail(Model):
    item_id: str
    work_rows: list[WorkEntry]
    claims: list[WorkEntry]
    decisions: Annotated[list[WorkEntry], Field(description="Those whose value cites the id.")]
    messages: Annotated[list[WorkMessage], Field(description="Oldest first.")]


class ActivityTally(Model):
    total: int
    public: Annotated[int, Field(description="Outside DMs, so private channels too.")]
    dm: int


class ActivitySlot(Model):
    start: Annotated[float, Field(description="A multiple of the slot's width.")]
    label: Annotated[str, Field(description="`HH:MM` in the hub's time zone.")]
    total: int
    public: int
    dm: int


class ActivityWindows(Model):
    per_minute_slots: int
    bucket_seconds: float
    bucket_slots: int


class ActivityTotals(Model):
    last_10m: ActivityTally
    last_60m: ActivityTally


class ActivityRates(Model):
    last_10m: float
    last_60m: float


class Activity(Model):
    now: float
    windows: ActivityWindows
    per_minute: Annotated[
        list[ActivitySlot],
        Field(description="Ten, oldest first; the last is still running."),
    ]
    per_bucket: Annotated[list[ActivitySlot], Field(description="Six of ten minutes each.")]
    totals: ActivityTotals
    rate_per_minute: ActivityRates
    active_seats: Annotated[
        list[str],
        Field(description="Senders in `per_minute` whom the caller may know of."),
    ]
    active_seat_count: Annotated[int, Field(description="All of them, `hub` included.")]
    last_message_at: float | None
    quiet_for_seconds: float | None
    verdict: str
