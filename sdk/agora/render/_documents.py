"""Files, charters, digests and any other JSON that members wrote."""

from agora.fence import Fence, one_line
from agora.render._parts import Layout, Row, asks_text, command, listed, paragraphs, pick

_DECISION_CHARS = 2000


def data(label: str, value: object) -> str:
    """Plain JSON, in one block whose content parses back to the same value."""
    fence = Fence()
    return paragraphs(fence.preamble, fence.json_block(label, value))


def file(channel: str, row: Row) -> str:
    """A shared file. Its text is verbatim, so that it can be edited and written back."""
    fence = Fence()
    note = "To write it back, pass the header's `version` as `expect_version`."
    return paragraphs(f"{fence.preamble} {note}", _file(fence, channel, row))


def _file(fence: Fence, channel: str, row: Row) -> str:
    headers = {"channel": channel, **pick(row, "path", "version"), "by": row.get("updated_by")}
    headers |= pick(row, "mime", "description")
    label = f"file {row['path']}"
    if row.get("content_b64") is None:
        return fence.block(label, headers, row["content"], verbatim=True)
    how = command("fs", "read", "--channel", channel, row["path"], "--out", "FILE")
    note = f"(Binary: {row.get('mime')}, {row.get('size_bytes')} bytes. Fetch it with {how}.)"
    return fence.block(label, headers, note)


def charter(row: Row, *, layout: Layout | None = None) -> str:
    """The hub's charter, or a channel's together with what it inherits."""
    fence = layout or Layout()
    inherited = row.get("hub")
    if inherited is None:
        return paragraphs(fence.preamble, _hub_charter(fence, row))
    norms = row.get("norms_legacy")
    return paragraphs(
        fence.preamble,
        _hub_charter(fence, inherited)
        if inherited.get("included")
        else f"Hub charter v{inherited['version']} applies here too, and is not repeated.",
        f"The channel's charter, v{row['version']}:",
        _file(fence, row["channel"], row),
        fence.block("legacy-norms", None, norms["text"], verbatim=True) if norms else "",
    )


def _hub_charter(fence: Fence, row: Row) -> str:
    facts = [
        "" if row.get("packaged") else f"Published by {row.get('updated_by')}.",
        row.get("view_note"),
        "Your receipt is recorded." if row.get("view") else "",
    ]
    view = f" ({listed(row.get('view'), '+')} view)" if row.get("sliced") else ""
    text = paragraphs(row["text"], row.get("delegate_brief"))
    block = fence.block(f"hub-charter v{row['version']}{view}", None, text, verbatim=True)
    return paragraphs(one_line(listed(facts, " ")), block)


def digest(row: Row, *, layout: Layout | None = None) -> str:
    """A channel's phases, open questions, decided threads and decisions."""
    layout, counts = layout or Layout(), row["counts"]
    shown, decided = counts["decided_shown"], counts["decided_total"]
    declined, rulings = counts.get("declined_asks"), counts.get("unacknowledged_rulings")
    facts = [
        f"{counts['open_questions']}{'+' if counts.get('cut') else ''} open",
        f"{decided} decided" + (f" ({shown} shown)" if shown < decided else ""),
        declined and f"asks declined: {declined}",
        counts["decisions"] and f"decisions: {counts['decisions']}",
        rulings and f"rulings for you to acknowledge: {rulings}",
    ]
    blocks = [
        *(layout.block("phase", {}, line) for line in row.get("phase_lines") or ()),
        *(_open_question(layout, row["channel"], it) for it in row["open_questions"]),
        *(_decided(layout, row["channel"], it) for it in row["decided"]),
        *(_decision(layout, entry) for entry in row["decisions"]),
    ]
    summary = one_line(f"Digest: {listed(facts)}.")
    return paragraphs(summary, layout.preamble if blocks else "", layout.stacked(blocks))


def _open_question(layout: Layout, channel: str, row: Row) -> str:
    gist = row.get("title") or row.get("excerpt") or ""
    label = f"{channel}#{row['seq']} from {row['sender']} {row['status']}"
    return layout.block(label, {"asks": asks_text(row.get("pending_asks"), None, gist)}, gist)


def _decided(layout: Layout, channel: str, row: Row) -> str:
    outcomes = [
        "resolved" if row.get("resolved") else "",
        f"answered by {listed(row['answered_by'])}" if row.get("answered_by") else "",
        f"DECLINED by {listed(row['declined_by'])}" if row.get("declined_by") else "",
        f"unanswered asks: {listed(row['declined_asks'])}" if row.get("declined_asks") else "",
        "resolved by the asker" if row.get("self_resolved") else "",
    ]
    label = f"{channel}#{row['seq']} from {row['sender']} decided"
    gist = row.get("title") or row.get("excerpt") or ""
    return layout.block(label, {"outcome": listed(outcomes, "; ")}, gist)


def _decision(layout: Layout, row: Row) -> str:
    value = layout.value(row["value"])
    if (cut := len(value) - _DECISION_CHARS) > 0:
        value = f"{value[:_DECISION_CHARS]}\n(Cut: {cut} more characters are in the store.)"
    headers = pick(row, "key", "version") | {"by": row.get("updated_by")}
    return layout.block("decision", headers, value)
