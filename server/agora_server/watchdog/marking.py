"""Puts on the agenda whatever a change could give a rule of the watchdog something to say about."""

from collections.abc import Iterable

from agora.protocol.names import HUB
from agora_server.core import properties
from agora_server.core.tx import Tx
from agora_server.records import agenda, alerts, claims, entry_tags, grants, members, phases, seats
from agora_server.records.agenda import Subject, Topic
from agora_server.records.blocks import SeatBlocked, SeatUnblocked
from agora_server.records.claims import Claim
from agora_server.records.debts import OwedChanged
from agora_server.records.entries import EntryWritten
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.members import MemberAdded, MemberRemoved
from agora_server.records.meta import META_KEY
from agora_server.records.seats import SeatChanged
from agora_server.watchdog import alerting, cadence, stalls

_FILLING_DUE = "agenda_to_fill"
_REPORTERS = "reporters_watched"


def before_a_pass(tx: Tx) -> int:
    """For what signals no fact: a seat that is heard from, and a grant that begins or ends."""
    tracker, reporters = tx.memory.presence, grants.reporters(tx)
    present = tracker.present(tx.now)
    armed = [it for it in present if tracker.reception(it, tx.now) == "armed"]
    agenda.mark_listed(tx, Topic.silence, present)
    agenda.mark_listed(tx, Topic.reminder, present, due_from=agenda.NEVER)
    agenda.mark_listed(tx, Topic.reminder, armed)
    _debtors(tx, [grant.seat for grant in reporters])
    signature = alerting.signature(sorted((grant.seat, grant.scope) for grant in reporters))
    if properties.get(tx, _REPORTERS) != signature:
        properties.put(tx, _REPORTERS, signature)
        _stalls(tx, stalls.CLAIMS)
    return 0


def fill(tx: Tx) -> None:
    """For a database from before the agenda."""
    if properties.get(tx, _FILLING_DUE) is None:
        return
    _debtors(tx, [seat.id for seat in seats.all_ever(tx)])
    live = claims.all_live(tx)
    agenda.mark(tx, Topic.dependency, [Subject(key, channel) for channel, key, _ in live])
    agenda.mark(tx, Topic.cadence, {Subject(holder, channel) for channel, _, holder in live})
    agenda.mark(tx, Topic.cadence, map(cadence.subject_of, alerts.active(tx, cadence.TOPIC)))
    _stalls(tx, stalls.CLAIMS, stalls.PHASES)
    properties.delete(tx, _FILLING_DUE)


def owed_changed(tx: Tx, changed: OwedChanged) -> None:
    _debtors(tx, changed.seats)


def seat_changed(tx: Tx, changed: SeatChanged | SeatBlocked | SeatUnblocked) -> None:
    _debtors(tx, [changed.seat])
    _stalls(tx, stalls.CLAIMS, stalls.PHASES)


def member_moved(tx: Tx, moved: MemberAdded | MemberRemoved) -> None:
    _debtors(tx, [moved.seat])
    _stalls(tx, stalls.CLAIMS, stalls.PHASES)
    agenda.mark(tx, Topic.cadence, [Subject(moved.seat, moved.channel)])
    agenda.mark(tx, Topic.dependent, [Subject(moved.seat)])


def row_appended(tx: Tx, appended: RowAppended) -> None:
    """It may be the reply that a parked claim waits for."""
    if appended.row.parent_sender == HUB and appended.row.sender != HUB:
        agenda.mark(tx, Topic.dependent, [Subject(appended.row.sender)])


def row_retracted(tx: Tx, retracted: RowRetracted) -> None:
    row = retracted.as_posted
    if HUB in (row.sender, row.parent_sender):
        agenda.mark(tx, Topic.dependent, map(Subject, (row.sender, *row.to)))
        _stalls(tx, stalls.CLAIMS, stalls.PHASES)


def entry_written(tx: Tx, written: EntryWritten) -> None:
    entry = written.entry
    if not written.is_heartbeat:
        waiting = entry_tags.places(tx, entry_tags.waiting_on(*entry.place))
        agenda.mark(tx, Topic.dependency, map(Subject._make, waiting))
    if entry.key.startswith(claims.PREFIX):
        _claim(tx, Claim(entry))
    elif entry.key.startswith(phases.PREFIX):
        _stalls(tx, stalls.PHASES)
    elif entry.key == META_KEY:  # the response time
        _debtors(tx, members.ids(tx, entry.channel))
        _stalls(tx, stalls.CLAIMS, stalls.PHASES)


def _claim(tx: Tx, claim: Claim) -> None:
    channel, key = claim.entry.place
    holders = {claim.holder, claims.holder_of(tx, channel, key) or claim.holder}
    _debtors(tx, holders)  # a claim may stand for an answer
    agenda.mark(tx, Topic.cadence, [Subject(holder, channel) for holder in holders])
    if claim.is_parked or claim.waiting_on:
        agenda.mark(tx, Topic.dependency, [Subject(key, channel)])
    if not claim.is_of_task:
        _stalls(tx, stalls.CLAIMS)


def _debtors(tx: Tx, seat_ids: Iterable[str]) -> None:
    subjects = list(map(Subject, seat_ids))
    for topic in Topic.silence, Topic.reminder:
        agenda.mark(tx, topic, subjects)


def _stalls(tx: Tx, *kinds: str) -> None:
    agenda.mark(tx, Topic.stall, map(Subject, kinds))
