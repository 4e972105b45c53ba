"""What the renderings share."""

import json
import shlex
import time
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from agora.fence import Fence, one_line

YOURS = "yours"


class Row(Protocol):
    """A generated model, or the JSON object that it stands for."""

    def __getitem__(self, key: str, /) -> Any: ...

    def get(self, key: str, /) -> Any: ...


class Layout(Fence):
    """How one rendering sets out what it quotes: for a model, unless a subclass says otherwise."""

    def stacked(self, blocks: Iterable[str]) -> str:
        return listed(blocks, "\n")

    def value(self, value: object) -> str:
        return as_json(value)

    def moment(self, at: float) -> str:
        return time.strftime("%Y-%m-%dT%H:%MZ", time.gmtime(at))


def reference(row: Row, seq: str = "seq") -> str:
    return f"{row['channel']}#{row[seq]}"


def age(since: float | None, now: float | None) -> str:
    """By the hub's clock alone, and only once it is worth saying."""
    seconds = now - since if now and since else 0
    units = (("d", 86400), ("h", 3600), ("m", 60))
    return next((f"{seconds // size:.0f}{it} ago" for it, size in units if seconds >= 2 * size), "")


def pick(row: Row, *keys: str) -> dict[str, object]:
    return {key: row.get(key) for key in keys}


def listed(values: Iterable[object] | None, separator: str = ", ") -> str:
    return separator.join(str(value) for value in values or () if value)


def paragraphs(*parts: str) -> str:
    return listed(parts, "\n\n")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def asks_text(asks: object, states: Mapping[str, str] | None = None, body: str = "") -> str:
    """`data` is free-form, so this takes anything. An ask whose text is the body has no text."""
    if not isinstance(asks, list):
        return ""
    return "; ".join(_ask_text(ask, states or {}, body) for ask in asks if hasattr(ask, "get"))


def _ask_text(ask: Row, states: Mapping[str, str], body: str) -> str:
    named = ask.get("to") if isinstance(ask.get("to"), list) else []
    seats = list(dict.fromkeys(map(str, filter(None, [*named, ask.get("assignee")]))))
    state = states.get(str(ask.get("id")))
    is_said = state == YOURS and len(seats) == 1
    notes = listed([f"for {listed(seats)}" if seats and not is_said else "", state], "; ")
    text = "" if ask.get("text") == body.strip() else ask.get("text")
    return listed([f"[{ask.get('id')}]", text, notes and f"({notes})"], " ")


def tool_call(name: str, **arguments: object) -> str:
    shown = ", ".join(f"{key}={as_json(value)}" for key, value in arguments.items())
    return one_line(f"{name}({shown})")


def command(*words: object) -> str:
    return one_line(f"`agora {shlex.join(map(str, words))}`")
