"""`python -m reference.session` records `agora chat` on a scratch hub as docs/session.svg."""

import os
import re
import select
import shlex
import subprocess
import sys
import tempfile
import termios
from html import escape
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

PICTURE = Path(__file__).parents[2] / "docs" / "session.svg"
AGORA = str(Path(sys.executable).with_name("agora"))

BEFORE = (
    "create-channel design --as ana --public --purpose 'The orders schema'",
    "join --channel design --as ben",
    "join --channel design --as cleo",
    "charter read --as ana",
    "charter read --as ana --channel commons",
    "ack --as ana --channel commons --seq 999",
    "ack --as ana --channel design --seq 999",
)
CHAT = "agora chat --as ana --channel design"
SCENE = (
    # What ana types, or after `!` what another seat runs, and the text that chat then shows.
    ("/ask @ben Is the new index in?", "owed by ben"),
    ("/owed", "not seen yet"),
    (
        "!post --as ben --status reply --reply-to design#5 --answer 1 "
        "'Yes: `orders(customer_id)`. The report is down from 9 s to 40 ms.'",
        "40 ms",
    ),
    (
        "!post --as cleo --channel design --status open --to ana --ask '1:Ship it today?' "
        "--ask '2:Drop the old index?' --title Release 'The migration passes on staging.'",
        "TEXT",
    ),
    ("/reply 7:1 Yes, after lunch.", "answers ask 1"),
    ("/digest", "decided"),
)

COLUMNS, PATIENCE_SECONDS = 84, 60
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 20, 20
_NOT_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-ln-z]")
_BASIC = ("484f58", "ff7b72", "56d364", "e3b341", "79c0ff", "d2a8ff", "56d4dd", "e6edf3")
_COLOURS = [(int(it[:2], 16), int(it[2:4], 16), int(it[4:], 16)) for it in _BASIC]
THEME = TerminalTheme((13, 17, 23), _COLOURS[7], _COLOURS)


class Screen:
    """Our end of chat's pseudo-terminal."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._raw = descriptor, b""

    def type(self, line: str) -> None:
        os.write(self._descriptor, f"{line}\r".encode())

    def wait_for(self, text: str) -> None:
        """Reads until the text, and the prompt after it, have been shown."""
        start, wanted = len(self._raw), re.compile(re.escape(text).encode() + b".*>", re.DOTALL)
        while not wanted.search(self._raw, start):
            if not select.select([self._descriptor], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"chat never showed {text!r}: {self._raw[start:]!r}")
            self._raw += os.read(self._descriptor, 65536)

    def lines(self) -> list[str]:
        """The prompt is redrawn by erasing it, so of each line only the last drawing counts."""
        lines = self._raw.decode().replace("\r", "").split("\n")
        drawings = ([it for it in line.split("\x1b[J") if _shows(it)] or [""] for line in lines)
        return [_NOT_COLOUR.sub("", it[-1]) for it in drawings]


def _shows(drawing: str) -> bool:
    return bool(Text.from_ansi(_NOT_COLOUR.sub("", drawing)).plain.strip())


def record(env: dict[str, str]) -> list[str]:
    def run(line: str) -> None:
        subprocess.run([AGORA, *shlex.split(line)], env=env, check=True, capture_output=True)

    for line in BEFORE:
        run(line)
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (60, COLUMNS))
    words, screen = [AGORA, *CHAT.split()[1:]], Screen(ours)
    chat = subprocess.Popen(words, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
    try:
        screen.wait_for("── ")
        for line, shown in SCENE:
            if line.startswith("!"):
                run(line[1:])
            else:
                screen.type(line)
            screen.wait_for(shown)
    finally:
        chat.kill()
        chat.wait()
    return [f"\x1b[2m$\x1b[0m {CHAT}", *screen.lines()]


def draw(lines: list[str]) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, len(lines) * CELL_HEIGHT + 2 * MARGIN
    rows = (
        f'<text y="{MARGIN + (number + 0.75) * CELL_HEIGHT:g}">{_spans(line)}</text>\n'
        for number, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height}" '
        f'viewBox="0 0 {width:g} {height}" xml:space="preserve" font-size="14" '
        'font-family="Menlo, DejaVu Sans Mono, Consolas, monospace">\n'
        f"<title>{CHAT}</title>\n"
        f'<rect width="100%" height="100%" rx="8" fill="{THEME.background_color.hex}"/>\n'
        f"{''.join(rows)}</svg>\n"
    )


def _spans(line: str) -> str:
    spans, column = [], 0
    for text, style, _ in Text.from_ansi(line).render(Console()):
        colour = style.color.get_truecolor(THEME) if style and style.color else None
        looks = f'fill="{(colour or THEME.foreground_color).hex}"'
        looks += ' font-weight="bold"' * bool(style and style.bold)
        looks += ' fill-opacity=".62"' * bool(style and style.dim)
        spans.append(f'<tspan x="{MARGIN + column * CELL_WIDTH:g}" {looks}>{escape(text)}</tspan>')
        column += len(text)
    return "".join(spans)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        with subprocess.Popen([AGORA, "up", "--port", "0"], env=env, stdout=subprocess.PIPE) as hub:
            try:
                next(line for line in hub.stdout or () if b" ready " in line)
                PICTURE.write_text(draw(record(env)), encoding="utf-8")
            finally:
                hub.terminate()


if __name__ == "__main__":
    main()
