"""Everything that the CLI prints: results on stdout, notes on stderr.

Text passes through `safe`, so nothing that a member wrote can move the cursor or retitle the
terminal. Colour therefore travels beside the text, as `Styled`, never inside it.
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TextIO

from agora.protocol.text import counted

# Control characters other than tab and newline, and the marks that reverse reading order.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

_showing_progress = False

count = counted


class Styled(NamedTuple):
    text: str
    sgr: str


def bold(text: str) -> Styled:
    return Styled(text, "1")


def dim(text: str) -> Styled:
    return Styled(text, "2")


def bad(text: str) -> Styled:
    return Styled(text, "31")


def good(text: str) -> Styled:
    return Styled(text, "32")


def caution(text: str) -> Styled:
    return Styled(text, "33")


def safe(text: str) -> str:
    return _UNSAFE.sub("", text)


def flat(text: str) -> str:
    """On one line, so that it cannot pose as the next row."""
    return " ".join(safe(text).split())


def say(*parts: str | Styled) -> None:
    """A line of the result."""
    _write(sys.stdout, parts)


def note(*parts: str | Styled) -> None:
    """A line that is not part of the result."""
    _write(sys.stderr, parts)


def warn(text: str) -> None:
    note(caution("warning: "), text)


def progress(text: str) -> None:
    """A line that any later one replaces, on a terminal only. An empty one clears it."""
    global _showing_progress
    if (text or _showing_progress) and sys.stderr.isatty():
        _showing_progress = bool(text)
        sys.stderr.write(f"\r\x1b[K{flat(text)}")
        sys.stderr.flush()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. Each cell is one line, and None is a dash."""
    lines = [[bold(name) for name in header]] if header else []
    lines += [[_cell(value) for value in row] for row in rows]
    widths = [max(len(cell.text) for cell in column) for column in zip(*lines, strict=True)]
    for line in lines:
        while line and not line[-1].text:
            line.pop()
        padded = [
            Styled(cell.text.ljust(width + 2), cell.sgr)
            for cell, width in zip(line[:-1], widths, strict=False)
        ]
        say(*padded, *line[-1:])


def as_json(value: object, *, indent: int | None = 2) -> str:
    """Models come out as the hub sent them. Unsafe characters are escaped, not dropped."""
    text = json.dumps(value, indent=indent, ensure_ascii=False, default=_wire_form)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say_json(value: object) -> None:
    sys.stdout.write(as_json(value) + "\n")


def date(epoch_seconds: float | None) -> str:
    if not epoch_seconds:
        return "-"
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(epoch_seconds))


def span(seconds: float) -> str:
    """A length of time in its largest fitting unit, such as `45s` or `3h`."""
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0):.0f}s"


def figure(counts: Any, name: str) -> str:
    """A count of the hub's, with a `+` if the hub stopped counting there."""
    return f"{counts[name]}{'+' if name in (counts.cut or ()) else ''}"


def _wire_form(model: Any) -> object:
    return model.model_dump(mode="json", exclude_unset=True, warnings=False)


def _cell(value: object) -> Styled:
    text, sgr = value if isinstance(value, Styled) else ("-" if value is None else value, "")
    return Styled(re.sub(r"\s", " ", safe(str(text))).rstrip(), sgr)


def _write(stream: TextIO, parts: Iterable[str | Styled]) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"

    def shown(part: str | Styled) -> str:
        if isinstance(part, str):
            return safe(part)
        text = safe(part.text)
        return f"\x1b[{part.sgr}m{text}\x1b[0m" if coloured and part.sgr else text

    if _showing_progress and stream.isatty():
        progress("")
    stream.write("".join(map(shown, parts)) + "\n")
