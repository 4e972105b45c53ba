"""What domain code is given: one transaction, one moment, and a list of events for afterwards."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from agora_server.core.clock import Clock
from agora_server.core.events import Event
from agora_server.core.memory import Memory
from agora_server.core.refusal import Refusal
from agora_server.core.settings import Settings
from agora_server.core.storage import STREAMED, Connection


def prefix_bounds(prefix: str) -> tuple[str, str]:
    """What to bind to `x >= ? AND x < ?`, which can use an index where LIKE cannot."""
    return prefix, prefix + "\U0010ffff"


@dataclass
class Context:
    """What all of a hub's transactions share."""

    settings: Settings
    clock: Clock
    reactions: dict[type, list[Callable[["Tx", Any], None]]] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)


class Tx:
    __slots__ = (
        "_context",
        "_undo",
        "connection",
        "events",
        "has_erased",
        "memory",
        "now",
        "settings",
        "writes",
    )

    def __init__(self, connection: Connection, context: Context, *, writes: bool = True) -> None:
        self.writes = writes
        self.connection = connection
        self.settings = context.settings
        self.memory = context.memory
        self.now = context.clock()
        self.events: list[Event] = []
        self.has_erased = False
        """If set, the write-ahead log, which holds the pages as they were, is emptied."""
        self._context = context
        self._undo: list[Callable[[], None]] = []

    @property
    def steady(self) -> float:
        """Seconds on a clock that never steps, for what is timed in memory alone."""
        return self._context.clock.steady()

    @property
    def started_at(self) -> float:
        """When the hub started, by the clock as it is now."""
        return self.now - (self.steady - self.memory.started_at)

    @property
    def is_on_sqlite(self) -> bool:
        return isinstance(self.connection, sqlite3.Connection)

    @property
    def sqlite(self) -> sqlite3.Connection:
        """For what is done only on SQLite."""
        assert isinstance(self.connection, sqlite3.Connection)
        return self.connection

    def corrected(self, moment: float) -> float:
        """A recorded time, by the clock as it is now. Its distance from `now` is its true age."""
        return self._context.clock.history.corrected(moment, self.now)

    def reading(self, other: Connection) -> "Tx":
        """For the same queries on another hub's file, at the same moment."""
        reader = Tx(other, self._context, writes=False)
        reader.now = self.now
        return reader

    def run(self, sql: str, *values: object) -> int:
        """Returns how many rows were changed."""
        return self.connection.execute(sql, values).rowcount

    def record(self, sql: str, *values: object) -> bool:
        """Write the receipt for a read, unless writes are failing and the read must go on."""
        return self.writes and self.run(sql, *values) > 0

    def run_many(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        self.connection.executemany(sql, rows)

    def insert(self, sql: str, *values: object) -> int:
        """Returns the new row's integer key. The statement ends with `portable.returning`."""
        return cast(int, self.connection.execute(sql, values).lastrowid)

    def add_row(self, table: str, columns: dict[str, object]) -> None:
        marks = ", ".join("?" * len(columns))
        self.run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", *columns.values())

    def all(self, sql: str, *values: object) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        """For more rows than memory should hold at once."""
        return iter(self.connection.execute(STREAMED + sql, values))

    def one(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self.connection.execute(sql, values).fetchone()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.one(sql, *values)
        return None if row is None else row[0]

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.all(sql, *values)]

    def count(self, rows: str, *values: object, most: int) -> int:
        """Of the rows that follow a `FROM`. It stops at `most`, and so does its cost."""
        sql = f"SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT ?) AS counted"
        return int(self.value(sql, *values, most))

    def signal(self, fact: object) -> None:
        """Run the fact's reactions now, as part of this transaction. None of them may refuse."""
        try:
            for react in self._context.reactions.get(type(fact), ()):
                react(self, fact)
        except Refusal as refusal:
            raise RuntimeError(f"A reaction to {type(fact).__name__} refused") from refusal

    def emit(self, event: Event) -> None:
        """Publish an event once this transaction is committed, and never otherwise."""
        self.events.append(event)

    def on_rollback(self, undo: Callable[[], None]) -> None:
        """Have a change to volatile state undone if this transaction is."""
        self._undo.append(undo)

    @contextlib.contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block raises, undo what it did and keep what came before."""
        events, undos = len(self.events), len(self._undo)
        self.connection.execute("SAVEPOINT attempt")
        try:
            yield
        except Exception:
            self.rolled_back(events, undos)
            # A full disk can make SQLite drop the whole transaction, savepoints included.
            if self.connection.in_transaction:
                self.connection.execute("ROLLBACK TO attempt")
            raise
        finally:
            if self.connection.in_transaction:
                self.connection.execute("RELEASE attempt")

    def rolled_back(self, events_kept: int = 0, undos_kept: int = 0) -> None:
        del self.events[events_kept:]
        while len(self._undo) > undos_kept:
            self._undo.pop()()
