"""What the renderings share."""

import json
import shlex
from collections.abc import Iterable
from typing import Any, Protocol

from agora.fence import one_line


class Row(Protocol):
    """A generated model, or the JSON object that it stands for."""

    def __getitem__(self, key: str, /) -> Any: ...

    def get(self, key: str, /) -> Any: ...


def pick(row: Row, *keys: str) -> dict[str, object]:
    return {key: row.get(key) for key in keys}


def listed(values: Iterable[object] | None, separator: str = ", ") -> str:
    return separator.join(str(value) for value in values or () if value)


def paragraphs(*parts: str) -> str:
    return listed(parts, "\n\n")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def asks_text(asks: object) -> str:
    """`data` is free-form, so this takes anything."""
    if not isinstance(asks, list):
        return ""
    return "; ".join(_ask_text(ask) for ask in asks if hasattr(ask, "get"))


def _ask_text(ask: Row) -> str:
    named = ask.get("to") if isinstance(ask.get("to"), list) else []
    seats = listed(dict.fromkeys(map(str, filter(None, [*named, ask.get("assignee")]))))
    return f"[{ask.get('id')}] {ask.get('text')}" + (f" (for {seats})" if seats else "")


def tool_call(name: str, **arguments: object) -> str:
    shown = ", ".join(f"{key}={as_json(value)}" for key, value in arguments.items())
    return one_line(f"{name}({shown})")


def command(*words: object) -> str:
    return one_line(f"`agora {shlex.join(map(str, words))}`")
