"""Reads and writes store rows, applying none of the rules of their keys."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from agora_generated.models.store import StoreKey
from agora_generated.models.views import BoardDecision
from agora_server.core import portable
from agora_server.core.paging import ALL, Key
from agora_server.core.portable import AMONG, among
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx, prefix_bounds

_SELECT = "SELECT e.channel, e.key, e.version, e.updated_by, e.updated_at, e.value FROM store e"
_INSERT = "INSERT INTO store (channel, key, version, updated_by, updated_at, value)"
# SQLite would compare bare values with the bounds of the partial indexes, and plan each run anew.
_HAS_PREFIX = "e.key >= CAST(? AS TEXT) AND e.key < CAST(? AS TEXT)"

# The bounds are spelled as the index has them.
_DECISIONS = f"""store {portable.indexed_by("decisions_by_age")}
    WHERE channel = ? AND key >= 'decision:' AND key < 'decision;'"""


@dataclass(frozen=True, slots=True)
class Entry:
    channel: str
    key: str
    version: int
    updated_by: str
    updated_at: float
    value: Any

    @property
    def place(self) -> tuple[str, str]:
        return self.channel, self.key

    @property
    def fields(self) -> dict[str, Any]:
        """The value if it is an object, else an empty one."""
        return self.value if isinstance(self.value, dict) else {}


class EntryWritten(NamedTuple):
    """A fact, whose reactions `reactions.py` lists."""

    entry: Entry
    is_heartbeat: bool = False
    is_new: bool = False


class Placed(NamedTuple):
    place: Key
    """A time, a channel and a key."""
    entry: Entry


START: Key = (-ALL, "", "")
"""Before every `Placed`."""


def find(tx: Tx, channel: str, key: str) -> Entry | None:
    return next(iter(_select(tx, "WHERE e.channel = ? AND e.key = ?", channel, key)), None)


def get(tx: Tx, channel: str, key: str) -> Entry:
    entry = find(tx, channel, key)
    if entry is None:
        detail = f"The store of {channel!r} has no key {key[:200]!r}. List its keys to check."
        raise Refusal(Code.store_key_not_found, detail)
    return entry


def in_channel(tx: Tx, channel: str, prefix: str, after: str = "", limit: int = ALL) -> list[Entry]:
    """By key."""
    first, end = prefix_bounds(prefix)
    tail = f"WHERE e.channel = ? AND {_HAS_PREFIX} AND e.key <> ? ORDER BY e.key LIMIT ?"
    return _select(tx, tail, channel, max(first, after), end, after, limit)


def in_every_channel(tx: Tx, prefix: str) -> list[Entry]:
    # Naming the channels lets the index be used for each.
    tail = f"WHERE e.channel IN (SELECT name FROM channels) AND {_HAS_PREFIX}"
    return _select(tx, tail, *prefix_bounds(prefix))


def oldest_first(tx: Tx, prefix: str) -> list[Entry]:
    """Reads the whole store."""
    return _select(tx, f"WHERE {_HAS_PREFIX} ORDER BY e.updated_at", *prefix_bounds(prefix))


def in_channels_of(tx: Tx, seat_id: str, prefix: str) -> list[Entry]:
    """By channel in the order joined, and within one the latest first."""
    tail = f"""JOIN members m ON m.channel = e.channel WHERE m.seat = ? AND {_HAS_PREFIX}
        ORDER BY m.joined_at, m.channel, e.updated_at DESC"""
    return _select(tx, tail, seat_id, *prefix_bounds(prefix))


def with_key(tx: Tx, key: str, within: Sequence[str]) -> list[Entry]:
    """In the order of those channels."""
    return in_order(
        _select(tx, f"WHERE e.channel {AMONG} AND e.key = ?", among(within), key), within
    )


def tagged(tx: Tx, tag: str, limit: int = ALL) -> list[Entry]:
    """By channel and key."""
    return _listed_in(tx, "entry_tags WHERE tag = ? ORDER BY channel, key LIMIT ?", tag, limit)


def tagged_in(tx: Tx, tag: str, channel: str) -> list[Entry]:
    """By key."""
    return _listed_in(tx, "entry_tags WHERE tag = ? AND channel = ?", tag, channel)


def tagged_for(tx: Tx, seat_id: str, tag: str, after: Key, limit: int) -> list[Placed]:
    """In the seat's channels, in the order that it joined them, and then by key."""
    return _in_channels_of(tx, seat_id, ("entry_tags i WHERE tag = ?", tag), after, limit)


def live_claims_for(tx: Tx, seat_id: str, after: Key, limit: int) -> list[Placed]:
    """Everyone's, in the order of `tagged_for`."""
    return _in_channels_of(tx, seat_id, ("live_claims i WHERE TRUE",), after, limit)


def tagged_by_age(tx: Tx, tag: str, channel: str | None, after: Key, limit: int) -> list[Placed]:
    """The longest unwritten first. With None, in every channel."""
    where, values = "(at, channel, key) > (?, ?, ?)", after
    if channel:
        where, values = "channel = ? AND (at, key) > (?, ?)", (channel, after[0], after[2])
    order = "at, key" if channel else "at, channel, key"
    sql = f"SELECT at, channel, key FROM entry_tags WHERE tag = ? AND {where} ORDER BY {order}"
    places = tx.all(f"{sql} LIMIT ?", tag, *values, limit)
    return [Placed(tuple(place), get(tx, *place[1:])) for place in places]


def last_tagged(
    tx: Tx, tag: str, within: Sequence[str], limit: int, before: float = ALL
) -> list[Entry]:
    """Of those written before a time, the newest first."""
    index = f"entry_tags WHERE tag = ? AND channel {AMONG} AND at < ? ORDER BY at DESC LIMIT ?"
    found = _listed_in(tx, index, tag, among(within), before, limit)
    return sorted(found, key=lambda entry: -tx.corrected(entry.updated_at))


def tagged_within(tx: Tx, tag: str, within: Sequence[str]) -> list[Entry]:
    """In the order of those channels, and then by key."""
    # A tag has few rows, so this beats a probe for each channel.
    tags = f"entry_tags WHERE tag = ? AND {portable.unindexed('channel')} {AMONG}"
    return in_order(_listed_in(tx, tags, tag, among(within)), within)


def live_claims_of(tx: Tx, holder: str, channel: str | None, limit: int) -> list[Entry]:
    """By channel and key. With None, in every channel."""
    where, values = ("AND channel = ?", [channel]) if channel else ("", [])
    index = f"live_claims WHERE holder = ? {where} ORDER BY channel, key LIMIT ?"
    return _listed_in(tx, index, holder, *values, limit)


def readable_live_claims_of(tx: Tx, holder: str, after: Key, limit: int) -> list[Entry]:
    """Only in the channels that it is still a member of."""
    member = "SELECT 1 FROM members m WHERE m.channel = c.channel AND m.seat = c.holder"
    index = f"""live_claims c WHERE holder = ? AND (channel, key) > (?, ?) AND EXISTS ({member})
        ORDER BY channel, key LIMIT ?"""
    return _listed_in(tx, index, holder, *after, limit)


def keys_in(tx: Tx, channel: str, after: str, limit: int) -> list[StoreKey]:
    sql = """SELECT key, version, updated_by, updated_at FROM store
        WHERE channel = ? AND key > ? ORDER BY key LIMIT ?"""
    return [
        StoreKey(key=key, version=version, updated_by=by, updated_at=at)
        for key, version, by, at in tx.all(sql, channel, after, limit)
    ]


def newest_decisions(tx: Tx, channel: str, since: float, limit: int) -> list[BoardDecision]:
    sql = f"""SELECT key, version, updated_by, updated_at FROM {_DECISIONS}
        AND updated_at >= ? ORDER BY updated_at DESC LIMIT ?"""
    return [
        BoardDecision(channel=channel, key=key, version=version, updated_by=by, updated_at=at)
        for key, version, by, at in tx.all(sql, channel, since, limit)
    ]


def in_order(found: Iterable[Entry], order: Sequence[str]) -> list[Entry]:
    """By channel in that order, and then by key."""
    rank = {channel: place for place, channel in enumerate(order)}
    return sorted(found, key=lambda entry: (rank[entry.channel], entry.key))


def put(tx: Tx, channel: str, key: str, value: object, by: str) -> Entry:
    """Writes the next version. The value must have passed `storable_json`."""
    tx.run(
        f"{_INSERT} VALUES (?, ?, 1, ?, ?, ?) ON CONFLICT (channel, key) DO UPDATE SET"
        " version = store.version + 1, updated_by = excluded.updated_by,"
        " updated_at = excluded.updated_at, value = excluded.value",
        *(channel, key, by, tx.now, json.dumps(value)),
    )
    version = tx.value("SELECT version FROM store WHERE channel = ? AND key = ?", channel, key)
    entry = Entry(channel, key, version, by, tx.now, value)
    tx.signal(EntryWritten(entry, is_new=version == 1))
    return entry


def touch(tx: Tx, stored: Entry) -> Entry:
    """A heartbeat. The version stays, which is how a driver tells that nothing has progressed."""
    sql = "UPDATE store SET updated_at = ? WHERE channel = ? AND key = ?"
    tx.run(sql, tx.now, stored.channel, stored.key)
    entry = replace(stored, updated_at=tx.now)
    tx.signal(EntryWritten(entry, is_heartbeat=True))
    return entry


def add_imported(tx: Tx, entry: Entry) -> None:
    tx.run(
        f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?)",
        *(entry.channel, entry.key, entry.version, entry.updated_by, entry.updated_at),
        json.dumps(entry.value),
    )
    tx.signal(EntryWritten(entry, is_new=True))


def _in_channels_of(
    tx: Tx, seat_id: str, listing: tuple[str, ...], after: Key, limit: int
) -> list[Placed]:
    """`listing` is SQL for a table of channels and keys, and its values."""
    index, *values = listing
    sql = f"""SELECT joined_at, channel FROM members m WHERE seat = ?
        AND EXISTS (SELECT 1 FROM {index} AND i.channel = m.channel) ORDER BY joined_at, channel"""
    found: list[Placed] = []
    for joined_at, channel in tx.all(sql, seat_id, *values):
        if (joined_at, channel) >= after[:2] and len(found) < limit:
            start = after[2] if (joined_at, channel) == after[:2] else ""
            keys = f"{index} AND channel = ? AND key > ? ORDER BY key LIMIT ?"
            listed = _listed_in(tx, keys, *values, channel, start, limit - len(found))
            found += [Placed((joined_at, channel, entry.key), entry) for entry in listed]
    return found


def _listed_in(tx: Tx, index: str, *values: object) -> list[Entry]:
    tail = f"""WHERE (e.channel, e.key) IN (SELECT channel, key FROM {index})
        ORDER BY e.channel, e.key"""
    return _select(tx, tail, *values)


def _select(tx: Tx, tail: str, *values: object) -> list[Entry]:
    rows = tx.all(f"{_SELECT} {tail}", *values)
    return [Entry(c, key, version, by, at, json.loads(v)) for c, key, version, by, at, v in rows]
