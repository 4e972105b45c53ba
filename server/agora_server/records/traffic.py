"""How many rows each minute brought, and when each seat last did each kind of thing.

To keep a post cheap, the log is folded into the tables only at every `FOLD_ROWS`th row. A read adds
the few rows that have come since.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from agora.protocol.names import DM_PREFIX
from agora_generated.models.messages import Kind
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import claims, log
from agora_server.records.claims import Claim
from agora_server.records.entries import EntryWritten
from agora_server.records.log import RowAppended

FOLD_ROWS = 64
KEPT_MINUTES = 120

ANY_ROW = tuple(Kind)
POST = (Kind.message,)
_STORE = "store"
WRITE = (Kind.fs, _STORE)

_TRAFFIC = f"""SELECT {portable.rounded_down("created_at / 60")} AS minute, count(*),
    count(*) FILTER (WHERE substr(channel, 1, {len(DM_PREFIX)}) = '{DM_PREFIX}')
    FROM messages WHERE pos > ? GROUP BY minute"""
_KEEP_LATEST = f"""INSERT INTO last_acts (act, seat, at) VALUES (?, ?, ?) ON CONFLICT (act, seat)
    DO UPDATE SET at = {portable.greater_of("last_acts.at", "excluded.at")}"""


@dataclass(frozen=True)
class Minute:
    start: float
    total: int
    dm: int


def claim_write(channel: str) -> tuple[str]:
    """An act that is credited to the claim's holder."""
    return (claims.PREFIX + channel,)


def minutes_since(tx: Tx, start: float) -> list[Minute]:
    """In no order, and a minute may come in two parts."""
    found = tx.all("SELECT minute, total, dm FROM traffic WHERE minute >= ?", int(start // 60))
    found += tx.all(_TRAFFIC, _folded(tx))
    return [Minute(60.0 * minute, total, dm) for minute, total, dm in found if 60 * minute >= start]


def latest(tx: Tx, acts: tuple[str, ...], seat_ids: Collection[str]) -> dict[str, float]:
    """For each of these seats that has done any of these, when it last did."""
    sql = f"SELECT act, seat, at FROM last_acts WHERE act {AMONG} AND seat {AMONG}"
    return _latest_of(tx, acts, tx.all(sql, among(acts), among(seat_ids)))


def latest_since(tx: Tx, acts: tuple[str, ...], moment: float) -> dict[str, float]:
    """The same for all who have done so since then, and for the last to do so in any case."""
    sql = """SELECT act, seat, at FROM last_acts WHERE act = ?1
        AND at >= (SELECT coalesce(max(at), ?2) FROM last_acts WHERE act = ?1 AND at <= ?2)"""
    return _latest_of(tx, acts, [row for act in acts for row in tx.all(sql, act, moment)])


def _latest_of(
    tx: Tx, acts: tuple[str, ...], stored: list[tuple[str, str, float]]
) -> dict[str, float]:
    """Others may be among them, from the rows that are not folded yet."""
    moments = defaultdict(list)
    for act, seat_id, at in (*stored, *_acts_after(tx, _folded(tx))):
        if act in acts:
            moments[seat_id].append(at)
    return {seat_id: max(times) for seat_id, times in moments.items()}


def row_appended(tx: Tx, appended: RowAppended) -> None:
    if appended.row.pos % FOLD_ROWS:
        return
    folded = appended.row.pos - FOLD_ROWS
    tx.run(
        f"INSERT INTO traffic (minute, total, dm) {_TRAFFIC} ON CONFLICT (minute)"
        " DO UPDATE SET total = traffic.total + excluded.total, dm = traffic.dm + excluded.dm",
        folded,
    )
    tx.run_many(_KEEP_LATEST, _acts_after(tx, folded))
    tx.run("DELETE FROM traffic WHERE minute < ?", int(tx.now // 60) - KEPT_MINUTES)


def entry_written(tx: Tx, written: EntryWritten) -> None:
    entry = written.entry
    acts = [(_STORE, entry.updated_by, entry.updated_at)]
    if entry.key.startswith(claims.PREFIX):
        acts.append((*claim_write(entry.channel), Claim(entry).holder, entry.updated_at))
    tx.run_many(_KEEP_LATEST, acts)


def _acts_after(tx: Tx, pos: int) -> list[tuple[str, str, float]]:
    found = tx.all("SELECT kind, sender, created_at FROM messages WHERE pos > ?", pos)
    return [(kind, sender, tx.corrected(at)) for kind, sender, at in found]


def _folded(tx: Tx) -> int:
    """The position of the last row that the tables hold. Positions have no gaps."""
    head = log.last_pos(tx)
    return head - head % FOLD_ROWS
