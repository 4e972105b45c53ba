"""Tells watchers what kind of thing has changed, and never what it has become."""

from collections.abc import Iterable

from agora_generated.models.push import Change
from agora_server.core.events import Changed
from agora_server.core.tx import Tx
from agora_server.records import members, visibility
from agora_server.records.entries import EntryWritten
from agora_server.records.files import FileChanged
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.members import MemberAdded
from agora_server.records.receipts import RowRead
from agora_server.records.seats import Seat, SeatChanged


def row_appended(tx: Tx, fact: RowAppended) -> None:
    tx.emit(Changed("messages", fact.row.channel))


def row_retracted(tx: Tx, fact: RowRetracted) -> None:
    tx.emit(Changed("messages", fact.tombstone.channel))


def row_read(tx: Tx, fact: RowRead) -> None:
    tx.emit(Changed("reading", fact.row.channel, fact.seat))


def entry_written(tx: Tx, fact: EntryWritten) -> None:
    tx.emit(Changed("store", fact.entry.channel))


def file_changed(tx: Tx, fact: FileChanged) -> None:
    tx.emit(Changed("files", fact.version.channel))


def member_added(tx: Tx, fact: MemberAdded) -> None:
    tx.emit(Changed("members", fact.channel))


def seat_changed(tx: Tx, _: SeatChanged) -> None:
    tx.emit(Changed("seats"))


def usage_changed(tx: Tx, _: object) -> None:
    tx.emit(Changed("usage"))


def shown_to(tx: Tx, seat: Seat, changes: Iterable[Changed]) -> list[Change]:
    """Even that something has happened in a channel is for its members alone."""

    def concerns(change: Changed) -> bool:
        if change.seat is not None:
            return change.seat == seat.id
        if change.channel is not None:
            return members.is_member(tx, change.channel, seat.id)
        return change.topic != "usage" or seat.operator

    shown = {(it.topic, it.channel or "") for it in changes if concerns(it)}
    return [Change(topic=topic, channel=channel or None) for topic, channel in sorted(shown)]


def presences(tx: Tx, seat: Seat) -> dict[str, str]:
    """Of the seats that it knows and that were heard from lately."""
    tracker = tx.memory.presence
    known = (it for it in tracker.heard_lately(tx.now) if visibility.knows_seat(tx, seat, it))
    return {other: tracker.activity(other, tx.now) for other in known}
