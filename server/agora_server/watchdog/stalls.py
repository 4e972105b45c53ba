"""Keeps alerts standing for idle claims and idle phases, where those concerned can read them."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from agora.protocol.names import HUB_ALERTS
from agora_generated import limits
from agora_generated.models.messages import Status
from agora_server.actions import built_in
from agora_server.core.paging import ALL
from agora_server.core.tx import Tx
from agora_server.records import (
    alerts,
    channels,
    entries,
    entry_tags,
    grants,
    log,
    members,
    phases,
    seats,
    visibility,
)
from agora_server.records.agenda import Subject, Topic
from agora_server.records.alerts import Alert
from agora_server.records.entries import Entry
from agora_server.records.pauses import Ages
from agora_server.watchdog import alerting
from agora_server.watchdog.rule import Rule, Verdict

CLAIMS, PHASES = "steward", "phase"
"""Each is the topic of its alerts, and the prefix of the keys of their `data`."""


class _Idle(NamedTuple):
    """Rows of one channel, for the same seats to deal with."""

    newest: Entry
    concerned: list[str]
    total: Callable[[], int]
    first_keys: Callable[[], list[str]]
    """This and `total` are called only for a new alert."""


class _Stall(NamedTuple):
    tag: str
    idle_in: Callable[[Tx, str, float], Iterator[_Idle]]
    """Takes a channel, and the time before which its rows are idle."""
    noun: str
    remedy: str


@dataclass
class _Notice:
    """What one channel is to be told."""

    idle: list[_Idle] = field(default_factory=list)
    to: set[str] = field(default_factory=set)

    @property
    def about(self) -> list[str]:
        """A row that falls idle later was written later, so each channel's latest time will do."""
        return [f"{it.newest.channel}/{it.newest.updated_at!r}" for it in self.idle]


def count_stale_claims(tx: Tx, most: int) -> tuple[int, bool]:
    """Among the longest unwritten, and whether those may not be all."""
    found = entry_tags.oldest(tx, entry_tags.WORKED_ON, most)
    idle_before = cache(partial(_idle_before, tx, Ages(tx)))
    count = sum(at < idle_before(channel) for channel, at in found)
    return count, len(found) == most


def _idle_claims(tx: Tx, channel: str, before: float) -> Iterator[_Idle]:
    tag = entry_tags.WORKED_ON
    concerned = [grant.seat for grant in grants.reporters(tx) if grant.reaches(channel)]

    def keys() -> list[str]:
        oldest = entries.tagged_by_age(tx, tag, channel, entries.START, limits.ALERT_KEYS)
        return [entry.key for place, entry in oldest if place[0] < before]

    for newest in entries.last_tagged(tx, tag, [channel], 1, before) if concerned else ():
        count = partial(entry_tags.written_before, tx, tag, channel, before)
        yield _Idle(newest, concerned, count, keys)


def _idle_phases(tx: Tx, channel: str, before: float) -> Iterator[_Idle]:
    for entry in entries.last_tagged(tx, entry_tags.OPEN_PHASE, [channel], ALL, before):
        yield _Idle(entry, [phases.as_phase(entry).steward], lambda: 1, [entry.key].copy)


_STALLS = {
    CLAIMS: _Stall(
        entry_tags.WORKED_ON,
        _idle_claims,
        "Claims",
        "Ask each holder where it stands, or reassign it.",
    ),
    PHASES: _Stall(
        entry_tags.OPEN_PHASE,
        _idle_phases,
        "Open phases",
        "Complete each, or write it again with where it stands.",
    ),
}


def _examine(tx: Tx, subject: Subject) -> Verdict:
    """It costs a few look-ups for each channel, however many rows are idle there."""
    topic, ages, waits = subject.name, Ages(tx), []
    stall = _STALLS[topic]
    notices: dict[str, _Notice] = defaultdict(_Notice)
    is_heard = topic != CLAIMS or grants.reporters(tx)
    for channel in entry_tags.channels_with(tx, stall.tag) if is_heard else ():
        before = _idle_before(tx, ages, channel)
        for idle in stall.idle_in(tx, channel, before):
            for place, to in _places(tx, channel, idle.concerned).items():
                notices[place].idle.append(idle)
                notices[place].to.update(to)
        if (next_at := entry_tags.first_written_from(tx, stall.tag, channel, before)) is not None:
            waits.append(ages.since_timer(before) - ages.since_timer(next_at))
    return Verdict(_keep_standing(tx, topic, notices), min(waits, default=None))


RULE = Rule(Topic.stall, _examine)


def _idle_before(tx: Tx, ages: Ages, name: str) -> float:
    """Nobody can write in an archived channel, so nothing there counts."""
    channel = channels.get(tx, name)
    return -ALL if channel.is_archived else ages.moment_of(60 * channel.meta.sla_minutes)


def _keep_standing(tx: Tx, topic: str, notices: dict[str, _Notice]) -> int:
    withdrawn = 0
    for alert in alerts.active(tx, topic):
        row = alert.row(tx)
        notice = notices.get(row.channel)
        is_told = notice and _covers(tx, alert, notice) and notice.to <= set(row.to)
        if is_told and not row.is_retracted:
            # Forget those that moved, so that they are news if they stall again.
            alerts.record(tx, topic, alert.subject, row, notices.pop(row.channel).about)
        elif not channels.get(tx, row.channel).is_archived:
            why = "A newer list follows." if notice else "Nothing is idle any more."
            alerting.withdraw(tx, alert, why)
            withdrawn += 1
    for place, notice in notices.items():
        _post(tx, topic, place, notice)
    return withdrawn + len(notices)


def _covers(tx: Tx, alert: Alert, notice: _Notice) -> bool:
    told: dict[str, float] = defaultdict(lambda: -ALL)
    for channel, _, at in (it.rpartition("/") for it in alert.about):
        told[channel] = max(told[channel], tx.corrected(float(at)))
    return all(tx.corrected(it.newest.updated_at) <= told[it.newest.channel] for it in notice.idle)


def _places(tx: Tx, channel: str, concerned: list[str]) -> dict[str, list[str]]:
    """Where to report a stall in that channel, and whom to address in each place."""
    is_public = visibility.is_public(tx, channel)
    told = visibility.those_who_may_know(tx, concerned, channel)
    if not told and not is_public:
        told = visibility.those_who_may_know(tx, seats.operator_ids(tx), channel)
    places: dict[str, list[str]] = {built_in.open_alerts(tx): []} if is_public else {}
    for seat_id in told:
        if is_public and members.is_member(tx, HUB_ALERTS, seat_id):
            place = HUB_ALERTS
        elif members.is_member(tx, channel, seat_id):
            place = channel
        else:
            place = built_in.open_dm(tx, seat_id)
        places.setdefault(place, []).append(seat_id)
    return places or {channel: []}


def _post(tx: Tx, topic: str, place: str, notice: _Notice) -> None:
    stall, to = _STALLS[topic], sorted(notice.to)
    keys = (f"{idle.newest.channel}/{key}" for idle in notice.idle for key in idle.first_keys())
    first = sorted(itertools.islice(keys, limits.ALERT_KEYS))
    listed = alerting.Listing(first, sum(idle.total() for idle in notice.idle))
    body = (
        f"{stall.noun} untouched past their channel's response time: {listed.text}. {stall.remedy}"
    )
    data = listed.data(f"{topic}_keys", f"{topic}_left_out")
    data[f"{topic}_sig"] = alerting.signature([*first, *notice.about])
    row = log.announce(tx, place, body, status=Status.open if to else Status.fyi, to=to, data=data)
    alerts.record(tx, topic, "" if place == HUB_ALERTS else place, row, notice.about)
