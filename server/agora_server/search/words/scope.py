"""What a seat may find with a query's filters, as conditions on the two tables of documents."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.search.words.corpus import NO_CHANNEL, OPEN, STORE_KINDS
from agora_server.search.words.query import Query

SECTIONS = {
    "decisions": ("decision",),
    "open_threads": (OPEN,),
    "work": ("claim", "work"),
    "people": ("agent",),
    "files": ("file",),
    "messages": ("message",),
}

_RATINGS = "FROM ratings WHERE message = d.id"
_RATED = {"up": "value > 0", "down": "value < 0", "any": "TRUE"}
_SPECIAL = r"*?[]\.+$|(){}"
_HOLDS = portable.either(
    sqlite="GLOB '*' || ? || '*'", postgres=r"~ replace(replace(?, '\', '\\'), '^', '\^')"
)
_MESSAGE_HOLDS = f"""EXISTS (SELECT 1 FROM messages m WHERE m.pos = d.id AND (
    m.id {_HOLDS} OR m.title {_HOLDS} OR m.body {_HOLDS} OR EXISTS (
        SELECT 1 FROM {portable.json_items("m.data", "$.asks")} ask
        WHERE {portable.json_field("ask.value", "text")} {_HOLDS})))"""
_DOCUMENT_HOLDS = f"(d.ref {_HOLDS} OR d.title {_HOLDS} OR d.text {_HOLDS})"


@dataclass
class Source:
    """A table of documents, called `d`, whose `kind` column is the group.

    The conditions are ours. Whatever a caller sent is in `values`.
    """

    table: str
    sign: int
    """A document's number is its id times this."""
    groups: tuple[str, ...]
    conditions: list[str] = field(default_factory=list)
    values: list[object] = field(default_factory=list)

    def require(self, condition: str, *values: object) -> None:
        self.conditions.append(condition)
        self.values += values

    def joined(self) -> str:
        """SQL that follows a table with a `number` column, and keeps the documents in scope."""
        side = ">" if self.sign > 0 else "<"
        return (
            f"{portable.JOIN_IN_ORDER} {self.table} d ON d.id = {self.sign} * number"
            f" WHERE number {side} 0 AND {' AND '.join(self.conditions)}"
        )

    @property
    def newest_first(self) -> str:
        return "number DESC" if self.sign > 0 else "number"


class Scope(NamedTuple):
    channels: list[str]
    sources: list[Source]
    sections: dict[str, tuple[str, ...]]
    """The groups that each section takes, given the query's `kind`."""


def scope_of(query: Query, memberships: list[str]) -> Scope:
    named = set(filter(None, query.channels))
    channels = [channel for channel in memberships if channel in named or not named]
    sources = [_messages(query, channels)]
    if not query.rated and not query.min_votes:
        sources.append(_others(query, channels if named else [*channels, NO_CHANNEL]))
    wanted = (query.kind, OPEN) if query.kind == "message" else (query.kind,)
    sections = {
        section: tuple(group for group in groups if group in wanted or not query.kind)
        for section, groups in SECTIONS.items()
    }
    return Scope(channels, sources, sections)


def _messages(query: Query, channels: list[str]) -> Source:
    source = Source("search_messages", 1, (OPEN, "message"))
    _narrow(source, query, channels, _MESSAGE_HOLDS)
    if query.sender:
        source.require("d.sender = ?", query.sender)
    if query.rated:
        source.require(f"EXISTS (SELECT 1 {_RATINGS} AND {_RATED[query.rated]})")
    if query.min_votes:
        source.require(f"(SELECT count(*) {_RATINGS}) >= ?", query.min_votes)
    return source


def _others(query: Query, channels: list[str]) -> Source:
    source = Source("search_documents", -1, (*STORE_KINDS, "file", "agent"))
    _narrow(source, query, channels, _DOCUMENT_HOLDS)
    return source


def _narrow(source: Source, query: Query, channels: list[str], holds: str) -> None:
    source.require(f"{portable.unindexed('d.channel')} {AMONG}", among(channels))
    if query.since is not None:
        source.require("d.created_at >= ?", query.since)
    if query.until is not None:
        source.require("d.created_at <= ?", query.until)
    if ref := query.clean_ref:
        source.require(holds, *[_in_any_case(ref)] * holds.count(_HOLDS))


def _in_any_case(text: str) -> str:
    """A pattern for GLOB and regular expressions alike, because LIKE ignores case only in ASCII."""

    def literal(character: str) -> str:
        cases = {c for c in (character, character.lower(), character.upper()) if len(c) == 1}
        return f"[{''.join(cases)}]" if len(cases) > 1 or character in _SPECIAL else character

    return "".join(map(literal, text))
