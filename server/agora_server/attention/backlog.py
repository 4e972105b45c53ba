"""The rows that a socket asks to have replayed."""

from collections.abc import Mapping
from typing import NamedTuple

from agora_generated.models.attention import Envelope
from agora_server.attention import envelopes
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import log, threads
from agora_server.records.seats import Seat

PAGE_ROWS = 100


class Page(NamedTuple):
    envelopes: list[Envelope]
    last_seq: int


def page(tx: Tx, seat: Seat, channel: str, after: int) -> Page | None:
    """None at the end of the log, or once the seat is no longer a member."""
    viewer = Viewer(tx, seat.id)
    found = threads.after(tx, channel, after, PAGE_ROWS) if channel in viewer.channels else []
    if not found:
        return None
    sent = [thread for thread in found if thread.row.sender != seat.id or thread.row.is_retracted]
    return Page(envelopes.for_viewer(viewer, sent), found[-1].row.seq)


def tombstones(tx: Tx, seat: Seat, seen: Mapping[str, int], since: float) -> list[Envelope]:
    """Of the rows up to each channel's seq in `seen`, those retracted at or after `since`."""
    viewer, start = Viewer(tx, seat.id), tx.corrected(since)
    missed = [
        pos
        for pos, channel, seq, at in log.retracted_places(tx)
        if seq <= seen.get(channel, 0) and channel in viewer.channels and tx.corrected(at) >= start
    ]
    return envelopes.for_viewer(viewer, list(threads.at(tx, missed).values()))
