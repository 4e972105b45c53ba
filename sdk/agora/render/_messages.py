"""Messages and envelopes."""

import time
from collections.abc import Sequence
from typing import Any

from agora.fence import Fence
from agora.protocol.text import elide
from agora.render._parts import (
    Row,
    as_json,
    asks_text,
    command,
    listed,
    paragraphs,
    pick,
    tool_call,
)

_BORROWED_TITLE_CHARS = 90
_SHOWN_AS_HEADERS = ("asks", "answers", "declines", "attachments")
_FLAGS = {
    "critical": "CRITICAL(read-required)",
    "to_me": "to-you",
    "reply_to_me": "reply-to-you",
    "escalated": "ESCALATED(obligation-overdue)",
    "downgraded": "downgraded(over-interrupt-budget)",
    "retracted": "retracted",
}
_ASK_STATES = {"pending_asks": "open", "declined_asks": "DECLINED", "your_pending_asks": "YOURS"}


def messages(rows: Sequence[Row], *, cli: bool = False) -> str:
    """Whole messages, as history or a read gives them."""
    fence = Fence()
    blocks = [_message(fence, row, cli) for row in rows]
    return paragraphs(fence.preamble, *blocks) if rows else "No messages."


def envelopes(rows: Sequence[Row], *, cli: bool = False) -> str:
    fence = Fence()
    return paragraphs(fence.preamble if rows else "", envelope_blocks(fence, rows, cli))


def envelope_blocks(fence: Fence, rows: Sequence[Row], cli: bool) -> str:
    return paragraphs(*(_envelope(fence, row, cli) for row in rows)) or "No new messages."


def _message(fence: Fence, row: Row, cli: bool) -> str:
    data = row.get("data") or {}
    headers = pick(row, "channel", "seq", "sender", "status", "urgency") | {
        "critical": "yes" if row.get("critical") else "",
        "title": _title(row),
        "reply_to": row.get("reply_to"),
        "asks": asks_text(data.get("asks")),
        "answers": _ids(data.get("answers")),
        "declines": _ids(data.get("declines")),
        "attachments": _attachments(row["channel"], data.get("attachments"), cli),
        "to": listed(row.get("to")),
        "time": _time(row),
        "data": _other_data(data),
    }
    return fence.block(f"msg id={row['id']}", headers, row.get("body") or "")


def _envelope(fence: Fence, row: Row, cli: bool) -> str:
    data = row.get("data") or {}
    headers = pick(row, "channel", "seq", "sender", "status") | {
        "urgency": row["effective_urgency"],
        "flags": " ".join(flag for field, flag in _FLAGS.items() if row.get(field)),
        "asks": listed([_ask_progress(row), asks_text(data.get("asks"))], " | "),
        "thread": "a resolved reply exists" if row.get("has_resolved_reply") else "",
        "redelivery": "yes, you have read this" if row.get("redelivery") else "",
        "attachments": _attachments(row["channel"], row.get("attachments"), cli),
        "size_bytes": row.get("body_bytes"),
        "title": _title(row),
        "reply_to": row.get("reply_to"),
        "answers": _ids(data.get("answers")),
        "declines": _ids(data.get("declines")),
        "time": _time(row),
        "data": _other_data(data),
    }
    body = row.get("body")
    content = _pointer(row, cli) if body is None else body
    return fence.block(f"envelope id={row['id']}", headers, content)


def _pointer(row: Row, cli: bool) -> str:
    how = (
        command("read", "--channel", row["channel"], "--id", row["id"])
        if cli
        else tool_call("read_message", channel=row["channel"], message_id=row["id"])
    )
    if not row.get("redelivery"):
        return f"(The body is not included. Read it with {how}.)"
    still_open = listed(row.get("pending_asks"))
    asks = f" Open asks: {still_open}." if still_open else ""
    return f"(This is shown again because it is not settled.{asks} Reread it with {how}.)"


def _ask_progress(row: Row) -> str:
    states = [
        f"{word}:{listed(row[field], ',')}" for field, word in _ASK_STATES.items() if row.get(field)
    ]
    return listed([row.get("ask_progress"), *states], " ")


def _title(row: Row) -> str:
    if title := (row.get("title") or "").strip():
        return title
    first_line = (row.get("body") or "").strip().partition("\n")[0].strip()
    return "~ " + elide(first_line, _BORROWED_TITLE_CHARS) if first_line else ""


def _time(row: Row) -> str:
    at = row.get("created_at")
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at)) if at else ""


def _ids(value: object) -> str:
    return listed(value) if isinstance(value, list) else ""


def _other_data(data: dict[str, Any]) -> str:
    other = {
        key: value
        for key, value in data.items()
        if not (key in _SHOWN_AS_HEADERS and isinstance(value, list))
    }
    return as_json(other) if other else ""


def _attachments(channel: str, attached: object, cli: bool) -> str:
    files = [item for item in attached if hasattr(item, "get")] if type(attached) is list else []
    if not files:
        return ""
    how = (
        command("attachment", "get", "--channel", channel, "--id", "ID")
        if cli
        else tool_call("read_attachment", channel=channel, attachment_id="<id>")
    )
    described = "; ".join(
        f"{file.get('filename')} ({file.get('content_type')}, {file.get('size')} bytes) "
        f"id={file.get('id')}"
        for file in files
    )
    return f"{described} - fetch with {how}"
