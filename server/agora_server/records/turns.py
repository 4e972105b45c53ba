"""The record of each driven turn, and sums over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from agora_generated.models.usage import RecordTurn, Spend, Tokens, TurnRecord, UsageRow
from agora_server.core.paging import ALL, Key, bad_cursor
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
    tx.run_many(_ADD_TO_TOTALS, [(whose, seat_id, turn_id) for whose in (seat_id, _HUB)])
    return latest(tx, seat_id, None, 1)[0]


def find(tx: Tx, seat_id: str, turn_id: str) -> TurnRecord | None:
    row = tx.one(f"SELECT {_COLUMNS} FROM turns WHERE seat = ? AND id = ?", seat_id, turn_id)
    return _record(row) if row else None


def latest(
    tx: Tx, seat_id: str | None, before: int | None, limit: int, *, only_failed: bool = False
) -> list[TurnRecord]:
    failed = "AND outcome IN ('failed', 'timeout')" if only_failed else ""
    of_seat = "seat = ?1" if seat_id else "CAST(?1 AS TEXT) IS NULL"
    sql = f"""SELECT {_COLUMNS} FROM turns WHERE {of_seat} AND number < ?2 {failed}
        ORDER BY number DESC LIMIT ?3"""
    return [_record(row) for row in tx.all(sql, seat_id or None, before or ALL, limit)]


def _record(row: Sequence[Any]) -> TurnRecord:
    moved, *counts = row[len(_PLAIN) :]
    return TurnRecord(
        **dict(zip(_PLAIN, row, strict=False)),
        moved=None if moved is None else bool(moved),
        tokens=Tokens(**dict(zip(_KINDS, counts, strict=True))),
    )


# Sums

_FIGURES = ("cost", "total_tokens", *(f"{kind}_tokens" for kind in _KINDS))
_TOTALS = ("turns", "seconds", "with_tokens", "with_cost", *_FIGURES)
_OF_A_TURN = (
    "1",
    "seconds",
    *(f"CASE WHEN {it} IS NULL THEN 0 ELSE 1 END" for it in ("total_tokens", "cost")),
    *_FIGURES,
)
_ADD_TO_TOTALS = f"""INSERT INTO turn_totals AS kept (seat, unmoved, {", ".join(_TOTALS)})
    SELECT ?, CASE WHEN moved = 0 THEN 1 ELSE 0 END, {", ".join(_OF_A_TURN)} FROM turns
    WHERE seat = ? AND id = ? ON CONFLICT (seat, unmoved) DO UPDATE SET """ + ", ".join(
    f"{it} = coalesce(kept.{it} + excluded.{it}, kept.{it}, excluded.{it})" for it in _TOTALS
)
_HUB = ""
"""The seat under which `turn_totals` has the sums of all."""
_DAY = 86400
_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Selection:
    since: float
    seat: str | None = None
    team: str | None = None
    task: str | None = None

    @property
    def table(self) -> str:
        """The running sums know no time and no task."""
        return "turns" if self.since or self.task else "turn_totals"


def total(tx: Tx, selection: Selection) -> UsageRow:
    if selection.table == "turn_totals" and not (selection.seat or selection.team):
        return _sums(tx, selection, selection.table, "NULL, NULL", "seat = ?", _HUB)[0]
    return _sums(tx, selection, selection.table, "NULL, NULL", "TRUE")[0]


def by_seat(tx: Tx, selection: Selection, after: str, limit: int) -> list[UsageRow]:
    tail = "seat > ? GROUP BY seat ORDER BY seat LIMIT ?"
    return _sums(tx, selection, selection.table, "NULL, seat", tail, after, limit)


def by_task(tx: Tx, selection: Selection, after: Key, limit: int) -> Iterator[UsageRow]:
    """After a `task_place`. Those without a channel come last, and then the turns without one."""
    groups = "task <> '' AND {} GROUP BY channel, task ORDER BY channel, task LIMIT ?"
    if after[0] < 1:
        tail = groups.format("channel IS NOT NULL AND (channel, task) > (?, ?)")
        start = after[1:] if after[0] == 0 else ("", "")
        yield from _sums(tx, selection, "turns", "channel, task", tail, *start, limit)
    if after[0] < 2:
        tail, start = groups.format("channel IS NULL AND task > ?"), after[2] * (after[0] == 1)
        yield from _sums(tx, selection, "turns", "channel, task", tail, start, limit)
        rest = _sums(tx, selection, "turns", "NULL, NULL", "coalesce(task, '') = ''")
        yield from (row for row in rest if row.spent.turns)


def task_place(row: UsageRow) -> Key:
    return (row.channel is None) + (row.key is None), row.channel or "", row.key or ""


def by_day(tx: Tx, selection: Selection, utc_offset: int, after: str) -> Iterator[UsageRow]:
    """`after` is a day as a row names it, or empty. Each costs the turns of that day."""
    where, values = _where(selection)
    sql = f"SELECT min(ended_at) FROM turns WHERE {where} AND ended_at >= ?"
    start = (_day_number(after) + 1) * _DAY - utc_offset if after else 0
    while (first := tx.value(sql, *values, start)) is not None:
        day = int(first + utc_offset) // _DAY
        start = (day + 1) * _DAY - utc_offset
        within = "ended_at >= ? AND ended_at < ?"
        (row,) = _sums(tx, selection, "turns", "NULL, NULL", within, first, start)
        row.key = str(_EPOCH + timedelta(days=day))
        yield row


def _day_number(day: str) -> int:
    try:
        return (date.fromisoformat(day) - _EPOCH).days
    except ValueError:
        raise bad_cursor() from None


def _where(selection: Selection) -> tuple[str, list[object]]:
    conditions = {
        "ended_at >= ?": selection.since,
        "task = ?": selection.task,
        "seat = ?": selection.seat,
        "seat IN (SELECT m.seat FROM members m WHERE m.channel = ?)": selection.team,
    }
    given = {sql: value for sql, value in conditions.items() if value}
    return " AND ".join(given) or "TRUE", list(given.values())


def _sums(
    tx: Tx, selection: Selection, table: str, keys: str, tail: str, *more: object
) -> list[UsageRow]:
    terms, unmoved = (_OF_A_TURN, "moved = 0") if table == "turns" else (_TOTALS, "unmoved = 1")
    sums = [f"sum({it}){only}" for only in ("", f" FILTER (WHERE {unmoved})") for it in terms]
    where, values = _where(selection)
    sql = f"SELECT {keys}, {', '.join(sums)} FROM {table} WHERE {where} AND {tail}"
    half = len(terms)
    return [
        UsageRow(key=key, channel=channel, spent=_spend(row[:half]), unmoved=_spend(row[half:]))
        for channel, key, *row in tx.all(sql, *values, *more)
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
