"""Plumbum's switches, with the types that their attributes really have.

`names` is one spelling or several: `"-y --yes"`. `kind` turns the word into a value, and its
ValueError says what was expected. A switch whose `about` is empty is left out of help.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, overload

from plumbum import cli

from agora_cli.core.failures import UsageError

T = TypeVar("T")


class Option(cli.SwitchAttr[T]):
    def __init__(
        self,
        names: str,
        metavar: str,
        about: str,
        kind: Callable[[str], Any],
        *,
        default: object = None,
        bare: str | None = None,
        repeats: bool = False,
        needed: bool = False,
    ) -> None:
        self.spellings, self.metavar, self.about = names.split(), metavar, about
        self.kind, self.default, self.bare = kind, default, bare
        self.repeats, self.needed = repeats, needed
        super().__init__(
            self.spellings, self._convert, default, repeats, help=about, overridable=True
        )

    def _convert(self, word: str) -> T:
        try:
            value: T = self.kind(word)
        except ValueError as error:
            expected = {int: "a whole number", float: "a number"}.get(self.kind, error)  # type: ignore[call-overload]
            raise UsageError(f"{self.spellings[0]} takes {expected}, not `{word}`.") from None
        return value


class Flag(cli.Flag):
    def __init__(self, names: str, about: str) -> None:
        self.spellings, self.about = names.split(), about
        super().__init__(self.spellings, help=about)


@overload
def option(names: str, metavar: str, about: str, *, bare: str = ...) -> Option[str | None]: ...
@overload
def option(names: str, metavar: str, about: str, *, default: str) -> Option[str]: ...
@overload
def option(
    names: str, metavar: str, about: str, *, kind: Callable[[str], T], bare: str = ...
) -> Option[T | None]: ...
@overload
def option(
    names: str, metavar: str, about: str, *, kind: Callable[[str], T], default: T
) -> Option[T]: ...
def option(
    names: str,
    metavar: str,
    about: str,
    *,
    kind: Callable[[str], Any] = str,
    default: object = None,
    bare: str | None = None,
) -> Option[Any]:
    """A switch with a value. With `bare` the value may be left out, and `bare` stands in."""
    return Option(names, metavar, about, kind, default=default, bare=bare)


@overload
def required(names: str, metavar: str, about: str) -> Option[str]: ...
@overload
def required(names: str, metavar: str, about: str, *, kind: Callable[[str], T]) -> Option[T]: ...
def required(
    names: str, metavar: str, about: str, *, kind: Callable[[str], Any] = str
) -> Option[Any]:
    return Option(names, metavar, about, kind, needed=True)


def repeated(names: str, metavar: str, about: str) -> Option[list[str]]:
    return Option(names, metavar, about, str, repeats=True)


def flag(names: str, about: str) -> Flag:
    return Flag(names, about)


def json_flag() -> Flag:
    return Flag("--json", "Print the hub's answer as JSON")


class Choice:
    """The kind of an option that takes one of a few words. Help and completion list them."""

    def __init__(self, *words: str, or_empty: bool = False) -> None:
        self.words, self.or_empty = words, or_empty

    def __call__(self, word: str) -> str:
        if word not in self.words and not (self.or_empty and word == ""):
            raise ValueError(f"one of {', '.join(self.words)}")
        return word


def natural(word: str) -> int:
    if not word.isdecimal():
        raise ValueError("a whole number, 0 or more")
    return int(word)


def amount(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError("a number, 0 or more")
    return number


def comma_split(words: Iterable[str]) -> list[str]:
    """`--to a,b --to c` as a, b, c, each once."""
    parts = (part.strip() for word in words for part in word.split(","))
    return list(dict.fromkeys(filter(None, parts)))
