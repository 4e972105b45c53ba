"""Takes messages back."""

import asyncio
import contextlib
from functools import partial

from agora_generated.models.messages import Kind, RetractedThread
from agora_server.core import properties
from agora_server.core.clock import ClockStepped
from agora_server.core.events import Scrub
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records import blobs, log
from agora_server.records.rows import Row
from agora_server.records.seats import Seat


def retract_one(tx: Tx, seat: Seat, row: Row) -> Row:
    _check_authority(seat, [row])
    if row.kind is not Kind.message:
        raise Refusal(Code.not_a_message, "Only messages can be retracted, not the hub's records.")
    return _retract(tx, seat, [row])[0]


def retract_thread(tx: Tx, seat: Seat, root: Row) -> RetractedThread:
    covered = log.with_descendants(tx, root)
    messages = [row for row in covered if row.kind is Kind.message]
    _check_authority(seat, messages)
    return RetractedThread(
        channel=root.channel,
        root=root.id,
        count=len(messages),
        already_retracted=[row.id for row in messages if row.is_retracted],
        skipped_non_messages=[row.id for row in covered if row.kind is not Kind.message],
        messages=[tombstone.as_message() for tombstone in _retract(tx, seat, messages)],
    )


def _check_authority(seat: Seat, messages: list[Row]) -> None:
    others = sorted({row.sender for row in messages} - {seat.id})
    if others and not seat.operator:
        raise Refusal(
            Code.author_required,
            f"You can retract only your own messages, and this covers {', '.join(others)}'s. "
            "Retract yours one by one, or ask an operator.",
        )


def _retract(tx: Tx, seat: Seat, messages: list[Row]) -> list[Row]:
    if served := [row.id for row in messages if not row.is_retracted]:
        tx.emit(Scrub(served))
    # Replies last, so that none has to bring a thread that is going anyway up to date.
    return [log.retract(tx, row, seat.id, tx.now) for row in messages]


SHRED_SECONDS = 1


async def shred_attachments(hub: RunningHub) -> None:
    """Piece by piece, since overwriting megabytes in one transaction would hold up every write."""
    dropped = hub.context.memory.dropped_blobs
    while True:
        await asyncio.sleep(SHRED_SECONDS)
        with contextlib.suppress(Refusal):  # the storage is away, so the work stays listed
            while dropped:
                channel, blob_id = dropped[0]
                step = partial(blobs.drop_a_piece, channel=channel, blob_id=blob_id)
                if not await hub.database.write(step):
                    dropped.popleft()


SETTLED_SECONDS = 60
"""After this long a scrub has run, and the system has written its pages out."""

_DONE_UNTIL = "scrubbed_until"


def resume(tx: Tx) -> None:
    blobs.drop_stray_pieces(tx)
    if unsure := _retracted(tx, until=float("inf")):
        tx.emit(Scrub(unsure))


def note_settled(tx: Tx) -> int:
    until = tx.now - SETTLED_SECONDS
    if settled := _retracted(tx, until):
        properties.put(tx, _DONE_UNTIL, repr(until))
    return len(settled)


def clock_stepped(tx: Tx, _: ClockStepped) -> None:
    """After a step back, the retractions to come must not pass for settled."""
    if float(properties.get(tx, _DONE_UNTIL) or 0) > tx.now - SETTLED_SECONDS:
        properties.put(tx, _DONE_UNTIL, repr(tx.now - SETTLED_SECONDS))


def _retracted(tx: Tx, until: float) -> list[str]:
    return log.ids_retracted_between(tx, float(properties.get(tx, _DONE_UNTIL) or 0), until)
