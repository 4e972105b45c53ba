"""What a `claim:<task>` row means, and the index of those that are not done."""

import contextlib
import math
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from agora.protocol import claims as wording
from agora.protocol.names import HUB
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import decisions, entries
from agora_server.records.entries import Entry, EntryWritten

PREFIX = "claim:"
CADENCE_FLOOR_MINUTES = 30
CADENCE_JITTER = 0.2


class Target(NamedTuple):
    channel: str
    key: str
    seen_version: int


@dataclass(frozen=True)
class Claim:
    entry: Entry

    @property
    def item(self) -> str:
        """Its key without the prefix."""
        return self.entry.key.removeprefix(PREFIX)

    @property
    def status(self) -> str:
        return wording.status_of(self.entry.fields)

    @property
    def state_word(self) -> str:
        return wording.first_word(self.status)

    @property
    def is_done(self) -> bool:
        return bool(self.entry.fields.get("done")) or self.state_word in wording.DONE_WORDS

    @property
    def is_parked(self) -> bool:
        return self.state_word in wording.PARKED_WORDS

    @property
    def is_of_task(self) -> bool:
        """The hub writes it, and a task's own rules see to its progress."""
        return self.entry.updated_by == HUB and "attempt" in self.entry.fields

    @property
    def holder(self) -> str:
        return str(self.entry.fields.get("owner") or self.entry.updated_by)

    @property
    def blocked_on(self) -> str:
        return str(self.entry.fields.get("blocked_on") or "").strip().lower()

    @property
    def needs(self) -> str:
        return str(self.entry.fields.get("needs") or "").strip()

    @property
    def needs_from(self) -> str:
        return str(self.entry.fields.get("needs_from") or "").strip()

    @property
    def source(self) -> str | None:
        """The message that it takes up, as an id or as `channel#seq`."""
        source = self.entry.fields.get("source_message_id")
        return str(source).strip() if source else None

    @property
    def waiting_on(self) -> Target | None:
        match self.entry.fields.get("waiting_on"):
            case {"channel": str(channel), "key": str(key), "at_version": int(seen)}:
                return Target(channel, key, seen)
        return None

    @property
    def period_seconds(self) -> float | None:
        """Stretched or shrunk by its key, so that claims made together fall due apart."""
        with contextlib.suppress(TypeError, ValueError, OverflowError):  # imports hold anything
            minutes = float(self.entry.fields.get("cadence_minutes", 0))
            spread = zlib.crc32(self.entry.key.encode()) / 2**31 - 1
            seconds = 60 * max(minutes, CADENCE_FLOOR_MINUTES) * (1 + CADENCE_JITTER * spread)
            if minutes > 0 and math.isfinite(seconds):
                return seconds
        return None


def verdict_on(tx: Tx, claim: Claim) -> Entry | None:
    return entries.find(tx, claim.entry.channel, decisions.PREFIX + claim.item)


def held_by(tx: Tx, seat_id: str, channel: str | None, limit: int) -> list[Claim]:
    """The ones that are not done. With None, in every channel."""
    return [Claim(entry) for entry in entries.live_claims_of(tx, seat_id, channel, limit)]


def holds_any(tx: Tx, seat_id: str, within: Collection[str]) -> bool:
    sql = f"SELECT 1 FROM live_claims WHERE holder = ? AND channel {AMONG} LIMIT 1"
    return tx.one(sql, seat_id, among(within)) is not None


def holder_of(tx: Tx, channel: str, key: str) -> str | None:
    """By the index, which `keep_index` changes only once the row is written."""
    sql = "SELECT holder FROM live_claims WHERE channel = ? AND key = ?"
    holder: str | None = tx.value(sql, channel, key)
    return holder


def all_live(tx: Tx) -> list[tuple[str, str, str]]:
    """The channel, key and holder of each."""
    return tx.all("SELECT channel, key, holder FROM live_claims")


def count_live(tx: Tx, most: int, within: Collection[str] | None = None) -> int:
    if within is None:
        return tx.count("live_claims", most=most)
    return tx.count(f"live_claims WHERE channel {AMONG}", among(within), most=most)


def holds_linked_claim(tx: Tx, seat_id: str, message_id: str, reference: str) -> bool:
    sql = """SELECT 1 FROM live_claims c
        JOIN members m ON m.channel = c.channel AND m.seat = c.holder
        WHERE c.holder = ? AND c.source IN (?, ?)"""
    return tx.one(sql, seat_id, message_id, reference) is not None


def keep_index(tx: Tx, written: EntryWritten) -> None:
    entry = written.entry
    if entry.key.startswith(PREFIX):
        claim = Claim(entry)
        tx.run("DELETE FROM live_claims WHERE channel = ? AND key = ?", entry.channel, entry.key)
        if not claim.is_done:
            sql = "INSERT INTO live_claims (channel, key, holder, source) VALUES (?, ?, ?, ?)"
            tx.run(sql, entry.channel, entry.key, claim.holder, claim.source)
