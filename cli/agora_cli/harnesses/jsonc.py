"""Edits one value of a JSON text and leaves the rest as it is, comments and layout included."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Key = str | int

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[}\]])")
_SEPARATORS = re.compile(r"[\s,:]*")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r'\n([ \t]+)"')
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class _Member:
    key: Key
    start: int
    value: int
    end: int


def load(text: str) -> Any:
    return json.loads(_plain(text))


def comments(text: str) -> list[str]:
    return [found[0] for found in _COMMENT.finditer(text) if not found[1]]


def put(text: str, path: Sequence[Key], value: object) -> str:
    """Missing objects on the way are made. An index past a list's end appends."""
    plain = _plain(text)
    container = _skip(plain, 0)
    for depth, key in enumerate(path):
        members = _members(plain, container)
        member = next((each for each in reversed(members) if each.key == key), None)
        if member is None:
            for inner in reversed(path[depth + 1 :]):
                value = [value] if isinstance(inner, int) else {inner: value}
            return _insert(text, container, members, key, value)
        container = member.value
    end = _DECODER.raw_decode(plain, container)[1]
    return text[:container] + _dump(text, value, _indent_at(text, container)) + text[end:]


def drop(text: str, path: Sequence[Key]) -> str:
    """The path must exist."""
    plain = _plain(text)
    container = _skip(plain, 0)
    for key in path:
        members = _members(plain, container)
        member = next(each for each in reversed(members) if each.key == key)
        container = member.value
    comma = _comma_after(text, member)
    if comma is None and len(members) > 1:
        comma = _comma_after(text, members[-2])
    if comma is not None and comma >= member.end:
        text, comma = text[:comma] + text[comma + 1 :], None
    before, after = text[: member.start], text[member.end :]
    if after.startswith("\n") and before.rstrip(" \t").endswith("\n"):
        before = before.rstrip(" \t")[:-1]
    if comma is not None:
        before = before[:comma] + before[comma + 1 :]
    return before + after


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)


def _plain(text: str) -> str:
    """Strict JSON in which everything has the same offset."""
    return _blank(_TRAILING_COMMA, _blank(_COMMENT, text))


def _skip(plain: str, place: int) -> int:
    return place + len(next(_SEPARATORS.finditer(plain, place))[0])


def _members(plain: str, container: int) -> list[_Member]:
    members: list[_Member] = []
    start = _skip(plain, container + 1)
    while plain[start] not in "}]":
        key, value = len(members), start
        if plain[container] == "{":
            key, value = _DECODER.raw_decode(plain, start)
            value = _skip(plain, value)
        members.append(_Member(key, start, value, _DECODER.raw_decode(plain, value)[1]))
        start = _skip(plain, members[-1].end)
    return members


def _comma_after(text: str, member: _Member) -> int | None:
    rest = _blank(_COMMENT, text)[member.end :].lstrip()
    return len(text) - len(rest) if rest.startswith(",") else None


def _indent_at(text: str, place: int) -> str:
    return next(_INDENT.finditer(text, text.rfind("\n", 0, place) + 1))[0]


def _step(text: str) -> str:
    found = _FIRST_INDENT.search(text)
    return found[1] if found else "  "


def _dump(text: str, value: object, indent: str) -> str:
    return json.dumps(value, indent=_step(text), ensure_ascii=False).replace("\n", "\n" + indent)


def _insert(text: str, container: int, members: list[_Member], key: Key, value: object) -> str:
    close = _skip(_plain(text), members[-1].end if members else container + 1)
    outer = _indent_at(text, container)
    indent = outer + _step(text)
    head = text[:close].rstrip()
    if members and _comma_after(text, members[-1]) is None:
        head = f"{head[: members[-1].end]},{head[members[-1].end :]}"
    label = "" if isinstance(key, int) else f"{json.dumps(key)}: "
    return f"{head}\n{indent}{label}{_dump(text, value, indent)}\n{outer}{text[close:]}"
