"""Channels, and the check that a caller is in one."""

from dataclasses import dataclass
from typing import NamedTuple

from agora.protocol import names
from agora_generated.models import channels as wire
from agora_server.core.paging import ALL
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records.meta import META_KEY, Meta, parse_meta
from agora_server.records.seats import Seat

_SELECT = f"""
    SELECT c.private, c.created_by, c.created_at, c.archived_at, s.value, m.role FROM channels c
    LEFT JOIN store s ON s.channel = c.name AND s.key = '{META_KEY}'
    LEFT JOIN members m ON m.channel = c.name AND m.seat = ?
    WHERE c.name = ?"""


@dataclass(slots=True)
class Channel:
    name: str
    private: bool
    created_by: str
    created_at: float
    is_archived: bool
    meta: Meta
    role: str | None
    """That of the seat for which the channel was looked up; None if it is not a member."""

    @property
    def is_dm(self) -> bool:
        return names.is_dm(self.name)

    def as_wire(self) -> wire.Channel:
        return wire.Channel(
            name=self.name,
            private=self.private,
            created_by=self.created_by,
            created_at=self.created_at,
        )


class ChannelArchived(NamedTuple):
    """A fact, whose reactions `reactions.py` lists."""

    channel: str


def find(tx: Tx, name: str, seat_id: str = "") -> Channel | None:
    """As that seat finds it. Every direct channel of two others looks alike, used or not."""
    found = _stored(tx, name, seat_id)
    is_member = found is not None and found.role is not None
    if seat_id and not is_member and names.is_dm(name) and not is_party(name, seat_id):
        return Channel(name, True, names.HUB, 0.0, False, Meta(), None)
    return found


def _stored(tx: Tx, name: str, seat_id: str) -> Channel | None:
    if (row := tx.one(_SELECT, seat_id, name)) is None:
        return None
    private, by, at, archived_at, meta, role = row
    return Channel(name, bool(private), by, at, archived_at is not None, parse_meta(meta), role)


def is_party(dm: str, seat_id: str) -> bool:
    return dm == names.dm_channel_name(seat_id, names.dm_peer(dm, seat_id))


def get(tx: Tx, name: str, seat_id: str = "") -> Channel:
    channel = find(tx, name, seat_id)
    if channel is None:
        detail = f"There is no channel {name!r}. List the channels to check the name."
        raise Refusal(Code.channel_not_found, detail)
    return channel


def enter(tx: Tx, seat: Seat, name: str) -> Channel:
    """The member check. Nobody passes it for an archived channel, which has no members."""
    channel = get(tx, name, seat.id)
    if channel.role is None:
        raise Refusal(Code.not_a_member, f"You are not a member of {name!r}. {_way_in(channel)}.")
    return channel


def _way_in(channel: Channel) -> str:
    if channel.is_dm:
        return "A direct channel is for its two seats. Send a DM to open your own"
    return "It is archived; an operator can reopen it" if channel.is_archived else "Join it first"


def refuse_if_archived(channel: Channel) -> None:
    if channel.is_archived:
        detail = f"{channel.name!r} is archived. An operator can reopen it."
        raise Refusal(Code.channel_archived, detail)


def refuse_if_closed(channel: Channel) -> None:
    if channel.meta.is_closed:
        detail = f"{channel.name!r} is closed. Its owner can set `state` to open in {META_KEY}."
        raise Refusal(Code.channel_closed, detail)


def insert(tx: Tx, name: str, *, private: bool, created_by: str) -> bool:
    """False if the name is taken."""
    sql = """INSERT INTO channels (name, private, created_by, created_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    return bool(tx.run(sql, name, private, created_by, tx.now))


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("channels", columns)


def set_archived(tx: Tx, name: str, is_archived: bool) -> None:
    sql = "UPDATE channels SET archived_at = ? WHERE name = ?"
    tx.run(sql, tx.now if is_archived else None, name)
    if is_archived:
        tx.signal(ChannelArchived(name))


def all_names(tx: Tx, after: str = "", limit: int = ALL) -> list[str]:
    """Sorted. Direct and archived channels too."""
    return tx.column("SELECT name FROM channels WHERE name > ? ORDER BY name LIMIT ?", after, limit)


def private_names(tx: Tx) -> list[str]:
    return tx.column("SELECT name FROM channels WHERE private")


def first_created_at(tx: Tx) -> float | None:
    at: float | None = tx.value("SELECT min(created_at) FROM channels")
    return at


_FIRST_NAMES = "SELECT name FROM ({} AND {} > ? ORDER BY 1 LIMIT ?) AS names"
_PUBLIC = "SELECT name FROM channels WHERE NOT private AND archived_at IS NULL"
_ARCHIVED = "SELECT name FROM channels WHERE archived_at IS NOT NULL"
_JOINED = "SELECT channel AS name FROM members WHERE seat = ?"
_LISTING = f"""
    SELECT c.name, c.private, c.created_by, mine.seat IS NOT NULL, c.archived_at IS NOT NULL,
        (SELECT count(*) FROM (SELECT 1 FROM members WHERE channel = c.name LIMIT ?) AS few),
        last.seq, last.created_at
    FROM channels c
    LEFT JOIN members mine ON mine.channel = c.name AND mine.seat = ?
    LEFT JOIN messages last ON last.channel = c.name
        AND last.seq = (SELECT max(seq) FROM messages WHERE channel = c.name)
    WHERE c.name IN ({_FIRST_NAMES.format(_JOINED, "channel")}
        UNION {_FIRST_NAMES.format(_PUBLIC, "name")} UNION {_FIRST_NAMES.format(_ARCHIVED, "name")})
    ORDER BY c.name LIMIT ?"""


def listing(
    tx: Tx, seat_id: str, after: str, limit: int, *, with_archived: bool, most_members: int
) -> list[wire.ChannelSummary]:
    """By name: the seat's own and the public ones, with no walk over others' private ones."""
    names = (seat_id, after, limit, after, limit, after, limit if with_archived else 0)
    return [
        wire.ChannelSummary(
            name=name,
            private=private,
            created_by=by,
            member=member,
            member_count=count,
            last_seq=seq or 0,
            last_at=at,
            archived=archived,
        )
        for name, private, by, member, archived, count, seq, at in tx.all(
            _LISTING, most_members, seat_id, *names, limit
        )
    ]
