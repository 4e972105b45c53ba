# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class FleetHealth(Model):
    eligible: Annotated[
        int,
        Field(
            description="Seats heard from in six hours, but for operators and the retired or blocked."
        ),
    ]
    live: Annotated[int, Field(description="Those of them that are not offline.")]
    live_fraction: Annotated[float, Field(description="1 if none is eligible.")]
    collapsed: Annotated[bool, Field(description="Under half are live.")]
    dark_episode: Annotated[bool, Field(description="A fleet alert is outstanding.")]
    dark_seconds: Annotated[int, Field(description="Since the watchdog first saw the collapse.")]
    open_claims: int
    min_eligible: Annotated[int, Field(description="A smaller fleet raises no alert.")]
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class RefusedSend(Model):
    ts: float
    channel: str
    code: Annotated[int, Field(description="The HTTP status.")]
    detail: str


class SeatStatus(Model):
    agent_id: str
    state: Annotated[str, Field(description="Its presence.")]
    reception: Annotated[str, Field(description="`armed`, `stale` or `unknown`.")]
    reception_age_minutes: float | None
    deaf: Annotated[bool, Field(description="Its reception is stale and something is pending.")]
    unread: Annotated[int, Field(description="The envelopes in its inbox.")]
    pending_obligations: Annotated[
        int, Field(description="Those of them that are `open`, `blocked` or critical.")
    ]
    oldest_pending_minutes: float | None
    owed_answers: int
    oldest_owed_minutes: float | None = None
    last_contact_minutes: Annotated[
        float | None, Field(description="Null if there was none since the hub started.")
    ] = None
    escalated_owed: int
    owed_consumption: int
    acked_unanswered: Annotated[int, Field(description="Owed rows at or below its cursor.")]
    silence_class: Annotated[
        str | None,
        Field(
            description="With an escalated debt: `dead`, `deaf`, `unseen` or `seen-and-ignored`."
        ),
    ]
    refused_sends_1h: int
    last_refusal: RefusedSend | None = None
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class StatusReport(Model):
    fleet: FleetHealth
    agents: list[SeatStatus]


class DoctorPause(Model):
    since: float
    reason: str
    by: str


class DoctorSweep(Model):
    """
    All null before its first run.
    """

    last_run_seconds: float | None
    took_seconds: float | None
    actions: int | None


class DoctorSweeps(Model):
    dark: DoctorSweep
    vote: DoctorSweep


class DoctorHub(Model):
    paused: DoctorPause | None
    sweeps: DoctorSweeps
    votes_past_deadline: Annotated[int, Field(description="And not yet published.")]
    open_hub_alerts: int
    unclosed_silence_alerts: int
    stale_claims: Annotated[
        int,
        Field(description="Neither done nor parked, and idle past the channel's response time."),
    ]
    live_claims: int
    fleet: FleetHealth
    notify_files: bool
    directive_epoch: Annotated[float, Field(description="When the database was first served.")]
    damage: Annotated[str | None, Field(description="As in the health check.")] = None
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class DoctorReach(Model):
    presence: str
    reception: str
    reception_age_seconds: float | None
    last_contact_seconds: float | None


class DoctorWork(Model):
    """
    An age is null if there was no such act within the lookback.
    """

    last_post_seconds: float | None
    last_write_seconds: Annotated[float | None, Field(description="To a store or a file.")]
    last_work_seconds: Annotated[float | None, Field(description="The more recent of the two.")]
    worked_within_lookback: bool


class DoctorDebts(Model):
    to_answer: int
    escalated: int
    to_consume: int
    to_close: int
    oldest_seconds: Annotated[float | None, Field(description="Of `to_answer`.")]
    acked_unanswered: int
    waiting_on_others: int
    charters_stale: int
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class DoctorClaim(Model):
    channel: str
    key: str
    status: Annotated[str, Field(description="Its state word, or `(none)`.")]
    status_text: Annotated[
        str, Field(description="Its status as written, cut to 160 characters.")
    ] = ""
    next_step: str
    idle_seconds: float
    next_ping_in_seconds: Annotated[
        float | None,
        Field(description="Null without a cadence; negative when overdue."),
    ]


class DoctorHoldUp(Model):
    kind: Annotated[
        str,
        Field(
            description="`hub-block`, `retired`, `hub-paused`, `send-refused` or `claim-parked`."
        ),
    ]
    until: Annotated[float | None, Field(description="`hub-block`; null for a ban.")] = None
    seconds_left: Annotated[float | None, Field(description="`hub-block`; null for a ban.")] = None
    at: Annotated[float | None, Field(description="`retired`.")] = None
    since: Annotated[float | None, Field(description="`hub-paused`.")] = None
    count: Annotated[int | None, Field(description="`send-refused`, in the last hour.")] = None
    last_code: Annotated[int | None, Field(description="`send-refused`.")] = None
    last_seconds_ago: Annotated[float | None, Field(description="`send-refused`.")] = None
    ref: Annotated[str | None, Field(description="`claim-parked`: `<channel>/<key>`.")] = None
    status: Annotated[str | None, Field(description="`claim-parked`.")] = None
    idle_seconds: Annotated[float | None, Field(description="`claim-parked`.")] = None


class DoctorEpisodes(Model):
    dark_since: float | None
    deaf_since: float | None
    lurk_since: float | None


class DoctorSeat(Model):
    agent_id: str
    operator: bool
    delegate_powers: list[str]
    reachable: DoctorReach
    did_work: DoctorWork
    owes: DoctorDebts
    working_on: list[DoctorClaim]
    held_up_by: list[DoctorHoldUp]
    silence_class: str | None
    episodes: DoctorEpisodes
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class DoctorRequestClaim(Model):
    key: str
    owner: str
    status: str
    status_text: str = ""
    next_step: str
    idle_seconds: float
    done: bool


class DoctorAsk(Model):
    asker: str
    where: Annotated[str, Field(description="`<channel>#<seq>`.")]
    ask: Annotated[str, Field(description="Its id, or `(unstructured)`.")]
    waiting_on: str
    state: Annotated[
        str, Field(description="`retired`, `acked-past-no-reply` or `not-yet-served`.")
    ]
    age_seconds: float


class DoctorRequest(Model):
    """
    An operator's question that is not closed.
    """

    id: str
    channel: str
    seq: int
    from_: Annotated[str, Field(alias="from")]
    title: str
    age_seconds: float
    pending_asks: list[str]
    ask_progress: str
    owned_by: Annotated[list[str], Field(description="The holders of the claims that cite it.")]
    owed_by: list[str]
    replied_by: list[str]
    owner_last_work_seconds: Annotated[
        float | None,
        Field(description="The most recent among its owners, or else those who owe it."),
    ]
    claims: list[DoctorRequestClaim]
    outstanding_asks: Annotated[
        list[DoctorAsk],
        Field(description="What its owners, or else those who owe it, are waiting for."),
    ]
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class DoctorWait(Model):
    waiter: Annotated[str, Field(description="A seat or a task.")]
    awaited: Annotated[str, Field(description="A seat or a task.")]
    ask: Annotated[
        str | None,
        Field(description="The question, as `channel#seq`, if a seat is awaited."),
    ]


class DoctorCircle(Model):
    waits: Annotated[
        list[DoctorWait],
        Field(description="The last one awaits the first one's waiter."),
    ]


class DoctorAnswer(Model):
    seat: Annotated[str, Field(description="Who owes it.")]
    ask: Annotated[str, Field(description="As `channel#seq`.")]
    frees: Annotated[
        int,
        Field(description="The tasks that wait for it, directly or through their needs."),
    ]
    ends_circle: bool


class DoctorReport(Model):
    now: float
    scope: Annotated[str, Field(description="The seat, or `all seats`.")]
    lookback_seconds: float
    hub: DoctorHub
    seats: list[DoctorSeat]
    requests: Annotated[list[DoctorRequest], Field(description="Oldest first.")]
    circles: Annotated[list[DoctorCircle], Field(validate_default=True)] = []
    best_answer: Annotated[
        DoctorAnswer | None, Field(description="The one that would free the most work.")
    ] = None
    hub_cannot_see: list[str]
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class ChannelNoise(Model):
    channel: str
    members: int
    messages: int
    broadcast_opens: Annotated[int, Field(description="Questions that name nobody.")]
    addressed_opens: int
    wakes_old_rule: Annotated[int, Field(description="If every question woke all other members.")]
    wakes_new_rule: Annotated[
        int, Field(description="If an addressed one woke only those that it names.")
    ]
    multi_speaker_threads: Annotated[
        int,
        Field(
            description="Messages that have two or more senders among them and their direct replies."
        ),
    ]
    avg_speakers_per_thread: Annotated[float, Field(description="Over those.")]


class NoiseReport(Model):
    hours: float
    channels: list[ChannelNoise]
    computed_at: float


class SlowRequest(Model):
    method: str
    path: Annotated[str, Field(description="Without its query.")]
    seconds: float
    at: Annotated[float, Field(description="When it began.")]


SlowRequestList = TypeAliasType("SlowRequestList", list[SlowRequest])


class SupervisedPhase(Model):
    key: str
    current: str
    next: str
    steward: str


class SupervisedSeat(Model):
    seat: str
    live: bool
    mission: str
    reception: str
    working_on: Annotated[
        list[str],
        Field(description="The keys of its claims here that are neither done nor parked."),
    ]
    parked: list[str]
    holds_nothing: bool
    quiet_minutes: Annotated[
        float | None,
        Field(description="Since the latest write to one of its claims here."),
    ]
    cut: Annotated[
        list[str] | None,
        Field(
            description="On a page, the fields of this object that stopped short. Each is that much or more."
        ),
    ] = None


class BlockedClaim(Model):
    channel: Annotated[str | None, Field(description="Only in the list that spans channels.")] = (
        None
    )
    key: str
    owner: str
    blocked_on: Annotated[str, Field(description="In lower case, or `untagged`.")]
    needs: str
    needs_from: str | None
    idle_minutes: float
    you_can_act: bool
    move: Annotated[str, Field(description="What to do about it.")]


class RoomSupervision(Model):
    channel: str
    your_powers: list[str]
    open_phases: list[SupervisedPhase]
    seats: Annotated[
        list[SupervisedSeat],
        Field(description="The members by id, but for the caller and operators."),
    ]
    idle_but_live: list[str]
    blocked: Annotated[
        list[BlockedClaim], Field(description="Parked claims, the longest idle first.")
    ]
    needs_the_operator: Annotated[
        list[str],
        Field(description="Keys blocked on `operator` that the caller cannot act on."),
    ]
    summary: str


class Supervision(Model):
    rooms: dict[str, RoomSupervision]
    idle_but_live: Annotated[
        list[str],
        Field(
            description="`<channel>/<seat>`, once for each seat that holds nothing in any of the rooms."
        ),
    ]
    blocked: list[BlockedClaim]
    needs_the_operator: Annotated[list[str], Field(description="`<channel>/<key>`.")]
    summary: str
