"""Seats, and the facts that a change to one gives rise to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from agora.protocol.names import HUB
from agora.protocol.text import did_you_mean
from agora_generated.models.identity import AgentInfo, RetiredAgent
from agora_server.core.paging import ALL
from agora_server.core.portable import AMONG, among
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx

_COLUMNS = "id, name, about, mission, operator, created_at, retired_at, deleted_at"


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    about: str
    mission: str
    operator: bool
    created_at: float
    retired_at: float | None = None
    deleted_at: float | None = None

    def __post_init__(self) -> None:
        self.operator = bool(self.operator)

    @property
    def is_active(self) -> bool:
        return self.retired_at is None

    def as_agent(self) -> AgentInfo:
        return AgentInfo(
            id=self.id,
            name=self.name,
            about=self.about,
            operator=self.operator,
            created_at=self.created_at,
        )


def find(tx: Tx, seat_id: str) -> Seat | None:
    """Retired and deleted seats are found too."""
    row = tx.one(f"SELECT {_COLUMNS} FROM seats WHERE id = ?", seat_id)
    return Seat(*row) if row else None


_BY_KEY = f"""
    SELECT {_COLUMNS}, EXISTS (SELECT 1 FROM blocks WHERE scope = '{HUB}' AND seat = id)
    FROM seats WHERE key_hash = ?"""


def with_key(tx: Tx, key_hash: str) -> tuple[Seat, bool] | None:
    """And whether it was ever blocked from the hub, which saves most requests a second query."""
    if (row := tx.one(_BY_KEY, key_hash)) is None:
        return None
    *columns, was_ever_blocked = row
    return Seat(*columns), bool(was_ever_blocked)


def get(tx: Tx, seat_id: str) -> Seat:
    seat = find(tx, seat_id)
    if seat is None:
        raise not_found(seat_id)
    return seat


def get_undeleted(tx: Tx, seat_id: str) -> Seat:
    seat = get(tx, seat_id)
    if seat.deleted_at is not None:
        raise Refusal(Code.agent_deleted, f"{seat_id!r} was deleted. Register a new id instead.")
    return seat


def get_among_all(tx: Tx, seat_id: str) -> Seat:
    """As `get_undeleted`, for a caller to whom any seat may be suggested."""
    if find(tx, seat_id) is None:
        raise not_found(seat_id, [seat.id for seat in all_active(tx)])
    return get_undeleted(tx, seat_id)


def not_found(seat_id: str, near: Iterable[str] = ()) -> Refusal:
    """`near` are the ids that may be suggested to the caller."""
    remedy = did_you_mean(seat_id, near) or " Check the id."
    return Refusal(Code.agent_not_found, f"There is no seat {seat_id!r}.{remedy}")


def is_retired(tx: Tx, seat_id: str) -> bool:
    found = find(tx, seat_id)
    return found is not None and not found.is_active


def is_active(tx: Tx, seat_id: str) -> bool:
    seat = find(tx, seat_id)
    return seat is not None and seat.is_active


def is_operator(tx: Tx, seat_id: str) -> bool:
    return bool(tx.value("SELECT operator FROM seats WHERE id = ?", seat_id))


def all_active(tx: Tx, after: str = "", limit: int = ALL) -> list[Seat]:
    """By id."""
    sql = f"SELECT {_COLUMNS} FROM seats WHERE retired_at IS NULL AND id > ? ORDER BY id LIMIT ?"
    return [Seat(*row) for row in tx.all(sql, after, limit)]


def with_ids(tx: Tx, seat_ids: Iterable[str]) -> list[Seat]:
    """By id."""
    rows = tx.all(f"SELECT {_COLUMNS} FROM seats WHERE id {AMONG} ORDER BY id", among(seat_ids))
    return [Seat(*row) for row in rows]


def workers_among(tx: Tx, seat_ids: Iterable[str]) -> list[str]:
    """Those that are not operators, retired or blocked from the hub."""
    sql = f"""SELECT id FROM seats WHERE id {AMONG} AND NOT operator AND retired_at IS NULL
        AND NOT EXISTS (SELECT 1 FROM blocks WHERE scope = '{HUB}' AND seat = id
            AND (expires_at IS NULL OR expires_at > ?))"""
    return tx.column(sql, among(seat_ids), tx.now)


def operator_ids(tx: Tx) -> list[str]:
    return tx.column("SELECT id FROM seats WHERE operator ORDER BY id")


def all_ever(tx: Tx) -> list[Seat]:
    """Oldest first, retired and deleted ones too."""
    return [Seat(*row) for row in tx.all(f"SELECT {_COLUMNS} FROM seats ORDER BY created_at")]


def all_retired(tx: Tx, after: tuple[float, str], limit: int) -> list[RetiredAgent]:
    """The latest first, without the deleted. `after` is a time and an id."""
    rows = tx.all(
        "SELECT id, retired_reason, retired_at FROM seats"
        " WHERE retired_at IS NOT NULL AND deleted_at IS NULL AND (retired_at, id) < (?, ?)"
        " ORDER BY retired_at DESC, id DESC LIMIT ?",
        *(*after, limit),
    )
    return [RetiredAgent(id=seat, reason=why, retired_at=at) for seat, why, at in rows]


def retirement_reason(tx: Tx, seat_id: str) -> str:
    return str(tx.value("SELECT retired_reason FROM seats WHERE id = ?", seat_id))


class Key(NamedTuple):
    seat: str
    seat_created_at: float
    digest: str
    number: int
    """How often the seat's key has been replaced."""


def all_keys(tx: Tx, *, numbered: bool = True) -> list[Key]:
    """A database in format 1 has no numbers."""
    number = "key_number" if numbered else "0"
    sql = f"SELECT id, created_at, key_hash, {number} FROM seats WHERE key_hash IS NOT NULL"
    return [Key(*row) for row in tx.all(sql)]


def owners_by_key_hash(tx: Tx) -> dict[str, str]:
    return dict(tx.all("SELECT key_hash, id FROM seats WHERE key_hash IS NOT NULL ORDER BY id"))


def add(tx: Tx, seat: Seat, key_hash: str) -> None:
    tx.run(
        "INSERT INTO seats (id, name, about, mission, operator, created_at, key_hash)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(seat.id, seat.name, seat.about, seat.mission, seat.operator, seat.created_at, key_hash),
    )


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("seats", columns)


def set_about(tx: Tx, seat_id: str, about: str) -> None:
    tx.run("UPDATE seats SET about = ? WHERE id = ?", about, seat_id)


def set_mission(tx: Tx, seat_id: str, mission: str) -> None:
    tx.run("UPDATE seats SET mission = ? WHERE id = ?", mission, seat_id)


def set_key(tx: Tx, seat_id: str, key_hash: str) -> None:
    """A trigger adds one to the key's number."""
    tx.run("UPDATE seats SET key_hash = ? WHERE id = ?", key_hash, seat_id)


def restore_key(tx: Tx, key: Key) -> None:
    set_key(tx, key.seat, key.digest)
    tx.run(
        "UPDATE seats SET key_number = ?1 WHERE id = ?2 AND key_number < ?1", key.number, key.seat
    )


def mark_retired(tx: Tx, seat_id: str, reason: str, at: float) -> None:
    """A seat that is retired already keeps its time."""
    sql = "UPDATE seats SET retired_at = coalesce(retired_at, ?), retired_reason = ? WHERE id = ?"
    tx.run(sql, at, reason, seat_id)


def mark_active(tx: Tx, seat_id: str) -> None:
    tx.run("UPDATE seats SET retired_at = NULL, retired_reason = '' WHERE id = ?", seat_id)


def mark_deleted(tx: Tx, seat_id: str) -> None:
    """The id stays taken."""
    tx.run(
        "UPDATE seats SET name = '', about = '', mission = '', key_hash = NULL, deleted_at = ?"
        " WHERE id = ?",
        *(tx.now, seat_id),
    )


class SeatChanged(NamedTuple):
    """It was registered, described anew, retired, brought back or deleted."""

    seat: str


class SeatRetired(NamedTuple):
    seat: str


class SeatDeleted(NamedTuple):
    seat: str
