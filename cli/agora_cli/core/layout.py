"""How members' text is set out: fenced in a pipe, where models read, and plain at a terminal."""

import sys
from collections.abc import Iterable, Mapping

from agora.fence import neutralise, one_line
from agora.render import Layout
from agora_cli.core import output

_GUTTER = "│ "


def for_stdout() -> Layout:
    return Plain() if sys.stdout.isatty() else Layout()


class Plain(Layout):
    """Each line that a member wrote is behind a gutter, so none can pass for one of ours."""

    @property
    def preamble(self) -> str:
        return ""

    def block(
        self,
        label: str,
        headers: Mapping[str, object] | None = None,
        content: str = "",
        *,
        verbatim: bool = False,
    ) -> str:
        """Without `headers`, the line before it has said what it is."""
        notes = [f"· {line}" for line in self.header_lines(headers or {})]
        lines = [*neutralise(content).strip("\n").splitlines(), *notes]
        if headers is None and not verbatim:  # a list of ours, with commands to copy whole
            return "\n".join(_GUTTER + line for line in lines)
        quoted = behind_gutter(lines)
        return "\n".join(quoted if headers is None else [one_line(label), *quoted])

    def stacked(self, blocks: Iterable[str]) -> str:
        return "\n\n".join(filter(None, blocks))

    def value(self, value: object) -> str:
        if isinstance(value, dict):
            return "; ".join(f"{key}: {self._inner(it)}" for key, it in value.items())
        if isinstance(value, list):
            return ", ".join(map(self._inner, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "-" if value is None else str(value)

    def moment(self, at: float) -> str:
        return output.date(at)

    def _inner(self, value: object) -> str:
        return f"({self.value(value)})" if isinstance(value, dict) else self.value(value)


def behind_gutter(lines: Iterable[str]) -> list[str]:
    """Wrapped here, since the terminal would go on at its first column."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    cells = max(console.width - len(_GUTTER), 2)
    wrapped = (part for it in lines for part in Text(it).wrap(console, cells, overflow="fold"))
    return [f"{_GUTTER}{part.plain}".rstrip() for part in wrapped]
