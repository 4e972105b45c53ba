"""Members' text as HTML. This is the only place that makes markup of it."""

import contextlib
import re
from collections.abc import Sequence
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from markupsafe import Markup, escape
from pygments import lexers
from pygments.formatters.html import HtmlFormatter
from pygments.util import ClassNotFound

# Some lexers take seconds over a long line, and the hub shares this process.
_COLOURED_CHARS, _COLOURED_LINE_CHARS = 50_000, 500
_CELLS_PER_CHAR = 2  # short rows are filled up, so a small text could make a vast table
_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True)


def markdown(text: str, *, is_document: bool = False) -> Markup:
    """In a message each line end counts. A document's lines may be wrapped."""
    lines = text.split("\n")
    cells = max(line.count("|") for line in lines) * len(lines)
    parser = _PARSER if cells <= _CELLS_PER_CHAR * len(text) else _WITHOUT_TABLES
    tokens, options = parser.parse(text), OptionsDict(parser.options)  # type: ignore[arg-type]
    options.breaks = not is_document
    for token in tokens:
        _adapt(token)
    return Markup(parser.renderer.render(tokens, options, {}))


def code(text: str, language: str = "", *, filename: str = "") -> Markup:
    is_long = len(text) > _COLOURED_CHARS
    if not is_long and max(map(len, text.split("\n"))) <= _COLOURED_LINE_CHARS:
        with contextlib.suppress(ClassNotFound):
            if filename:
                lexer = lexers.get_lexer_for_filename(filename, stripnl=False)
            else:
                lexer = lexers.get_lexer_by_name(language, stripnl=False)
            return Markup(pygments.highlight(text, lexer, _FORMATTER))
    return escape(text)


def patch(text: str) -> Markup:
    """In time that follows its length, whatever its lines are like."""
    kinds = {"+": "gi", "-": "gd", "@": "gu"}
    lines = text.removesuffix("\n").split("\n")  # as git does: a form feed starts no line
    line = Markup('<span class="line {}">{}\n</span>')
    return Markup().join(line.format(kinds.get(it[:1], ""), it) for it in lines)


def marked(text: str, highlights: Sequence[Sequence[int]]) -> Markup:
    parts, at = [], 0
    for start, length in sorted(map(tuple, highlights)):
        if start >= at:
            parts += [
                text[at:start],
                Markup("<mark>{}</mark>").format(text[start : start + length]),
            ]
            at = start + length
    return Markup().join([*parts, text[at:]])


def _adapt(token: Token) -> None:
    token.attrs.pop("style", None)  # a column's alignment, which the page's policy forbids
    if token.type.startswith("heading_"):
        token.tag = "p"  # the page's outline is the page's own
        token.attrs = {"class": "heading"} if token.nesting > 0 else {}
    if token.type == "table_open":
        token.attrs["tabindex"] = "0"  # it may scroll
    for child in token.children or ():
        if child.type == "link_open":
            child.attrs |= {"rel": "noopener noreferrer", "target": "_blank"}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB_LINK.match(url))


def _highlight(text: str, language: str, _: Any) -> str:
    return str(code(text, language))


def _parser(*rules: str) -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "highlight": _highlight})
    return parser.enable(["strikethrough", *rules]).disable("image")


_PARSER, _WITHOUT_TABLES = _parser("table"), _parser()
