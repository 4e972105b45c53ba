"""The hash chain over a channel's log."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

HASHED_FIELDS = (
    *("seq", "id", "sender", "kind", "status", "urgency", "critical", "downgraded"),
    *("to", "title", "body", "data", "reply_to", "created_at"),
)

# The standard library's number forms are part of the rule; pydantic's differ.
canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False).encode


def link(previous_hash: str, payload: Mapping[str, Any]) -> str:
    return hashlib.sha256(f"{previous_hash}\n{canonical_json(payload)}".encode()).hexdigest()


def turn_hash(previous_hash: str, channel: str, turn: Mapping[str, Any]) -> str:
    return link(previous_hash, {name: turn[name] for name in HASHED_FIELDS} | {"channel": channel})


@dataclass
class ChainCheck:
    """Checks a channel's turns, given in order, without keeping them."""

    channel: str
    head: str = ""
    count: int = 0
    broken_at: int | None = None

    def add(self, turn: Mapping[str, Any]) -> None:
        self.count += 1
        if self.broken_at is None and not self._holds(turn):
            self.broken_at = turn["seq"]
        self.head = turn["hash"] or ""

    def _holds(self, turn: Mapping[str, Any]) -> bool:
        if turn["seq"] != self.count:
            return False
        if turn["hash"] is None:
            return not self.head
        # A tombstone lacks the words that were hashed, so the chain can only pass through it.
        return bool(turn["retracted"] or turn["hash"] == turn_hash(self.head, self.channel, turn))
