"""How members' text is cleaned and shortened, and small parts of sentences."""

import re
from collections.abc import Iterable, Sequence

_CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")
_BLANK_LINES = re.compile(r"\n{3,}")


class TextTooLong(ValueError):
    """Text is refused, never cut, when it passes its limit."""

    status_code = 400

    def __init__(self, field: str, length: int, cap: int) -> None:
        super().__init__(field, length, cap)  # so that it can be pickled and copied
        self.field, self.length, self.cap = field, length, cap
        self.detail = f"`{field}` has {length} characters and the limit is {cap}. Shorten it."

    def __str__(self) -> str:
        return self.detail


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


def within(text: str, cap: int, *, field: str = "text") -> str:
    if len(text) > cap:
        raise TextTooLong(field, len(text), cap)
    return text


def sanitize_text(text: str, cap: int, *, field: str = "text") -> str:
    """One trimmed line without control characters."""
    return within(one_line(text), cap, field=field)


def sanitize_block(text: str, cap: int, *, field: str = "text") -> str:
    """Like `sanitize_text`, but lines, their indents and single blank lines stay."""
    lines = "\n".join(_CONTROLS.sub(" ", line).rstrip() for line in text.split("\n"))
    return within(_BLANK_LINES.sub("\n\n", lines).strip(), cap, field=field)


def elide(text: str, limit: int, *, marker: str = "…") -> str:
    """At most `limit` characters, the marker included."""
    if len(text) <= limit:
        return text
    return (text[: max(limit - len(marker), 0)] + marker)[: max(limit, 0)]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(names: Sequence[str], most: int) -> str:
    """Such as `a, b and 3 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing when no known word is close."""
    import difflib

    close = difflib.get_close_matches(word, list(known), n=1, cutoff=0.65)
    return f" Did you mean `{close[0]}`?" if close else ""
