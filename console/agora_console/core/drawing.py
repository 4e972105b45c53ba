"""Jinja, and what every template may use."""

import hashlib
import json
import secrets
import time
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from agora import spend
from agora.backlog import hold_up
from agora.protocol import names, times
from agora.protocol.amounts import dollars
from agora.protocol.asks import answerable
from agora.protocol.ballots import read_vote
from agora.protocol.text import counted, elide
from agora_console.core import markup
from agora_console.core.answers import path_of

STATIC_TYPES = {
    "console.css": "text/css; charset=utf-8",
    "console.js": "text/javascript; charset=utf-8",
    "icon.svg": "image/svg+xml",
}
_YEAR_9999 = 253402214400


@cache
def static(name: str) -> bytes:
    return (files("agora_console") / "static" / name).read_bytes()


def prepare() -> None:
    """Compiles every template, so that no page waits for that."""
    for name in _JINJA.list_templates():
        _JINJA.get_template(name)


def draw(template: str, **values: object) -> str:
    return _JINJA.get_template(f"{template}.html").render(values)


@jinja2.pass_context
def _url(context: jinja2.runtime.Context, *segments: object, **query: object) -> str:
    """Every link is relative, so that a proxy may put the console under any prefix."""
    return f"{context['root']}{path_of(*segments, **query)}"


@cache
def _stamp(name: str) -> str:
    return hashlib.sha256(static(name)).hexdigest()[:10]


def _when(moment: float, style: str = "ago") -> Markup:
    """The script puts it in the reader's zone."""
    at = datetime.fromtimestamp(min(max(moment, 0), _YEAR_9999), UTC)
    tag = Markup('<time datetime="{}" data-style="{}">{}</time>')
    return tag.format(at.isoformat(timespec="seconds"), style, f"{at:%Y-%m-%d %H:%M} UTC")


def _size(count: int) -> str:
    for unit, size in ("MiB", 2**20), ("KiB", 2**10):
        if count >= size:
            return f"{count / size:,.1f} {unit}"
    return counted(count, "byte")


def _slug(text: object) -> str:
    """Any text as part of an element's id."""
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:12]


_JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader("agora_console"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_JINJA.globals |= {
    "url": _url,
    "stamp": _stamp,
    "once": lambda: secrets.token_hex(8),
    "now": time.time,
    "spend": spend,
    "names": names,
    "answerable": answerable,
    "read_vote": read_vote,
    "hold_up": hold_up,
}
_JINJA.filters |= {
    "markdown": markup.markdown,
    "code": markup.code,
    "patch": markup.patch,
    "marked": markup.marked,
    "when": _when,
    "counted": counted,
    "size": _size,
    "slug": _slug,
    "span": times.span,
    "elide": elide,
    "dollars": dollars,
    "grouped": spend.grouped,
    "as_json": lambda value: json.dumps(value, indent=2, ensure_ascii=False),
}
