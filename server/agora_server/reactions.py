"""Everything that the hub does unasked, in the order in which it does it.

A reaction keeps what is derived from a record in step with it, whoever wrote the record: a request,
a sweep or an import. It never refuses. A rule about what may happen belongs to an action.
"""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from agora_server.actions import (
    built_in,
    gates,
    granting,
    retraction,
    vote_closing,
)
from agora_server.actions.tasks import choosing, following
from agora_server.attention import changes, delivery, unsettled
from agora_server.core.clock import ClockStepped
from agora_server.core.database import CorruptionMet
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records import (
    agenda,
    blobs,
    blocks,
    brakes,
    charter_receipts,
    citations,
    claims,
    deadlines,
    debts,
    decisions,
    entry_tags,
    first_answers,
    invites,
    log,
    members,
    open_questions,
    posted_once,
    ratings,
    receipts,
    rulings,
    sessions,
    spending_limits,
    task_events,
    traffic,
    votes,
)
from agora_server.records.blocks import SeatBlocked, SeatUnblocked
from agora_server.records.brakes import BrakeChanged
from agora_server.records.channels import ChannelArchived
from agora_server.records.debts import OwedChanged
from agora_server.records.entries import EntryWritten
from agora_server.records.files import FileChanged
from agora_server.records.log import RowAppended, RowRetracted, WordsErased
from agora_server.records.members import MemberAdded, MemberLeft, MemberRemoved
from agora_server.records.receipts import RowRead
from agora_server.records.seats import SeatChanged, SeatDeleted, SeatRetired
from agora_server.records.spending_limits import BudgetChanged
from agora_server.search.meaning import filling, models, vectors
from agora_server.search.words import damage, indexing, purging
from agora_server.search.words.indexing import DocumentAdded, DocumentRemoved
from agora_server.watchdog import (
    alerting,
    brake_alerts,
    cadence,
    dependencies,
    doctor,
    fleet,
    long_pause,
    marking,
    old_alerts,
    reminders,
    silence,
    stalls,
)
from agora_server.watchdog.rule import Rule

FactT = TypeVar("FactT")

WATCHDOG_SECONDS = 300


@dataclass(frozen=True)
class Sweep:
    """A write that recurs on the hub's clock. It returns how many things it did."""

    name: str
    every_seconds: float
    run: Callable[[Tx], int]
    has_more: Callable[[Tx], bool] = lambda _: False
    """While it has, it runs again at once. Other writes get their turns in between."""


def _watching(name: str, rule: Rule) -> Sweep:
    return Sweep(name, WATCHDOG_SECONDS, rule.run, rule.has_more)


def _on(
    fact: type[FactT], *reactions: Callable[[Tx, FactT], None]
) -> tuple[type, list[Callable[[Tx, Any], None]]]:
    return fact, list(reactions)


REACTIONS = dict(
    [
        _on(
            RowAppended,
            blobs.note_citations,
            unsettled.row_appended,
            delivery.row_appended,
            damage.unless_damaged(indexing.on_row),
            citations.row_appended,
            traffic.row_appended,
            votes.row_appended,
            changes.row_appended,
            marking.row_appended,
            following.row_appended,  # last, because it may append a row of its own
        ),
        _on(
            RowRetracted,
            unsettled.row_retracted,
            delivery.row_retracted,
            posted_once.release,
            damage.unless_damaged(indexing.on_retraction),
            citations.row_retracted,
            votes.row_retracted,
            following.row_retracted,
            changes.row_retracted,
            marking.row_retracted,
        ),
        # A vote's result is a copy of its words, so it is erased with them, also after an import.
        _on(
            WordsErased,
            blobs.drop_unheld,
            purging.on_erasure,
            vote_closing.retract_results,
            task_events.erase_words,
        ),
        _on(RowRead, unsettled.row_read, changes.row_read),
        _on(
            EntryWritten,
            damage.unless_damaged(indexing.on_entry),
            marking.entry_written,  # while the index still has a claim's last holder
            claims.keep_index,
            decisions.entry_written,
            traffic.entry_written,
            entry_tags.entry_written,
            changes.entry_written,
        ),
        _on(FileChanged, damage.unless_damaged(indexing.on_file), changes.file_changed),
        _on(OwedChanged, marking.owed_changed),
        _on(
            MemberAdded,
            debts.add_unread_criticals,
            open_questions.seat_moved,
            changes.member_added,
            marking.member_moved,
        ),
        _on(MemberRemoved, open_questions.seat_moved, marking.member_moved),
        _on(MemberLeft, ratings.drop_on_leaving, following.member_left),
        _on(
            SeatChanged,
            damage.unless_damaged(indexing.on_seat),
            changes.seat_changed,
            marking.seat_changed,
        ),
        _on(SeatRetired, ratings.drop_on_retiring, following.seat_retired),
        _on(SeatBlocked, following.seat_blocked, open_questions.seat_moved, marking.seat_changed),
        _on(SeatUnblocked, open_questions.seat_moved, marking.seat_changed),
        _on(ChannelArchived, following.channel_archived),
        _on(
            SeatDeleted,
            debts.forget_seat,
            members.forget_cursors,
            charter_receipts.forget_seat,
            receipts.forget,
            blocks.forget_seat,
            ratings.drop_on_deletion,
            rulings.forget_seat,
            brakes.forget_seat,
            spending_limits.forget_seat,
        ),
        _on(BrakeChanged, brake_alerts.on_brake, changes.usage_changed),
        _on(BudgetChanged, brake_alerts.on_budget, changes.usage_changed),
        _on(DocumentAdded, filling.wake),
        _on(DocumentRemoved, vectors.forget),
        _on(CorruptionMet, damage.on_corruption),
        _on(
            ClockStepped,
            retraction.clock_stepped,
            deadlines.move_stored,
            deadlines.move_remembered,
            agenda.mark_all,
        ),
    ]
)
"""What follows from each fact, inside the transaction that signals it."""

ON_START: list[Callable[[Tx], None]] = [
    unsettled.list_older_rows,
    built_in.ensure_commons,
    models.adopt_seed,
    log.finish_erasing,  # before `damage.on_start` may rebuild the index from the rows' words
    retraction.resume,
    doctor.note_first_start,
    damage.on_start,
    gates.note_start,
    entry_tags.tag_older_rows,
    marking.fill,
    old_alerts.move_private_ones,
]
"""One transaction, before the first request."""

SWEEPS = [
    Sweep("invites", 3600, invites.forget_expired),
    Sweep("sessions", 60, sessions.end_expired),
    Sweep("delegations", 10, granting.end_expired),
    Sweep("scrubbed", 600, retraction.note_settled),
    Sweep("first-answers", 60, first_answers.forget_expired),
    Sweep("stray-pieces", 3600, blobs.drop_stray_pieces),
    Sweep("purge", 5, purging.step),
    Sweep("vote", 30, vote_closing.publish_due),
    Sweep("task-leases", 5, following.sweep),
    Sweep("task-offers", 5, choosing.sweep),
    # The watchdog. Its readers are seated first, so that they are sent the alerts of this pass.
    Sweep("alert-readers", WATCHDOG_SECONDS, alerting.seat_readers),
    Sweep("agenda", WATCHDOG_SECONDS, marking.before_a_pass),
    _watching("dark", silence.RULE),
    _watching("re-ring", reminders.RULE),
    Sweep("fleet", WATCHDOG_SECONDS, fleet.sweep),
    Sweep("long-pause", WATCHDOG_SECONDS, long_pause.sweep),
    _watching("cadence", cadence.RULE),
    _watching("dependents", dependencies.SEATS),
    _watching("dependencies", dependencies.CLAIMS),
    _watching("stalls", stalls.RULE),
]
"""Those that are due run in this order, each in a transaction of its own."""

SERVICES: list[Callable[[RunningHub], Coroutine[None, None, None]]] = [
    filling.keep_filled,
    retraction.shred_attachments,
    damage.look_for_damage,
]
"""Background work that needs I/O. Each runs as a task until the hub stops."""
