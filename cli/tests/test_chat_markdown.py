from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from agora_cli.chat import markdown

PIECES = [
    "|",
    "-",
    "\n",
    "```",
    "**",
    "`",
    "# ",
    "- ",
    "1. ",
    " ",
    "\t",
    "\x1b",
    "界",
    "word",
    "\u2028",
]


def plain(text, cells=40):
    return ["".join(part.text for part in line).rstrip() for line in markdown.render(text, cells)]


def test_marks_become_styles_and_everything_else_stays():
    text = "# Plan\n- **bold** `code`\nList<T> &#27; [red]x[/red] 2**8**2\n```sh\n# as is\n```"
    assert plain(text) == ["Plan", "• bold code", "List<T> &#27; [red]x[/red] 2**8**2", "# as is"]
    assert [part.sgr for part in markdown.render("**a**`b`", 40)[0] if part.text] == ["1", "36"]


def test_a_table_is_fitted_without_losing_a_word():
    lines = plain("| name | why |\n|---|---|\n| pg | " + "sturdy " * 12 + "|", 30)
    assert lines[0].split() == ["name", "why"] and " ".join(lines).count("sturdy") == 12


def test_only_lines_broken_for_length_are_joined():
    long = "word " * 15 + "end"
    text = f"{long}\ngoes on\nshort\n{long}\n- item\n```\n{long}\ncode\n```"
    assert markdown.reflowed(text) == text.replace("\ngoes on", " goes on")


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.integers(18, 60))
def test_no_text_overflows_or_starts_a_line_of_its_own(text, cells):
    for line in plain(text, cells):
        assert cell_len(line) <= cells and line.isprintable()
