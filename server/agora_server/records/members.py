"""Memberships and cursors. Nothing here appends to a log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from agora_generated.models.channels import Member
from agora_server.core import portable
from agora_server.core.events import Changed, Evict
from agora_server.core.paging import ALL
from agora_server.core.tx import Tx
from agora_server.records.meta import META_KEY, Meta, parse_meta
from agora_server.records.seats import SeatDeleted

_IDS = f"SELECT {portable.comma_separated('seat')} FROM members WHERE channel = ?"


class MemberAdded(NamedTuple):
    """A fact, whose reactions `reactions.py` lists."""

    channel: str
    seat: str


class MemberRemoved(NamedTuple):
    """A fact: the seat is a member no longer, whatever the cause."""

    channel: str
    seat: str


class MemberLeft(NamedTuple):
    """A fact: the seat left or was kicked. Archiving and retiring do not signal it."""

    channel: str
    seat: str


@dataclass(slots=True)
class Membership:
    cursor: int
    head: int
    meta: Meta


def add(tx: Tx, channel: str, seat_id: str, role: str = "member") -> bool:
    """False if it is a member already."""
    sql = """INSERT INTO members (channel, seat, role, joined_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    if added := bool(tx.run(sql, channel, seat_id, role, tx.now)):
        tx.signal(MemberAdded(channel, seat_id))
    return added


def remove(tx: Tx, channel: str, seat_id: str) -> None:
    tx.run("DELETE FROM members WHERE channel = ? AND seat = ?", channel, seat_id)
    tx.signal(MemberRemoved(channel, seat_id))
    tx.emit(Evict(channel, seat_id))
    tx.emit(Changed("members", channel))
    tx.emit(Changed("members", channel, seat_id))


def drop_out(tx: Tx, channel: str, seat_id: str) -> None:
    remove(tx, channel, seat_id)
    tx.signal(MemberLeft(channel, seat_id))


def role_of(tx: Tx, channel: str, seat_id: str) -> str | None:
    sql = "SELECT role FROM members WHERE channel = ? AND seat = ?"
    role: str | None = tx.value(sql, channel, seat_id)
    return role


def is_member(tx: Tx, channel: str, seat_id: str) -> bool:
    return role_of(tx, channel, seat_id) is not None


def ids(tx: Tx, channel: str) -> list[str]:
    """Sorted."""
    # One row instead of many, because every post asks. An id holds no comma.
    listed = tx.value(_IDS, channel)
    return sorted(listed.split(",")) if listed else []


def roster(tx: Tx, channel: str, after: str = "", limit: int = ALL) -> list[Member]:
    rows = tx.all(
        """SELECT m.seat, m.role, s.about, s.mission, m.joined_at
        FROM members m JOIN seats s ON s.id = m.seat WHERE m.channel = ? AND m.seat > ?
        ORDER BY m.seat LIMIT ?""",
        *(channel, after, limit),
    )
    return [
        Member(
            channel=channel, agent_id=seat, role=role, about=about, mission=mission, joined_at=at
        )
        for seat, role, about, mission, at in rows
    ]


def channels_of(tx: Tx, seat_id: str) -> list[str]:
    return tx.column("SELECT channel FROM members WHERE seat = ? ORDER BY channel", seat_id)


def by_channel(tx: Tx, seat_ids: Iterable[str]) -> dict[str, list[str]]:
    """Which of these seats are in each channel that has any. Sorted."""
    found = defaultdict(list)
    sql = f"SELECT channel, seat FROM members WHERE seat {portable.AMONG} ORDER BY seat"
    for channel, seat_id in tx.all(sql, portable.among(seat_ids)):
        found[channel].append(seat_id)
    return found


def channels_as_joined(tx: Tx, seat_id: str) -> list[str]:
    """In the order that it joined them, which is that of lists that span its channels."""
    return [channel for _, channel in joined_by(tx, seat_id)]


def joined_by(tx: Tx, seat_id: str) -> list[tuple[float, str]]:
    """As `channels_as_joined`, each with the time."""
    sql = "SELECT joined_at, channel FROM members WHERE seat = ? ORDER BY joined_at, channel"
    return tx.all(sql, seat_id)


def owns_a_channel(tx: Tx, seat_id: str) -> bool:
    return tx.one("SELECT 1 FROM members WHERE seat = ? AND role = 'owner'", seat_id) is not None


def memberships_of(tx: Tx, seat_id: str) -> dict[str, Membership]:
    rows = tx.all(
        f"""SELECT m.channel, c.seq, (SELECT max(seq) FROM messages WHERE channel = m.channel),
            s.value
        FROM members m
        LEFT JOIN cursors c ON c.seat = m.seat AND c.channel = m.channel
        LEFT JOIN store s ON s.channel = m.channel AND s.key = '{META_KEY}'
        WHERE m.seat = ? ORDER BY m.channel""",
        seat_id,
    )
    return {
        channel: Membership(cursor or 0, head or 0, parse_meta(meta))
        for channel, cursor, head, meta in rows
    }


def colleagues_of(tx: Tx, seat_id: str, after: str = "", limit: int = ALL) -> list[str]:
    """The seat itself, and all who share a channel with it. Sorted."""
    found = {seat_id} if seat_id > after else set()
    sql = "SELECT seat FROM members WHERE channel = ? AND seat > ? ORDER BY seat LIMIT ?"
    for channel in channels_of(tx, seat_id):
        found.update(tx.column(sql, channel, after, limit))
    return sorted(found)[:limit]


def are_colleagues(tx: Tx, seat_id: str, other: str) -> bool:
    sql = """SELECT 1 FROM members mine JOIN members theirs ON theirs.channel = mine.channel
        WHERE mine.seat = ? AND theirs.seat = ? LIMIT 1"""
    return seat_id == other or tx.one(sql, seat_id, other) is not None


def cursor_of(tx: Tx, seat_id: str, channel: str) -> int:
    sql = "SELECT seq FROM cursors WHERE seat = ? AND channel = ?"
    return int(tx.value(sql, seat_id, channel) or 0)


def advance_cursor(tx: Tx, seat_id: str, channel: str, seq: int) -> None:
    tx.run(
        "INSERT INTO cursors (seat, channel, seq) VALUES (?, ?, ?) ON CONFLICT (seat, channel)"
        " DO UPDATE SET seq = excluded.seq WHERE excluded.seq > cursors.seq",
        *(seat_id, channel, max(seq, 0)),
    )
    tx.emit(Changed("reading", channel, seat_id))


def forget_cursors(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM cursors WHERE seat = ?", deleted.seat)


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("members", columns)


def add_imported_cursor(tx: Tx, **columns: object) -> None:
    tx.add_row("cursors", columns)
