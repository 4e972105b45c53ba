"""Alerts about a seat that leaves overdue debts unanswered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agora_server.core.tx import Tx
from agora_server.records import agenda, alerts, episodes, grants, visibility
from agora_server.records.agenda import Subject, Topic
from agora_server.records.debts import Owed
from agora_server.watchdog import alerting, debtors
from agora_server.watchdog.debtors import Debtor
from agora_server.watchdog.rule import Rule, Verdict

REPEAT_SECONDS = 6 * 3600
LURK_LATENESS = 2


@dataclass(frozen=True)
class Silence:
    neglected: Callable[[Debtor], Iterable[Owed]]
    grace_seconds: float
    diagnosis: str


def _unread_though_listening(debtor: Debtor) -> Iterable[Owed]:
    is_listening = debtor.reception == "armed" and debtor.has_overdue
    return debtor.unread(debtor.later_than(LURK_LATENESS)) if is_listening else ()


KINDS = {
    "dark": Silence(
        lambda debtor: debtor.later_than(1) if debtor.is_dark else (),
        0,
        "is offline. Start it, or give its work to another seat",
    ),
    "deaf": Silence(
        lambda debtor: debtor.later_than(1) if debtor.is_deaf else (),
        0,
        "is present, but its listener has stopped. Have it listen again",
    ),
    "lurk": Silence(
        _unread_though_listening, 600, "is listening, but reads nothing. Check its harness"
    ),
}


def _examine(tx: Tx, subject: Subject) -> Verdict:
    seat_id, actions = subject.name, 0
    debtor = Debtor(tx, seat_id) if debtors.is_watched(tx, seat_id) else None
    waits = debtors.seconds_until_unsignalled(tx, seat_id)
    for kind, silence in KINDS.items():
        holds = debtor is not None and any(silence.neglected(debtor))
        began, last = (
            episodes.observe(tx, kind, seat_id, holds=holds),
            alerts.latest(tx, kind, seat_id),
        )
        if last and last.is_active:
            if not holds:
                alerting.withdraw(tx, last, f"The {kind} episode of {seat_id} is over.")
                actions += 1
        elif debtor and began is not None:
            due_at = max(
                began + silence.grace_seconds, last.raised_at + REPEAT_SECONDS if last else 0
            )
            if due_at > tx.now:
                waits.append(due_at - tx.now)
            else:
                _raise(tx, kind, seat_id, list(silence.neglected(debtor)))
                actions += 1
    if debtor and (left := debtor.seconds_until_overdue) is not None:
        # A dark seat stays as it is until it is heard from, or its debts change.
        waits.append(agenda.NEVER if debtor.is_dark else left)
    return Verdict(actions, min(waits, default=None))


RULE = Rule(Topic.silence, _examine)


def episodes_of(tx: Tx, seat_id: str) -> dict[str, float]:
    """Since when each kind of silence has held, of those that have outlasted their grace."""
    return {
        kind: since
        for kind, silence in KINDS.items()
        if (since := episodes.since(tx, kind, seat_id)) and tx.now - since >= silence.grace_seconds
    }


def _raise(tx: Tx, kind: str, seat_id: str, neglected: list[Owed]) -> None:
    places = {debt.channel for debt in neglected}
    public = {channel for channel in places if visibility.is_public(tx, channel)}
    shown = next((debt for debt in neglected if debt.channel in public), None)
    example = f", such as {shown.channel}#{shown.seq}" if shown else ""
    body = f"{seat_id} {KINDS[kind].diagnosis}. Overdue on it: {len(neglected)}{example}."
    to = sorted(grant.seat for grant in grants.reporters(tx) if grant.seat != seat_id)
    row = alerting.post(tx, body, to, {"silence_alert": {"kind": kind, "agent_id": seat_id}})
    alerts.record(tx, kind, seat_id, row)
