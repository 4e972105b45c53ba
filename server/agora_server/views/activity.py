"""Whether the hub is moving."""

import time
from collections.abc import Sequence

from agora.protocol.names import HUB
from agora_generated.models.views import (
    Activity,
    ActivityRates,
    ActivitySlot,
    ActivityTally,
    ActivityTotals,
    ActivityWindows,
)
from agora_server.core.tx import Tx
from agora_server.records import traffic, visibility
from agora_server.records.seats import Seat
from agora_server.views.ages import seconds_or_none

MINUTE_SLOTS = 10
BUCKET_SLOTS = 6
BUCKET_SECONDS = 600


def for_seat(tx: Tx, seat: Seat) -> Activity:
    minutes = traffic.minutes_since(tx, tx.now - BUCKET_SLOTS * BUCKET_SECONDS)
    per_minute = _slots(minutes, tx.now, 60, MINUTE_SLOTS)
    per_bucket = _slots(minutes, tx.now, BUCKET_SECONDS, BUCKET_SLOTS)
    recent, hour = _sum(per_minute), _sum(per_bucket)
    last_rows = traffic.latest_since(tx, traffic.ANY_ROW, per_minute[0].start)
    last_at = max(last_rows.values(), default=None)
    active = {sender for sender, at in last_rows.items() if at >= per_minute[0].start}
    known = [it for it in active if it == HUB or visibility.knows_seat(tx, seat, it)]
    return Activity(
        now=tx.now,
        windows=ActivityWindows(
            per_minute_slots=MINUTE_SLOTS, bucket_seconds=BUCKET_SECONDS, bucket_slots=BUCKET_SLOTS
        ),
        per_minute=per_minute,
        per_bucket=per_bucket,
        totals=ActivityTotals(last_10m=recent, last_60m=hour),
        rate_per_minute=ActivityRates(
            last_10m=round(recent.total / 10, 2), last_60m=round(hour.total / 60, 2)
        ),
        active_seats=sorted(known),
        active_seat_count=len(active),
        last_message_at=last_at,
        quiet_for_seconds=seconds_or_none(last_at, tx.now),
        verdict=_verdict(recent.total, last_at),
    )


def _slots(minutes: list[traffic.Minute], now: float, width: int, count: int) -> list[ActivitySlot]:
    running = int(now // width) * width
    slots = []
    for start in range(running - (count - 1) * width, running + 1, width):
        tally = _sum([minute for minute in minutes if start <= minute.start < start + width])
        slots.append(ActivitySlot(start=start, label=_clock(start), **tally.model_dump()))
    return slots


def _sum(parts: Sequence[traffic.Minute | ActivitySlot]) -> ActivityTally:
    total, dm = sum(part.total for part in parts), sum(part.dm for part in parts)
    return ActivityTally(total=total, public=total - dm, dm=dm)


def _verdict(recent: int, last_at: float | None) -> str:
    if recent:
        return f"active — {recent} messages in the last 10 minutes ({recent / 10:.1f}/min)"
    return "silent — no messages yet" if last_at is None else f"quiet since {_clock(last_at)}"


def _clock(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))
