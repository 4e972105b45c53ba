"""What makes a message a vote or a ballot, by `spec/rules/votes.md`.

The hub and a chair's client both count with this, so that they agree.
"""

import bisect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agora.protocol.names import HUB, is_dm
from agora_generated.models.messages import Kind, Message

EARLY_BALLOT_SECONDS = 60
"""A ballot may be this much older than its vote."""

_FARTHEST_DEADLINE = 1e15
_WRAPPING = "\"'`\u201c\u201d\u2018\u2019.,;:!?()[]"
_NUMBERED = re.compile(r"(\d{1,9})(?:[.):\s-](.*))?", re.DOTALL)
_ANY_BALLOT_LINE = re.compile(r"^[^\S\n]*vote\b[^\n]*:", re.IGNORECASE | re.MULTILINE)
_UNTAGGED_LINE = re.compile(r"^[^\S\n]*vote[^\S\n]*:\s*(.+)", re.IGNORECASE | re.MULTILINE)


def normal_form(text: str) -> str:
    return text.strip().strip(_WRAPPING).strip().casefold()


@dataclass(frozen=True)
class Attempt:
    """A message that tries to cast a ballot. It is unreadable if its ranking is empty."""

    message: Message
    choice: str
    ranking: tuple[int, ...]
    """Indices of options, best first."""
    unmatched: str
    """The item that names no option, if there is one."""

    @property
    def is_public(self) -> bool:
        return not is_dm(self.message.channel)


@dataclass(frozen=True)
class Vote:
    message: Message
    topic: str
    options: tuple[str, ...]
    tag: str
    closes_at: float | None

    @property
    def chair(self) -> str:
        return self.message.sender

    @property
    def reference(self) -> str:
        """What a ballot should call it."""
        return self.tag or self._position

    def is_late(self, at: float) -> bool:
        return self.closes_at is not None and at >= self.closes_at

    def is_result(self, row: Message) -> bool:
        return (
            row.reply_to == self.message.id
            and row.sender in (self.chair, HUB)
            and isinstance((row.data or {}).get("vote_result"), dict)
        )

    def attempt_in(self, row: Message) -> Attempt | None:
        """`row` follows the vote in its channel, or is in one of the chair's DMs."""
        too_early = row.created_at < self.message.created_at - EARLY_BALLOT_SECONDS
        if row.kind is not Kind.message or row.sender == self.chair or too_early:
            return None
        data = row.data or {}
        structured = _structured_items(data.get("vote"))
        if structured and self._is_named_by(data, row.body):
            return self._attempt(row, structured)
        if lines := self._tagged_line.findall(row.body):
            return self._attempt(row, lines[-1].split(">"))
        if row.reply_to != self.message.id:
            return None
        if not structured or isinstance(data["vote"], dict):
            structured = "".join(_UNTAGGED_LINE.findall(row.body)[-1:]).split(">")
        untagged = self._attempt(row, structured)
        return untagged if untagged.ranking else None

    def rank(self, items: Sequence[str]) -> tuple[tuple[int, ...], str]:
        """The ranking; or none, and the first item that names no option."""
        ranking: dict[int, None] = {}
        for item in filter(None, map(str.strip, items)):
            index = self._resolve(item)
            if index is None:
                return (), item
            ranking.setdefault(index)
        return tuple(ranking), ""

    def _attempt(self, row: Message, items: Sequence[str]) -> Attempt:
        return Attempt(row, " > ".join(map(str.strip, items)), *self.rank(items))

    def _resolve(self, written: str) -> int | None:
        item = normal_form(written)
        # In sorted order, the options that start with the item are adjacent, an equal one first.
        start = bisect.bisect_left(self._sorted_options, (item, 0))
        near = [
            pair for pair in self._sorted_options[start : start + 2] if pair[0].startswith(item)
        ]
        if near and near[0][0] == item:
            return near[0][1]
        numbered = _NUMBERED.fullmatch(item if item.isdecimal() else written)
        if numbered and 0 <= (index := int(numbered[1]) - 1) < len(self.options):
            words = normal_form(numbered[2] or "").split()
            if not words or words[0] in normal_form(self.options[index]):
                return index
        return near[0][1] if len(item) >= 2 and len(near) == 1 else None

    def _is_named_by(self, data: dict[str, Any], body: str) -> bool:
        inner = data["vote"].get("tag") if isinstance(data["vote"], dict) else None
        tags = [tag.strip() for tag in (data.get("vote_tag"), inner) if isinstance(tag, str)]
        in_body = rf"(?<![\w@-])(?:{self._names})(?![\w@-]|\.\w)"
        return bool(
            any(re.fullmatch(f"#*(?:{self._names})", tag, re.IGNORECASE) for tag in tags)
            or re.search(in_body, body, re.IGNORECASE)
        )

    @property
    def _position(self) -> str:
        return f"{self.message.seq}@{self.message.channel}"

    @cached_property
    def _names(self) -> str:
        return "|".join(re.escape(name) for name in (self.tag.lstrip("#"), self._position) if name)

    @cached_property
    def _tagged_line(self) -> re.Pattern[str]:
        line = rf"^[^\S\n]*vote\s+#*(?:{self._names})\s*:\s*(.+)"
        return re.compile(line, re.IGNORECASE | re.MULTILINE)

    @cached_property
    def _sorted_options(self) -> list[tuple[str, int]]:
        return sorted((normal_form(option), index) for index, option in enumerate(self.options))


def read_vote(row: Message) -> Vote | None:
    """The vote that a message opens. Whatever else `data.vote` may hold gives None."""
    given = (row.data or {}).get("vote")
    options = given.get("options") if isinstance(given, dict) else None
    if not (isinstance(given, dict) and isinstance(options, list) and options):
        return None
    closes_at: Any = given.get("closes_at")
    has_deadline = type(closes_at) in (int, float) and abs(closes_at) < _FARTHEST_DEADLINE
    return Vote(
        message=row,
        topic=str(given.get("topic") or row.title),
        options=tuple(map(str, options)),
        tag=str(given.get("tag") or ""),
        closes_at=float(closes_at) if has_deadline else None,
    )


def may_be_a_ballot(body: str, data: dict[str, Any] | None) -> bool:
    """A quick test that every attempt passes, and few other messages."""
    return "vote" in (data or ()) or "vote" in body.lower()


def is_shaped_like_a_ballot(body: str, data: dict[str, Any] | None) -> bool:
    """A closer test, which talk about a vote does not pass."""
    if not may_be_a_ballot(body, data):
        return False
    return bool(_structured_items((data or {}).get("vote")) or _ANY_BALLOT_LINE.search(body))


def _structured_items(given: object) -> list[str]:
    if isinstance(given, dict):
        given = given.get("choice") or given.get("ballot")
    if isinstance(given, str):
        return [given]
    return [str(item) for item in given] if isinstance(given, list) else []
