"""The table `messages`: each channel's hash-chained log, its tombstones and their seals.

A tombstone's hash cannot be recomputed. Its seal ties it to the turn before it instead, so that
marking a row as retracted does not hide an edit from the hub's own check.
"""

import bisect
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ulid import ULID

from agora.protocol.ledger import link, turn_hash
from agora.protocol.names import HUB
from agora_generated.models.messages import Kind, Status, Urgency
from agora_server.core import portable, properties
from agora_server.core.paging import ALL
from agora_server.core.portable import AMONG, among
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records.rows import COLUMNS, Authority, Row, from_columns

_ERASURE_DUE = "words_to_erase"
_INSERT = f"""INSERT INTO messages (id, channel, seq, sender, kind, status, urgency, critical,
        downgraded, created_at, authority, reply_to, parent, parent_sender, hash, addressees,
        title, data, body)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) {portable.returning("pos")}"""


@dataclass(slots=True)
class Draft:
    sender: str
    kind: Kind = Kind.message
    status: Status = Status.fyi
    urgency: Urgency = Urgency.inbox
    critical: bool = False
    downgraded: bool = False
    authority: Authority = "none"
    parent: Row | None = None
    to: Sequence[str] = ()
    title: str = ""
    data: dict[str, Any] | None = None
    body: str = ""


class RowAppended(NamedTuple):
    """A fact, whose reactions `reactions.py` lists."""

    row: Row


class RowRetracted(NamedTuple):
    """A fact that other domains may react to. It is signalled once for a row."""

    tombstone: Row
    as_posted: Row


class WordsErased(NamedTuple):
    """A fact: whoever holds a copy of the row's words, or something only it held, drops that."""

    as_posted: Row
    by: str
    at: float


def append(tx: Tx, channel: str, draft: Draft) -> Row:
    sql = "SELECT seq, hash FROM messages WHERE channel = ? ORDER BY seq DESC LIMIT 1"
    last_seq, last_hash = tx.one(sql, channel) or (0, "")
    parent = draft.parent
    row = Row(
        pos=0,
        id=str(ULID.from_timestamp(tx.now)),
        channel=channel,
        seq=last_seq + 1,
        sender=draft.sender,
        kind=draft.kind,
        status=draft.status,
        urgency=draft.urgency,
        critical=draft.critical,
        downgraded=draft.downgraded,
        created_at=tx.now,
        authority=draft.authority,
        reply_to=parent.id if parent else None,
        parent=parent.pos if parent else None,
        parent_sender=parent.sender if parent else None,
        parent_seq=parent.seq if parent else None,
        retracted_at=None,
        to=list(draft.to),
        title=draft.title,
        data=draft.data or None,
        body=draft.body,
    )
    store(tx, row, turn_hash(last_hash or "", channel, row.hashed_fields()))
    return row


def store(tx: Tx, row: Row, chain_hash: str | None) -> None:
    """Insert a row whose place in the chain is settled, and set its `pos`."""
    row.pos = tx.insert(
        _INSERT,
        *(row.id, row.channel, row.seq, row.sender, row.kind, row.status, row.urgency),
        *(row.critical, row.downgraded, row.created_at, row.authority),
        *(row.reply_to, row.parent, row.parent_sender, chain_hash),
        *(json.dumps(row.to) if row.to else "[]", row.title, _stored_data(row), row.body),
    )
    tx.signal(RowAppended(row))


def announce(
    tx: Tx,
    channel: str,
    body: str,
    *,
    status: Status = Status.fyi,
    to: Sequence[str] = (),
    data: dict[str, Any] | None = None,
    parent: Row | None = None,
) -> Row:
    """Append a system row."""
    draft = Draft(HUB, Kind.system, status, parent=parent, to=to, data=data, body=body)
    return append(tx, channel, draft)


def _stored_data(row: Row) -> str | None:
    return None if row.data is None else json.dumps(row.data)


# Finding rows


def find(tx: Tx, message_id: str) -> Row | None:
    return next(iter(_select(tx, "WHERE m.id = ?", message_id)), None)


def find_in(tx: Tx, channel: str, message_id: str) -> Row | None:
    row = find(tx, message_id)
    return row if row and row.channel == channel else None


def find_by_seq(tx: Tx, channel: str, seq: int) -> Row | None:
    return next(iter(_select(tx, "WHERE m.channel = ? AND m.seq = ?", channel, seq)), None)


def get(tx: Tx, channel: str, message_id: str) -> Row:
    row = find_in(tx, channel, message_id)
    if row is None:
        raise not_found(channel, repr(message_id))
    return row


def not_found(channel: str, what: str) -> Refusal:
    detail = f"There is no message {what} in {channel!r}. Check the channel and the reference."
    return Refusal(Code.message_not_found, detail)


def at(tx: Tx, pos: int) -> Row:
    return _select(tx, "WHERE m.pos = ?", pos)[0]


def at_each(tx: Tx, positions: Sequence[int]) -> list[Row]:
    """Oldest first."""
    return _select(tx, f"WHERE m.pos {AMONG} ORDER BY m.pos", among(positions)) if positions else []


def after(tx: Tx, channel: str, seq: int, limit: int = ALL) -> list[Row]:
    tail = "WHERE m.channel = ? AND m.seq > ? ORDER BY m.seq LIMIT ?"
    return _select(tx, tail, channel, seq, limit)


def since(tx: Tx, channel: str, moment: float) -> list[Row]:
    """It walks back from the head, and so reads no further than the rows that it returns."""
    sql = "SELECT seq FROM messages WHERE channel = ? AND created_at < ? ORDER BY seq DESC LIMIT 1"
    return after(tx, channel, tx.value(sql, channel, moment) or 0)


def replies_to(tx: Tx, row: Row) -> list[Row]:
    """Direct replies, oldest first, tombstones included."""
    return _select(tx, "WHERE m.parent = ? ORDER BY m.pos", row.pos)


def with_descendants(tx: Tx, root: Row) -> list[Row]:
    """Oldest first."""
    tail = """WHERE m.pos IN (
        WITH RECURSIVE thread (pos) AS (
            VALUES (CAST(? AS BIGINT))
            UNION ALL SELECT r.pos FROM messages r JOIN thread ON r.parent = thread.pos
        ) SELECT pos FROM thread
    ) ORDER BY m.pos"""
    return _select(tx, tail, root.pos)


def latest_descendants(tx: Tx, root: Row, before_seq: int, limit: int) -> list[int]:
    """Where the last replies before that seq are, at any depth."""
    sql = """WITH RECURSIVE below (pos, seq) AS (
        SELECT pos, seq FROM messages WHERE parent = ? UNION ALL
        SELECT r.pos, r.seq FROM messages r JOIN below ON r.parent = below.pos
    ) SELECT pos FROM below WHERE seq < ? ORDER BY seq DESC LIMIT ?"""
    return tx.column(sql, root.pos, before_seq, limit)


def of_file(tx: Tx, channel: str, path: str, since_seq: int, limit: int) -> list[Row]:
    """A path's `fs` rows, oldest first."""
    tail = """JOIN file_versions v ON v.audit = m.pos
        WHERE v.channel = ? AND v.path = ? AND m.seq > ? ORDER BY v.version LIMIT ?"""
    return _select(tx, tail, channel, path, since_seq, limit)


def citing(tx: Tx, work_item: str, reader: str, after: int, limit: int) -> list[Row]:
    """In the reader's channels, oldest first."""
    tail = """JOIN work_citations c ON c.message = m.pos WHERE c.item = ? AND c.message > ?
        AND EXISTS (SELECT 1 FROM members WHERE channel = m.channel AND seat = ?)
        ORDER BY c.message LIMIT ?"""
    return _select(tx, tail, work_item, after, reader, limit)


def with_options(tx: Tx, channels: Sequence[str], sender: str | None) -> list[Row]:
    """The rows that may open a vote, newest first. None is any sender."""
    tail = f"""WHERE m.channel {AMONG} AND m.sender = coalesce(?, m.sender)
        AND m.data LIKE '%"options"%' ORDER BY m.pos DESC"""
    return _select(tx, tail, among(channels), sender)


def _select(tx: Tx, tail: str, *values: object) -> list[Row]:
    return [from_columns(it) for it in tx.all(f"SELECT {COLUMNS} FROM messages m {tail}", *values)]


# Places in a log


def head_seq(tx: Tx, channel: str) -> int:
    return int(tx.value("SELECT max(seq) FROM messages WHERE channel = ?", channel) or 0)


def last_pos(tx: Tx) -> int:
    return int(tx.value("SELECT max(pos) FROM messages") or 0)


def first_id(tx: Tx) -> str | None:
    first: str | None = tx.value("SELECT id FROM messages ORDER BY pos LIMIT 1")
    return first


def last_id(tx: Tx) -> str | None:
    last: str | None = tx.value("SELECT id FROM messages ORDER BY pos DESC LIMIT 1")
    return last


def goes_on_after(tx: Tx, message_id: str | None) -> bool:
    """Whether it holds that row and a later one. With None, whether it holds any."""
    if message_id is None:
        return first_id(tx) is not None
    sql = "SELECT 1 FROM messages WHERE pos > (SELECT pos FROM messages WHERE id = ?)"
    return tx.one(sql, message_id) is not None


def last_written_at(tx: Tx) -> float:
    return float(tx.value("SELECT created_at FROM messages ORDER BY pos DESC LIMIT 1") or 0)


def root_pos(tx: Tx, pos: int) -> int:
    """Of the row that began this row's thread."""
    sql = """WITH RECURSIVE above (pos) AS (
        VALUES (CAST(? AS BIGINT)) UNION ALL
        SELECT parent FROM messages JOIN above USING (pos) WHERE parent IS NOT NULL
    ) SELECT min(pos) FROM above"""
    return int(tx.value(sql, pos))


def first_seq_since(tx: Tx, channel: str, moment: float) -> int:
    """By bisection, which spares every post an index on time."""
    sql = "SELECT created_at FROM messages WHERE channel = ? AND seq >= ? ORDER BY seq LIMIT 1"
    seqs = range(head_seq(tx, channel) + 1)
    return bisect.bisect_left(seqs, moment, lo=1, key=lambda seq: tx.value(sql, channel, seq))


_FROM_OTHERS = "FROM messages WHERE channel = ? AND seq > ? AND sender <> ? ORDER BY seq LIMIT ?"


def seqs_from_others(tx: Tx, seat_id: str, channel: str, after: int, limit: int) -> list[int]:
    return tx.column(f"SELECT seq {_FROM_OTHERS}", channel, after, seat_id, limit)


def positions_from_others(tx: Tx, seat_id: str, channel: str, after: int, limit: int) -> list[int]:
    return tx.column(f"SELECT pos {_FROM_OTHERS}", channel, after, seat_id, limit)


# Counts


class Obligations(NamedTuple):
    total: int = 0
    oldest_at: float | None = None


class Conversations(NamedTuple):
    messages: int
    with_several_speakers: int
    mean_speakers: float
    """In those with several."""


class Questions(NamedTuple):
    total: int
    addressed: int
    others_named: int


_MESSAGES_FROM = "m.channel = ? AND m.seq >= ? AND m.kind = 'message' AND m.retracted_at IS NULL"


def count_replies(tx: Tx, positions: Collection[int]) -> dict[int, int]:
    """Direct ones, for those of these rows that have any."""
    sql = f"SELECT parent, count(*) FROM messages WHERE parent {AMONG} GROUP BY parent"
    return dict(tx.all(sql, among(positions)))


def count_obligations(tx: Tx, positions: Collection[int]) -> Obligations:
    """The questions and critical messages among these rows."""
    sql = f"""SELECT count(*), min(created_at) FROM messages WHERE pos {AMONG}
        AND retracted_at IS NULL AND (critical OR status IN ('open', 'blocked'))"""
    return Obligations(*tx.one(sql, among(positions))) if positions else Obligations()


def count_conversations(tx: Tx, channel: str, first_seq: int) -> Conversations:
    sql = f"""
        SELECT coalesce(sum(size), 0), count(*) FILTER (WHERE speakers > 1),
            coalesce(avg(speakers) FILTER (WHERE speakers > 1), 0.0)
        FROM (
            SELECT count(*) AS size, count(DISTINCT m.sender) AS speakers FROM messages m
            WHERE {_MESSAGES_FROM} GROUP BY coalesce(m.parent, m.pos)) AS threads"""
    return Conversations(*tx.one(sql, channel, first_seq))


def count_questions(tx: Tx, channel: str, first_seq: int) -> Questions:
    # For each question, how many others it names; null if it names nobody at all.
    sql = f"""
        SELECT count(*), count(others), coalesce(sum(others), 0) FROM (
            SELECT (
                SELECT sum(CAST(seat <> m.sender AS INTEGER)) FROM (
                    SELECT value AS seat FROM {portable.json_items("m.addressees")}
                    UNION SELECT named.value FROM {portable.json_items("m.data", "$.asks")} ask,
                        {portable.json_items("ask.value", "$.to")} named) AS everyone
            ) AS others
            FROM messages m WHERE {_MESSAGES_FROM} AND m.status IN ('open', 'blocked')) AS asked"""
    return Questions(*tx.one(sql, channel, first_seq))


# Retraction


def retract(tx: Tx, row: Row, by: str, moment: float) -> Row:
    """Erases the row's words, and returns the tombstone. The first retractor and time stand."""
    if _mark_retracted(tx, row, by, moment):
        _erase(tx, row.pos)
    return at(tx, row.pos)


def store_retracted(tx: Tx, row: Row, chain_hash: str | None, by: str, moment: float) -> None:
    """For an import. Its words go in last, so that nothing reads them but `finish_erasing`."""
    blank = replace(row, status=Status.fyi, title="", data=None, body="")
    store(tx, blank, chain_hash)
    _mark_retracted(tx, blank, by, moment)
    properties.put(tx, _ERASURE_DUE, "")
    sql = "UPDATE messages SET status = ?, title = ?, data = ?, body = ? WHERE pos = ?"
    tx.run(sql, row.status, row.title, _stored_data(row), row.body, blank.pos)


def finish_erasing(tx: Tx) -> None:
    """For the retractions of a format 1 database, and those of an import."""
    if properties.get(tx, _ERASURE_DUE) is not None:
        for pos in tx.column("SELECT pos FROM messages WHERE retracted_at IS NOT NULL"):
            _erase(tx, pos)
        properties.delete(tx, _ERASURE_DUE)


def retractions(tx: Tx) -> list[tuple[str, str, float]]:
    """Each retracted row's id, who retracted it, and when."""
    sql = "SELECT id, retracted_by, retracted_at FROM messages WHERE retracted_at IS NOT NULL"
    return tx.all(sql)


def retracted_places(tx: Tx) -> list[tuple[int, str, int, float]]:
    """Each retracted row's pos, channel and seq, and when it was retracted."""
    sql = f"""SELECT pos, channel, seq, retracted_at FROM messages
        {portable.indexed_by("retracted_messages")} WHERE retracted_at IS NOT NULL"""
    return tx.all(sql)


def ids_retracted_between(tx: Tx, start: float, end: float) -> list[str]:
    """After `start`, up to and including `end`."""
    sql = f"""SELECT id FROM messages {portable.indexed_by("retracted_messages")}
        WHERE retracted_at IS NOT NULL AND retracted_at > ? AND retracted_at <= ?"""
    return tx.column(sql, start, end)


def _mark_retracted(tx: Tx, row: Row, by: str, moment: float) -> bool:
    """False if the row is retracted already."""
    sql = "UPDATE messages SET retracted_at = ?, retracted_by = ? WHERE pos = ?"
    if marked := bool(tx.run(f"{sql} AND retracted_at IS NULL", moment, by, row.pos)):
        tx.signal(RowRetracted(at(tx, row.pos), as_posted=row))
    return marked


def _erase(tx: Tx, pos: int) -> None:
    """The row is marked as retracted, and still has its words."""
    sql = f"SELECT m.retracted_by, m.hash, {COLUMNS} FROM messages m WHERE m.pos = ?"
    by, chain_hash, *columns = tx.one(sql, pos)
    posted = from_columns(columns, as_posted=True)
    sql = "SELECT hash FROM messages WHERE channel = ? AND seq = ?"
    previous = tx.value(sql, posted.channel, posted.seq - 1) or ""
    # An import retracts, as the hub, a row whose data it can neither hash nor keep.
    is_sound = (by == HUB and posted.data is None) or (
        chain_hash in (None, turn_hash(previous, posted.channel, posted.hashed_fields()))
    )
    # A row that was tampered with gets no seal, so retracting it does not mend the ledger.
    seal = _seal_of(previous, from_columns(columns), chain_hash) if is_sound else None
    sql = "UPDATE messages SET status = 'fyi', title = '', data = NULL, body = '', seal = ?"
    tx.run(f"{sql} WHERE pos = ?", seal, pos)
    tx.has_erased = True
    tx.signal(WordsErased(posted, by, posted.retracted_at or tx.now))


def _seal_of(previous_hash: str, tombstone: Row, chain_hash: str | None) -> str:
    turn = turn_hash(previous_hash, tombstone.channel, tombstone.hashed_fields())
    return link(turn, {"hash": chain_hash})


# The chain


class Turn(NamedTuple):
    row: Row
    hash: str | None
    seal: str | None
    is_blank: bool

    def is_sealed_after(self, previous_hash: str) -> bool:
        """It is a tombstone, as its retraction left it."""
        return self.is_blank and self.seal == _seal_of(previous_hash, self.row, self.hash)


class ChainHead(NamedTuple):
    channel: str
    length: int
    seq: int
    hash: str | None


def turns(tx: Tx, channel: str, after: int, until: int) -> list[Turn]:
    sql = f"""SELECT m.hash, m.seal,
            m.status = 'fyi' AND m.title = '' AND m.data IS NULL AND m.body = '', {COLUMNS}
        FROM messages m WHERE m.channel = ? AND m.seq > ? AND m.seq <= ? ORDER BY m.seq"""
    return [
        Turn(from_columns(columns), chain_hash, seal, bool(is_blank))
        for chain_hash, seal, is_blank, *columns in tx.all(sql, channel, after, until)
    ]


def chain_heads(tx: Tx) -> list[ChainHead]:
    sql = """SELECT m.channel, logs.length, m.seq, m.hash FROM (
        SELECT channel, count(*) AS length, max(seq) AS seq FROM messages GROUP BY channel
    ) AS logs JOIN messages m ON m.channel = logs.channel AND m.seq = logs.seq"""
    return [ChainHead(*found) for found in tx.all(sql)]
