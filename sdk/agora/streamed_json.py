"""Reads a JSON object that holds one very long array, without holding the array."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from agora.errors import BadAnswer

_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_VALUE_END = frozenset(",:]} \t\r\n")
_LARGEST_VALUE_CHARS = 2**24


class StreamedObject:
    """`items(key)` yields that array's items. After the last, `rest` has every other member."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self.rest: dict[str, Any] = {}
        self._chunks = codecs.iterdecode(chunks, "utf-8", "replace")
        self._decode = json.JSONDecoder().raw_decode
        self._text, self._at = "", 0

    def items(self, key: str) -> Iterator[Any]:
        for _ in self._each("{", "}"):
            name = self._value()
            self._take(":")
            if name == key:
                yield from (self._value() for _ in self._each("[", "]"))
            else:
                self.rest[str(name)] = self._value()

    def _each(self, opener: str, closer: str) -> Iterator[None]:
        """Pauses before each member, for the caller to read it."""
        self._take(opener)
        if self._peek() != closer:
            yield
            while self._peek() == ",":
                self._take(",")
                yield
        self._take(closer)

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except ValueError:
                pass
            else:
                # A number that touches the end of a chunk may go on in the next.
                if self._text[end : end + 1] in _VALUE_END:
                    self._at = end
                    return value
            self._read_more()

    def _peek(self) -> str:
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._read_more()
        self._at = found.start()
        return found[0]

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise _broken()
        self._at += 1

    def _read_more(self) -> None:
        chunk = next(self._chunks, None)
        if chunk is None or len(self._text) - self._at > _LARGEST_VALUE_CHARS:
            raise _broken()
        self._text, self._at = self._text[self._at :] + chunk, 0


def _broken() -> BadAnswer:
    return BadAnswer("The hub's answer broke off or is not JSON. Try again.")
