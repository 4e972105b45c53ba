"""Reads and writes file versions, applying no rule on who may."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from agora_generated.models.messages import Kind
from agora_server.core import portable
from agora_server.core.tx import Tx, prefix_bounds
from agora_server.records import log, space
from agora_server.records.rows import Row

TEXT_MIME = "text/markdown"

_COLUMNS = (
    "v.channel, v.path, v.version, v.updated_by, v.updated_at,"
    " v.mime, v.description, v.is_binary, v.size"
)
_INSERT = """INSERT INTO file_versions (channel, path, version, updated_by, updated_at,
    mime, description, is_binary, size, audit, digest)"""
_VALUES = "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_WITH_CONTENT = "JOIN file_contents c ON c.channel = v.channel AND c.digest = v.digest"


@dataclass(frozen=True)
class Content:
    data: bytes
    mime: str = TEXT_MIME
    description: str = ""
    is_binary: bool = False

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()


@dataclass(frozen=True)
class Version:
    """What is known of a version without loading its bytes."""

    channel: str
    path: str
    number: int
    updated_by: str
    updated_at: float
    mime: str
    description: str
    is_binary: bool
    size: int


class Replaced(NamedTuple):
    """A version that is no longer its path's latest, and still has its content."""

    path: str
    number: int
    size: int
    digest: bytes
    replaced_at: float
    sharers: int
    """How many of the channel's versions have this content."""


class FileChanged(NamedTuple):
    """A fact, whose reactions `reactions.py` lists. `content` is None for a deletion."""

    version: Version
    content: Content | None
    audit: Row | None


def find(tx: Tx, channel: str, path: str, number: int | None = None) -> Version | None:
    """The head, or the version with this number. A deletion or a pruned version is not found."""
    row = tx.one(
        f"""SELECT {_COLUMNS} FROM file_versions v WHERE channel = ?1 AND path = ?2
        AND version = coalesce(?3, (SELECT version FROM files WHERE channel = ?1 AND path = ?2))
        AND digest IS NOT NULL""",
        *(channel, path, number),
    )
    return Version(*row) if row else None


def heads_in(
    tx: Tx, channel: str, prefix: str, after: str, limit: int, opening_bytes: int
) -> list[tuple[Version, bytes]]:
    """By path. A text that has no description comes with its opening."""
    first, end = prefix_bounds(prefix)
    rows = tx.all(
        f"""SELECT {_COLUMNS}, CASE WHEN v.description = '' AND NOT v.is_binary
            THEN substr(c.content, 1, ?) END
        FROM files f JOIN file_versions v USING (channel, path, version) {_WITH_CONTENT}
        WHERE f.channel = ? AND f.path >= ? AND f.path < ? AND f.path <> ?
        ORDER BY f.path LIMIT ?""",
        *(opening_bytes, channel, max(first, after), end, after, limit),
    )
    return [(Version(*columns), opening or b"") for *columns, opening in rows]


def all_heads(tx: Tx) -> Iterator[tuple[Version, Content]]:
    """Oldest first, and loaded one at a time."""
    sql = f"""SELECT {_COLUMNS}
        FROM files JOIN file_versions v USING (channel, path, version) ORDER BY v.updated_at"""
    for columns in tx.all(sql):
        head = Version(*columns)
        yield head, Content(content_of(tx, head), head.mime, head.description, head.is_binary)


def content_of(tx: Tx, version: Version) -> bytes:
    sql = f"""SELECT c.content FROM file_versions v {_WITH_CONTENT}
        WHERE v.channel = ? AND v.path = ? AND v.version = ?"""
    return bytes(tx.value(sql, version.channel, version.path, version.number))


def is_stored(tx: Tx, channel: str, content: Content) -> bool:
    """Whether another version with these bytes would take no more space."""
    sql = "SELECT 1 FROM file_contents WHERE channel = ? AND digest = ?"
    return tx.one(sql, channel, content.digest) is not None


def write(
    tx: Tx, channel: str, path: str, content: Content | None, by: str, *, audited: bool = True
) -> FileChanged:
    """Add a version, or with None a deletion, and append its `fs` row."""
    sql = "SELECT max(version) FROM file_versions WHERE channel = ? AND path = ?"
    number = (tx.value(sql, channel, path) or 0) + 1
    shape = content or Content(b"")
    version = Version(
        *(channel, path, number, by, tx.now),
        *(shape.mime, shape.description, shape.is_binary, len(shape.data)),
    )
    audit = _audit(tx, version, "put" if content else "delete") if audited else None
    _store(tx, channel, content)
    tx.run(f"{_INSERT} {_VALUES}", *_values(version, content, audit))
    return set_head(tx, version, content, audit)


def set_head(tx: Tx, version: Version, content: Content | None, audit: Row | None) -> FileChanged:
    place = (version.channel, version.path)
    tx.run("DELETE FROM files WHERE channel = ? AND path = ?", *place)
    if content:
        tx.run(
            "INSERT INTO files (channel, path, version) VALUES (?, ?, ?)", *place, version.number
        )
    change = FileChanged(version, content, audit)
    tx.signal(change)
    return change


def replaced(tx: Tx, channel: str, after: tuple[str, int], limit: int) -> list[Replaced]:
    """By path and number."""
    sql = """SELECT v.path, v.version, v.size, v.digest, later.updated_at,
            (SELECT count(*) FROM file_versions s
            WHERE s.channel = v.channel AND s.digest = v.digest)
        FROM file_versions v JOIN file_versions later
            ON later.channel = v.channel AND later.path = v.path AND later.version = v.version + 1
        WHERE v.channel = ? AND (v.path, v.version) > (?, ?) AND v.digest IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM files f
            WHERE f.channel = v.channel AND f.path = v.path AND f.version = v.version)
        ORDER BY v.path, v.version LIMIT ?"""
    return [Replaced(*row) for row in tx.all(sql, channel, *after, limit)]


def prune(tx: Tx, channel: str, version: Replaced) -> None:
    """Its number and its row in the history stay."""
    sql = "UPDATE file_versions SET digest = NULL WHERE channel = ? AND path = ? AND version = ?"
    tx.run(sql, channel, version.path, version.number)
    content = (channel, version.digest)
    if tx.one("SELECT 1 FROM file_versions WHERE channel = ? AND digest = ? LIMIT 1", *content):
        return
    if tx.run("DELETE FROM file_contents WHERE channel = ? AND digest = ?", *content):
        space.add(tx, channel, "files", -version.size)


def add_imported(tx: Tx, version: Version, content: Content | None) -> bool:
    """False if that version is stored already."""
    sql = f"{_INSERT} {_VALUES} ON CONFLICT DO NOTHING"
    if is_new := tx.run(sql, *_values(version, content, None)) > 0:
        _store(tx, version.channel, content)
    return is_new


def link_imported_audits(tx: Tx) -> None:
    """A version whose content agorahub did not keep still has its row in the history."""
    path, number = portable.json_field("data", "path"), portable.json_field("data", "version")
    tx.run(
        f"""{_INSERT}
        SELECT channel, {path}, {number}, sender, created_at, '', '', FALSE, 0, pos, NULL
        FROM messages WHERE kind = '{Kind.fs}' AND retracted_at IS NULL
            AND {path} IS NOT NULL AND {number} IS NOT NULL
        ON CONFLICT (channel, path, version) DO UPDATE SET audit = excluded.audit"""
    )


def _store(tx: Tx, channel: str, content: Content | None) -> None:
    if content and not is_stored(tx, channel, content):
        sql = "INSERT INTO file_contents (channel, digest, size, content) VALUES (?, ?, ?, ?)"
        tx.run(sql, channel, content.digest, len(content.data), content.data)
        space.add(tx, channel, "files", len(content.data))


def _values(version: Version, content: Content | None, audit: Row | None) -> tuple[object, ...]:
    return *vars(version).values(), audit.pos if audit else None, content and content.digest


def _audit(tx: Tx, version: Version, act: str) -> Row:
    data = {"op": act, "path": version.path, "version": version.number, "size_bytes": version.size}
    draft = log.Draft(version.updated_by, Kind.fs, title=f"fs:{act} {version.path}", data=data)
    return log.append(tx, version.channel, draft)
