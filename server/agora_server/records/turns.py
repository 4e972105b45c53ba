"""The record of each driven turn, and sums over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from agora_generated.models.usage import RecordTurn, Spend, Tokens, TurnRecord, UsageRow
from agora_server.core.tx import Tx
from agora_server.records.spending_limits import COST_DIGITS

_KINDS = ("input", "cache_read", "cache_write", "output")
_MOST_TOKENS = 10**10
_PLAIN = (
    *("number", "id", "seat", "cause", "channel", "task", "harness", "model", "ended_at"),
    *("seconds", "outcome", "total_tokens", "cost"),
)
_COLUMNS = ", ".join((*_PLAIN, "moved", *(f"{kind}_tokens" for kind in _KINDS)))


def add(tx: Tx, seat_id: str, turn_id: str, turn: RecordTurn) -> TurnRecord:
    given = (turn.tokens or Tokens()).model_dump(include=set(_KINDS), exclude_none=True)
    counts = {f"{kind}_tokens": min(count, _MOST_TOKENS) for kind, count in given.items()}
    told = {"cause", "channel", "task", "harness", "model", "seconds", "outcome", "cost"}
    ended_at = min(turn.started_at + turn.seconds, tx.now)
    derived = {
        "id": turn_id,
        "seat": seat_id,
        "ended_at": ended_at,
        "ended_second": int(ended_at),
        "moved": None if turn.moved is None else int(turn.moved),
        "total_tokens": sum(counts.values()) if counts else None,
    }
    tx.add_row("turns", turn.model_dump(mode="json", include=told) | counts | derived)
    return latest(tx, seat_id, None, 1)[0]


def find(tx: Tx, seat_id: str, turn_id: str) -> TurnRecord | None:
    row = tx.one(f"SELECT {_COLUMNS} FROM turns WHERE seat = ? AND id = ?", seat_id, turn_id)
    return _record(row) if row else None


def latest(tx: Tx, seat_id: str | None, before: int | None, limit: int) -> list[TurnRecord]:
    of_seat = "seat = ?1" if seat_id else "CAST(?1 AS TEXT) IS NULL"
    sql = f"""SELECT {_COLUMNS} FROM turns WHERE {of_seat} AND number < ?2
        ORDER BY number DESC LIMIT ?3"""
    return [_record(row) for row in tx.all(sql, seat_id or None, before or 2**62, limit)]


def _record(row: Sequence[Any]) -> TurnRecord:
    moved, *counts = row[len(_PLAIN) :]
    return TurnRecord(
        **dict(zip(_PLAIN, row, strict=False)),
        moved=None if moved is None else bool(moved),
        tokens=Tokens(**dict(zip(_KINDS, counts, strict=True))),
    )


# Sums

_GROUPS = {
    "seat": "NULL, seat",
    "task": "CASE WHEN task IS NOT NULL THEN channel END, task",
    "day": "NULL, (ended_second + ?5) / 86400",
}
_SUMS = (
    *("count(*)", "sum(seconds)", "count(total_tokens)", "count(cost)", "sum(cost)"),
    *("sum(total_tokens)", *(f"sum({kind}_tokens)" for kind in _KINDS)),
)
_BOTH_SUMS = ", ".join((*_SUMS, *(f"{it} FILTER (WHERE moved = 0)" for it in _SUMS)))


@dataclass(frozen=True)
class Selection:
    since: float
    seat: str | None = None
    team: str | None = None
    task: str | None = None


def total(tx: Tx, selection: Selection) -> UsageRow:
    return _sums(tx, selection, "NULL, NULL", "")[0]


def totals_by(tx: Tx, selection: Selection, by: str, utc_offset: int) -> list[UsageRow]:
    order = "GROUP BY 1, 2 ORDER BY 1 NULLS LAST, 2 NULLS LAST"
    return _sums(tx, selection, _GROUPS[by], order, *([utc_offset] if by == "day" else []))


def _key(key: str | int | None) -> str | None:
    """A day comes as its number since 1970."""
    return str(date(1970, 1, 1) + timedelta(days=key)) if isinstance(key, int) else key


def _sums(tx: Tx, selection: Selection, keys: str, order: str, *more: object) -> list[UsageRow]:
    rows = tx.all(
        f"""SELECT {keys}, {_BOTH_SUMS} FROM turns
        WHERE ended_at >= ?1 AND (seat = ?2 OR ?2 IS NULL)
        AND (seat IN (SELECT m.seat FROM members m WHERE m.channel = ?3) OR ?3 IS NULL)
        AND (task = ?4 OR ?4 IS NULL) {order}""",
        *(selection.since, selection.seat, selection.team, selection.task, *more),
    )
    half = len(_SUMS)
    return [
        UsageRow(
            key=_key(key), channel=channel, spent=_spend(sums[:half]), unmoved=_spend(sums[half:])
        )
        for channel, key, *sums in rows
    ]


def _spend(sums: Sequence[Any]) -> Spend:
    """SQL's sum of nothing is null, which is right for unknown figures but not for no turns."""
    turns, seconds, with_tokens, with_cost, cost, tokens, *counts = (
        sums if sums[0] else [0] * len(sums)
    )
    return Spend(
        turns=turns,
        seconds=round(seconds, 3),
        tokens=Tokens(**dict(zip(_KINDS, counts, strict=True))),
        total_tokens=tokens,
        cost=None if cost is None else round(cost, COST_DIGITS),
        turns_without_tokens=turns - with_tokens,
        turns_without_cost=turns - with_cost,
    )
