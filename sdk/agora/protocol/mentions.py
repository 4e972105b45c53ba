"""Finds the `@name`s in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_MENTION = re.compile(r"@([A-Za-z0-9][A-Za-z0-9_.-]*)([/:]?)")
_FENCE = re.compile(r"⟦(/?)AGORA:([^:⟦⟧]+)(?::[^⟦⟧]*)?⟧")


@dataclass(frozen=True)
class Mention:
    name: str
    like_a_path: bool
    """Every occurrence is followed by `/` or `:`, as in `@types/node`."""


def mentions_in(text: str) -> list[Mention]:
    """In order of first appearance, lower-cased, leaving out fenced quotations."""
    if "@" not in text:
        return []
    like_a_path: dict[str, bool] = {}
    for part in _unquoted(text):
        for found in _MENTION.finditer(part):
            name = found[1].rstrip("._-").lower()
            like_a_path[name] = like_a_path.get(name, True) and bool(found[2])
    return [Mention(name, path) for name, path in like_a_path.items()]


def _unquoted(text: str) -> Iterator[str]:
    fences = list(_FENCE.finditer(text))
    last_close = {fence[2]: fence.start() for fence in fences if fence[1]}
    start, inside = 0, None
    for fence in fences:
        closes, nonce = fence[1], fence[2]
        if inside is None and not closes and last_close.get(nonce, -1) > fence.start():
            yield text[start : fence.start()]
            inside = nonce
        elif closes and nonce == inside:
            start, inside = fence.end(), None
    yield text[start:]
