"""Messages and envelopes.

A block's label holds only what the hub vouches for, and names that cannot hold a space. Whatever
is as a reader would assume is left out.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby

from agora.render import _hub_rows
from agora.render._parts import (
    YOURS,
    Layout,
    Row,
    asks_text,
    command,
    listed,
    paragraphs,
    reference,
    tool_call,
)

_SHOWN_AS_HEADERS = ("asks", "answers", "declines", "attachments")
_FLAGS = {
    "from_operator": "operator",
    "critical": "CRITICAL",
    "escalated": "ESCALATED",
    "to_me": "to-you",
    "reply_to_me": "reply-to-you",
    "has_resolved_reply": "has-resolved-reply",
    "redelivery": "read-before",
}


def messages(rows: Sequence[Row], *, cli: bool = False, layout: Layout | None = None) -> str:
    """Whole messages with their ids, as a read gives them."""
    layout = layout or Layout()
    seqs = {row["id"]: row["seq"] for row in rows}
    blocks = [_message(layout, row, seqs, cli, f"id={row['id']}") for row in rows]
    return paragraphs(layout.preamble, *blocks) if rows else "No messages."


def history(rows: Sequence[Row], *, cli: bool = False, layout: Layout | None = None) -> str:
    """Whole messages in their order, with a line for each routine row of the hub's."""
    layout = layout or Layout()
    seqs = {row["id"]: row["seq"] for row in rows}
    blocks = []
    for is_routine, run in groupby(rows, _hub_rows.is_routine):
        if is_routine:
            blocks.append(_hub_rows.each(layout, list(run)))
        else:
            blocks += [_message(layout, row, seqs, cli) for row in run]
    return paragraphs(layout.preamble, layout.stacked(blocks)) if rows else "No messages."


def envelopes(rows: Sequence[Row], *, cli: bool = False) -> str:
    layout = Layout()
    blocks = envelope_blocks(layout, rows, cli, lambda row: _moment(layout, row))
    return paragraphs(layout.preamble if rows else "", blocks)


def envelope_blocks(
    layout: Layout,
    rows: Sequence[Row],
    cli: bool,
    when: Callable[[Row], str],
    owed: Collection[str] = (),
) -> str:
    """The hub's routine rows, then the rest. Those whose ids are `owed` are marked ANSWER."""
    seqs = {row["id"]: row["seq"] for row in rows}
    routine = [row for row in rows if _hub_rows.is_routine(row)]
    blocks = [
        _envelope(layout, row, seqs, cli, when(row), is_owed=row["id"] in owed)
        for row in rows
        if not _hub_rows.is_routine(row)
    ]
    quoted = layout.stacked([_hub_rows.folded(layout, routine), *blocks])
    return paragraphs(quoted, _what_to_read(rows, cli)) or "No new messages."


def how_to_read(cli: bool) -> str:
    return "`agora read --id CHANNEL#SEQ`" if cli else "read_message"


def _what_to_read(rows: Sequence[Row], cli: bool) -> str:
    reasons = {
        "a body that is not shown": any(row.get("body") is None for row in rows),
        "whatever is CRITICAL": any(row.get("critical") for row in rows),
    }
    wanted = listed((what for what, applies in reasons.items() if applies), ", and ")
    return f"Read {wanted} with {how_to_read(cli)}." if wanted else ""


def _message(layout: Layout, row: Row, seqs: Mapping[str, int], cli: bool, last: str = "") -> str:
    data = row.get("data") or {}
    facts = [
        "CRITICAL" if row.get("critical") else "",
        f"to {listed(row['to'], ',')}" if row.get("to") else "",
        _moment(layout, row),
        last,
    ]
    headers = {
        "asks": asks_text(data.get("asks"), None, row.get("body") or ""),
        "attachments": _attachments(row["channel"], data.get("attachments"), cli),
    }
    return _block(layout, row, listed([_heading(row, seqs), *facts], " "), headers)


def _envelope(
    layout: Layout, row: Row, seqs: Mapping[str, int], cli: bool, when: str, *, is_owed: bool
) -> str:
    is_withheld = row.get("body") is None
    words = [
        "ANSWER" if is_owed else "",
        _heading(row, seqs),
        *(flag for it, flag in _FLAGS.items() if row.get(it) and not (is_owed and it == "to_me")),
        when,
        f"({row.get('body_bytes')} bytes not shown)" if is_withheld else "",
    ]
    headers = {
        "asks": _asks_as_they_stand(row),
        "attachments": _attachments(row["channel"], row.get("attachments"), cli),
    }
    return _block(layout, row, listed(words, " "), headers)


def _heading(row: Row, seqs: Mapping[str, int]) -> str:
    parent = row.get("reply_to")
    seq = row.get("reply_to_seq") or seqs.get(parent)
    words = [
        f"{reference(row)} from {row['sender']}",
        "" if row["status"] == ("reply" if parent else "fyi") else row["status"],
        f"re #{seq}" if seq else parent and f"re {parent}",
        "" if row["urgency"] == "inbox" else row["urgency"],
    ]
    return listed(words, " ")


def _block(layout: Layout, row: Row, label: str, headers: dict[str, str]) -> str:
    data = row.get("data") or {}
    declines = _ids(data.get("declines"))
    other = {
        key: value
        for key, value in data.items()
        if not (key in _SHOWN_AS_HEADERS and isinstance(value, list))
    }
    headers |= {
        # The hub lists a declined ask under `answers` too.
        "answers": listed(ask for ask in _ids(data.get("answers")) if ask not in declines),
        "declines": listed(declines),
        "data": layout.value(other) if other else "",
    }
    title, body = (row.get("title") or "").strip(), row.get("body") or ""
    is_said = body.lstrip().startswith(title.removesuffix("…"))
    return layout.block(label, headers, body if is_said else listed([title, body], "\n"))


def _asks_as_they_stand(row: Row) -> str:
    pending = row.get("pending_asks") or []
    asks = (row.get("data") or {}).get("asks") or [{"id": it} for it in pending]
    if not isinstance(asks, list):
        return ""
    ids = (str(ask.get("id")) for ask in asks if hasattr(ask, "get"))
    states = {ask: "settled" for ask in ids if ask not in pending}
    states |= dict.fromkeys(row.get("declined_asks") or (), "DECLINED")
    states |= dict.fromkeys(row.get("your_pending_asks") or (), YOURS)
    return asks_text(asks, states, row.get("body") or "")


def _moment(layout: Layout, row: Row) -> str:
    return layout.moment(row["created_at"]) if row.get("created_at") else ""


def _ids(value: object) -> list[object]:
    return value if isinstance(value, list) else []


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
