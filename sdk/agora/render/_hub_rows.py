"""Rows that the hub wrote and that ask nothing of their reader, folded into lines."""

import re
from collections.abc import Sequence

from agora.fence import one_line
from agora.render._parts import Layout, Row, listed, reference

_JOINED = re.compile(r"([a-z0-9_-]+) joined(?:\.|: .*)", re.DOTALL)
_FILE_ACTS = {"put": "wrote", "delete": "deleted"}
_ASKS_FOR_ATTENTION = ("to", "to_me", "critical", "reply_to")


def is_routine(row: Row) -> bool:
    return (
        row.get("kind") in ("system", "fs")
        and row["status"] == "fyi"
        and row.get("body") is not None
        and not any(row.get(field) for field in _ASKS_FOR_ATTENTION)
    )


def each(layout: Layout, rows: Sequence[Row]) -> str:
    """A line for each, with all its words."""
    return _block(layout, [_line(row) for row in rows])


def folded(layout: Layout, rows: Sequence[Row]) -> str:
    """A line for all who joined a channel, then one for each other row."""
    joined: dict[str, list[str]] = {}
    others = []
    for row in rows:
        if found := _JOINED.fullmatch(row["body"]):
            joined.setdefault(row["channel"], []).append(found[1])
        else:
            others.append(_line(row))
    joins = [f"{channel}: {listed(seats)} joined" for channel, seats in joined.items()]
    return _block(layout, [*joins, *others])


def _line(row: Row) -> str:
    change = row.get("data") or {}
    if row["kind"] == "fs" and change.get("op") in _FILE_ACTS:
        act, version = _FILE_ACTS[change["op"]], change.get("version")
        words = [row["sender"], act, change.get("path"), version and f"v{version}"]
    else:
        words = [row.get("title"), row["body"]]
    return listed([reference(row), *words], " ")


def _block(layout: Layout, lines: list[str]) -> str:
    return layout.block("hub", {}, "\n".join(map(one_line, lines))) if lines else ""
