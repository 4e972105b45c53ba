"""What is searched: each source as a document with a title and a text."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import entries, files, seats
from agora_server.records.entries import Entry
from agora_server.records.files import Content
from agora_server.records.seats import Seat

STORE_KINDS = ("decision", "claim", "work")
KINDS = ("message", *STORE_KINDS, "file", "agent")

OPEN = "open"
"""Documents fall into groups: their kinds, with questions set apart from the other messages."""

NO_CHANNEL = ""

COLUMNS = "kind, channel, ref, created_at, title, text"


@dataclass(slots=True)
class Document:
    kind: str
    channel: str
    ref: str
    created_at: float
    title: str
    text: str
    seq: int | None = None
    sender: str | None = None
    status: str | None = None
    parent: int | None = None


def message_text(body: str, data: dict[str, Any] | None) -> str:
    if data and (asks := data.get("asks")):
        body = "\n".join([body, *(ask["text"] for ask in asks)])
    return body


def stored_message_text(body: str, data: str | None) -> str:
    return message_text(body, json.loads(data) if data and '"asks"' in data else None)


def of_entry(entry: Entry) -> Document | None:
    kind, colon, _ = entry.key.partition(":")
    if not colon or kind not in STORE_KINDS:
        return None
    text = " ".join(_strings(entry.value))
    return Document(kind, entry.channel, entry.key, entry.updated_at, entry.key, text)


def file_ref(path: str) -> str:
    return f"fs/{path}"


def of_file(channel: str, path: str, at: float, content: Content) -> Document:
    data = b"" if content.is_binary else content.data
    text = f"{content.description}\n{data.decode('utf-8-sig', 'ignore')}".strip()
    return Document("file", channel, file_ref(path), at, path, text)


def of_seat(seat: Seat, at: float) -> Document | None:
    if not (seat.about and seat.is_active):
        return None
    return Document("agent", NO_CHANNEL, seat.id, at, seat.name or seat.id, seat.about)


def beside_the_log(tx: Tx) -> Iterator[Document]:
    """Every document that is not a message, read from its source."""
    for kind in STORE_KINDS:
        yield from filter(None, map(of_entry, entries.oldest_first(tx, f"{kind}:")))
    for head, content in files.all_heads(tx):
        yield of_file(head.channel, head.path, head.updated_at, content)
    yield from filter(None, (of_seat(seat, seat.created_at) for seat in seats.all_ever(tx)))


def load(tx: Tx, numbers: Collection[int]) -> dict[int, Document]:
    """By number. What has been retracted or replaced is left out."""
    messages = tx.all(
        f"""SELECT pos, channel, id, created_at, title, body, data, seq, sender, status, parent
        FROM messages WHERE pos {AMONG} AND retracted_at IS NULL""",
        among(numbers),
    )
    others = tx.all(
        f"SELECT -id, {COLUMNS} FROM search_documents WHERE id {AMONG}", among(-n for n in numbers)
    )
    return {number: Document(*fields) for number, *fields in others} | {
        pos: Document("message", channel, ref, at, title, stored_message_text(body, data), *rest)
        for pos, channel, ref, at, title, body, data, *rest in messages
    }


def size(tx: Tx) -> int:
    """How many documents there are. No row ever leaves the log, so its last pos counts it."""
    return int(
        tx.value(
            """SELECT (SELECT coalesce(max(pos), 0) FROM messages)
                - (SELECT count(*) FROM messages WHERE retracted_at IS NOT NULL)
                + (SELECT count(*) FROM search_documents)"""
        )
    )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
