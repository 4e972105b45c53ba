"""The word index of whichever database a transaction is on."""

from collections.abc import Collection, Iterable
from typing import Protocol

from agora_server.core.tx import Tx
from agora_server.search.words import fts, tsvectors
from agora_server.search.words.fts import Entry


class WordIndex(Protocol):
    MATCHES: str
    """SQL for a table of the `number` of each matching document. Bind an expression to it."""

    def term(self, text: str) -> str: ...

    def all_of(self, terms: Iterable[str]) -> str: ...

    def near(self, first: str, second: str) -> str: ...

    def add(self, tx: Tx, entries: Iterable[Entry]) -> None: ...

    def remove(self, tx: Tx, entry: Entry) -> None: ...

    def clear(self, tx: Tx) -> None: ...

    def compact(self, tx: Tx) -> None: ...

    def message_count(self, tx: Tx) -> int: ...

    def matching_among(self, tx: Tx, expression: str, numbers: Collection[int]) -> list[int]: ...

    def relevance(self, tx: Tx, expression: str, numbers: Collection[int]) -> dict[int, float]:
        """Above 0, and higher where the words come more often, in a title, or in less text."""


def of(tx: Tx) -> WordIndex:
    return fts if tx.is_on_sqlite else tsvectors
