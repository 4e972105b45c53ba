"""Writes a debt's notify line again, so that a listener that missed or dropped it wakes."""

import itertools

from agora_generated import limits
from agora_server.attention import delivery, envelopes, owed
from agora_server.core.events import Ring
from agora_server.core.paging import ALL
from agora_server.core.tx import Tx
from agora_server.records import agenda, log, rung_debts, threads
from agora_server.records.agenda import Subject, Topic
from agora_server.records.debts import Owed
from agora_server.watchdog import debtors
from agora_server.watchdog.debtors import Debtor
from agora_server.watchdog.rule import NEXT_PASS, Rule, Verdict

THRESHOLDS = (1, 2, 4)
"""Multiples of the channel's response time."""


def _examine(tx: Tx, subject: Subject) -> Verdict:
    waits = debtors.seconds_until_unsignalled(tx, subject.name)
    if not debtors.is_watched(tx, subject.name):
        return Verdict(0, min(waits, default=None))
    debtor = Debtor(tx, subject.name)
    if debtor.is_dark or debtor.is_deaf:
        return Verdict(0, agenda.NEVER if debtor.is_dark else NEXT_PASS)
    viewer, through = debtor.viewer, rung_debts.through(tx, debtor.id)
    lateness = {debt: viewer.lateness(debt) for debt in owed.oldest_first(viewer, ALL, through)}
    due = _newly_later(tx, debtor.id, lateness)
    if debtor.reception == "armed":
        in_time = (debt for debt, times in lateness.items() if times <= 1)
        due += [debt.root for debt in debtor.unread(in_time)]
    _ring(debtor, due)
    waits += [
        (threshold - times) * viewer.sla_seconds(debt.channel)
        for debt, times in lateness.items()
        for threshold in THRESHOLDS
        if times <= threshold
    ]
    return Verdict(len(due), min(waits, default=None))


RULE = Rule(Topic.reminder, _examine)


def _newly_later(tx: Tx, seat_id: str, lateness: dict[Owed, float]) -> list[int]:
    """Where the overdue debts are that have passed a threshold since they were last rung."""
    passed = {debt.root: sum(times > it for it in THRESHOLDS) for debt, times in lateness.items()}
    rung_out = list(itertools.takewhile(lambda root: passed[root] == len(THRESHOLDS), passed))
    overdue = {root: thresholds for root, thresholds in passed.items() if thresholds}
    return rung_debts.advance(tx, seat_id, overdue, max(rung_out, default=0))


def _ring(debtor: Debtor, roots: list[int]) -> None:
    tx = debtor.viewer.tx
    shown, rest = roots[: limits.RINGS_PER_PASS], roots[limits.RINGS_PER_PASS :]
    for envelope in envelopes.for_viewer(debtor.viewer, threads.at(tx, shown).values()):
        tx.emit(Ring(debtor.id, envelope))
    if rest:
        text = f"{len(rest)} more of your debts are due for a reminder. Read what you owe."
        delivery.ring_doorbell(tx, debtor.id, log.at(tx, rest[0]), "More is owed", text)
