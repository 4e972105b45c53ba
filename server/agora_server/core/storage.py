"""What the hub needs of a database, be it SQLite or PostgreSQL."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from agora_server.core.events import Event

READERS = 3

STREAMED = "/* streamed */ "
"""Begins a query whose rows are to be fetched as they are used, as SQLite does with all."""

Publish = Callable[[list[Event]], object]


class UnusableDatabase(Exception):
    """It cannot be served, and has not been changed."""


class DatabaseInUse(UnusableDatabase):
    pass


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    @property
    def lastrowid(self) -> int | None: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Connection(Protocol):
    """The part of `sqlite3.Connection` that a transaction uses."""

    @property
    def in_transaction(self) -> bool: ...

    def execute(self, sql: str, values: Sequence[Any] = ..., /) -> Cursor: ...

    def executemany(self, sql: str, rows: Iterable[Sequence[Any]], /) -> object: ...

    def rollback(self) -> None: ...

    def close(self) -> None: ...


class Storage(Protocol):
    """One thread has the writer, and one each reader. The defaults are for a hub of one process."""

    writer: Connection
    readers: Sequence[Connection]
    jobs_in_a_batch: int
    is_new: bool
    """Whether opening it has made the hub."""

    def start(self, publish: Publish, ask_for_a_batch: Callable[[], object]) -> None:
        """Any thread may call the two. `publish` is to get all committed events, in order."""

    def begin_read(self, reader: Connection) -> None: ...

    def begin_write(self) -> None:
        """Returns once no other write is under way."""

    def commit(self, events: list[Event]) -> None: ...

    def after_batch(self, events: list[Event], *, has_erased: bool) -> None:
        """Whether or not it was committed. One that was not has no events."""

    def explained(self, error: Exception) -> Exception:
        """An outage of the storage becomes a refusal. Anything else stays as it is."""

    def close(self) -> None: ...

    def has_urgent_news(self) -> bool:
        """Whether this process remembers something that the others must know before a reply."""
        return False

    def leads(self) -> bool:
        """Whether it falls to this process to do what one of them is enough for."""
        return True
