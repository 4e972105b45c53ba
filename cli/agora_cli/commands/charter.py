"""`agora charter`."""

import difflib
from collections.abc import Callable
from functools import cached_property

from agora import render
from agora_cli.commands.base import StaffVerb, perform
from agora_cli.commands.charter_scopes import ChannelScope, Edition, HubScope, Scope
from agora_cli.commands.editor import edited
from agora_cli.core import inputs, layout, output
from agora_cli.core.failures import Failure
from agora_cli.core.options import flag, option
from agora_cli.core.references import channel_named
from agora_generated import limits
from agora_generated.calls.charters import read_channel_charter, read_hub_charter

_PREVIEW_LINES = 60
_IN_FORCE = "current"


def _version(word: str) -> int:
    try:
        return int(word.removeprefix("v"))
    except ValueError:
        raise ValueError("a version's number") from None


class Charter(StaffVerb):
    """Show, publish and audit the hub's charter, or with --channel a channel's.

    The hub's charter says what each role may do, and is published with the admin key. A channel's
    is published by its owner or an operator, named with --as.

    `read` shows the charter as it applies to a seat, and records that the seat has read it.

    `set` takes one of FILE, - for stdin, --edit and --from-default. It shows what would change,
    and on a terminal asks before it publishes.
    """

    operands = ("[show|read|history|receipts]", "set [FILE]")

    channel = option("--channel", "C", "This channel's charter, not the hub's")
    wanted = option("--version", "N", "show: an earlier version", kind=_version)
    diff = option("--diff", "N", "What version N changed (default: the latest)", bare=_IN_FORCE)
    edit = flag("--edit", "set: change the text in $AGORA_EDITOR, $VISUAL or $EDITOR")
    from_default = flag("--from-default", "set: go back to the packaged text")
    yes = flag("--yes -y", "set: do not ask")

    def main(self, action: str = "show", *operands: str) -> int | None:
        actions = {
            "show": self._show,
            "read": self._read,
            "set": self._set,
            "history": self._history,
            "receipts": self._receipts,
        }
        if self.diff in actions:  # `--diff history`
            action, self.diff = self.diff, _IN_FORCE
        return perform(actions, action, operands)

    @cached_property
    def _scope(self) -> Scope:
        if not self.channel:
            return HubScope(self)
        if not (self.named_seat or self.acts_as_seat):
            raise Failure("a channel's charter is read and written by a seat. Add --as ID.")
        self.acts_as_seat = True
        return ChannelScope(self, channel_named(self, self.channel))

    def _show(self) -> None:
        if self.diff:
            self._show_change(self.diff)
            return
        edition = self._scope.edition(self.wanted)
        if edition.answer is None:
            raise Failure("a channel's charter begins at version 1.")
        origin = f"by {edition.publisher}" if edition.version else "the packaged text"
        heading = f"{self._scope.name} v{edition.version} ({origin})"
        self.show(edition.answer, f"{heading}\n\n{edition.text.rstrip()}")

    def _read(self) -> None:
        self.acts_as_seat = True
        if self.channel:
            room = self.send(read_channel_charter(channel_named(self, self.channel)))
            self.show(room, render.charter(room, layout=layout.for_stdout()))
        else:
            view = self.send(read_hub_charter())
            self.show(view, render.charter(view, layout=layout.for_stdout()))

    def _history(self) -> None:
        if self.diff:
            self._show_change(self.diff)
        else:
            self._scope.show_history()

    def _receipts(self) -> None:
        self._scope.show_receipts()

    def _show_change(self, word: str) -> None:
        number = word.removeprefix("v")
        if word != _IN_FORCE and not (number.isdecimal() and int(number)):
            raise Failure(f"--diff takes a version from 1 on, not `{word}`.")
        after = self._scope.edition(self.wanted if word == _IN_FORCE else int(number))
        if not after.version:
            raise Failure("no version has been published, so there is no change to show.")
        before = self._scope.edition(after.version - 1)
        lines = _diff(before, after.text)
        self.show(
            [before.answer, after.answer], lambda _: _print_diff(lines, len(lines), output.say)
        )

    def _set(self, file: str | None = None) -> None:
        if [file is not None, self.edit, self.from_default].count(True) != 1:
            raise Failure(
                "`set` takes exactly one of FILE, - for stdin, --edit and --from-default."
            )
        text = (
            self._scope.default_text()
            if self.from_default
            else file and inputs.read_text(file, limits.CHARTER_BYTES)
        )
        current = self._scope.to_replace()
        if self.edit:
            with edited(current.text) as draft:
                self._publish(current, draft)
        else:
            self._publish(current, text or "")

    def _publish(self, current: Edition, text: str) -> None:
        if text.strip() == current.text.strip():
            self.show(current.answer, f"{self._scope.name} is unchanged, at v{current.version}")
            return
        write = output.note if self.as_json else output.say
        _print_diff(_diff(current, text), _PREVIEW_LINES, write)
        if not (self.yes or inputs.confirmed(f"Publish this {self._scope.name}?")):
            raise Failure("nothing was published.")
        self._scope.publish(text, current.version)


def _diff(before: Edition, text: str) -> list[str]:
    names = f"v{before.version}", f"v{before.version + 1}"
    return list(
        difflib.unified_diff(before.text.splitlines(), text.splitlines(), *names, n=2, lineterm="")
    )


def _print_diff(lines: list[str], most: int, write: Callable[[str | output.Styled], None]) -> None:
    paints = {"+": output.good, "-": output.bad, "@": output.dim}
    for line in lines[:most]:
        write(paints[line[0]](line) if line[0] in paints else line)
    if len(lines) > most:
        write(f"… and {output.count(len(lines) - most, 'more line')}")
    marks = [line[0] for line in lines[2:]]
    write(f"{output.count(marks.count('+'), 'line')} added, {marks.count('-')} removed")
