"""A connection that takes the hub's SQL and values as SQLite does.

It calls libpq directly. Writes take turns, so a hub's rate is set by the time of one statement, and
psycopg's cursors would add more to that than the server needs to run it.
"""

import itertools
import json
import re
import select
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import psycopg
from psycopg import pq
from psycopg.abc import Buffer
from psycopg.adapt import Loader, Transformer
from psycopg.pq.abc import PGresult

from agora_server.core import portable
from agora_server.core.postgres_address import Address
from agora_server.core.storage import STREAMED

ROWS_AT_A_TIME = 256

# Each gives way to the URL's own. Without them, a network that went silent would hold a thread.
_OPTIONS = {
    "application_name": "agora",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "5",
    "tcp_user_timeout": "20000",
}
_SESSION = """
    SET search_path = agora;
    SET standard_conforming_strings = on;
    SET extra_float_digits = 3;
    SET bytea_output = hex;
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = 0;
    SET lock_timeout = 0;
    SET idle_session_timeout = 0;
    SET idle_in_transaction_session_timeout = 0;
    SET client_min_messages = error;
    SET tcp_keepalives_idle = 10;
    SET tcp_keepalives_interval = 2;
    SET tcp_keepalives_count = 5;
    -- Every query is written for an index, and a plan made while a table was empty must use it too.
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_mergejoin = off;
    SET enable_hashjoin = off;
    SET max_parallel_workers_per_gather = 0;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""

_MARK = re.compile(r"'[^']*'|\?(\d*)")
_IN_TRANSACTION = (pq.TransactionStatus.INTRANS, pq.TransactionStatus.INERROR)
_SUCCEEDED = (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK)


def escaped(text: str) -> str:
    """PostgreSQL's text cannot hold NUL, and a member's can. This keeps the order of texts."""
    return text.replace("\1", "\1\2").replace("\0", "\1\1")


def unescaped(text: str) -> str:
    return text.replace("\1\1", "\0").replace("\1\2", "\1")


class _Text(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return unescaped(text) if "\1" in text else text


class _Number(Loader):
    """A sum or a mean, which would otherwise be a `Decimal`."""

    def load(self, data: Buffer) -> int | float:
        digits = str(data, "ascii")
        return float(digits) if "." in digits else int(digits)


@dataclass(slots=True)
class Result:
    rows: Iterator[Any]
    rowcount: int = -1

    def __iter__(self) -> Iterator[Any]:
        return self.rows

    def fetchone(self) -> Any:
        return next(self.rows, None)

    def fetchall(self) -> list[Any]:
        return list(self.rows)

    @property
    def lastrowid(self) -> int:
        (key,) = self.fetchone()
        return int(key)


class Connection:
    """For one thread at a time. Failures are psycopg's errors. `open` may be called anew."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._link: psycopg.Connection[Any] | None = None
        self._cursors = itertools.count()

    def open(self) -> None:
        self.close()
        options: dict[str, Any] = _OPTIONS | psycopg.conninfo.conninfo_to_dict(self.address.url)
        options["client_encoding"] = "UTF8"
        link = psycopg.connect(autocommit=True, **options)
        link.pgconn.nonblocking = 0
        for name in "text", "json":
            link.adapters.register_loader(name, _Text)
        link.adapters.register_loader("numeric", _Number)
        self._link, self._loader = link, Transformer(link)
        self._prepared: dict[str, bytes] = {}
        self.script(_SESSION)

    def close(self) -> None:
        if self._link:
            self._link.close()

    @property
    def is_open(self) -> bool:
        return self._link is not None and not self._link.closed

    @property
    def link(self) -> psycopg.Connection[Any]:
        if self._link is None or self._link.closed:
            raise psycopg.OperationalError("the connection is closed")
        return self._link

    @property
    def in_transaction(self) -> bool:
        return self.is_open and self.link.pgconn.transaction_status in _IN_TRANSACTION

    def script(self, statements: str) -> Result:
        """Runs several in one round trip, as they stand. The result is the last one's."""
        return self._result(self.link.pgconn.exec_(statements.encode()))

    def execute(self, sql: str, values: Sequence[Any] = (), /) -> Result:
        if sql.startswith(STREAMED):
            return Result(self._stream(sql, values))
        server = self.link.pgconn
        if (name := self._prepared.get(sql)) is None:
            name = b"s%d" % len(self._prepared)
            self._result(server.prepare(name, _translated(sql)))
            self._prepared[sql] = name
        dumped, formats = _bound(values)
        return self._result(server.exec_prepared(name, dumped, formats))

    def executemany(self, sql: str, rows: Iterable[Sequence[Any]], /) -> None:
        for values in rows:
            self.execute(sql, values)

    def commit(self) -> None:
        if self.link.pgconn.transaction_status != pq.TransactionStatus.INTRANS:
            raise RuntimeError("A statement has failed, so COMMIT would quietly roll back")
        self.script("COMMIT")

    def rollback(self) -> None:
        try:
            if self.in_transaction:
                self.script("ROLLBACK")
        except psycopg.Error:
            self.close()

    def notifications(self, seconds: float) -> list[str]:
        """The payloads that have come, waiting that long for the first."""
        server, waiting = self.link.pgconn, select.poll()
        waiting.register(server.socket, select.POLLIN)
        if not (heard := list(iter(server.notifies, None))) and waiting.poll(1000 * seconds):
            server.consume_input()
            heard = list(iter(server.notifies, None))
        return [notice.extra.decode() for notice in heard if notice]

    def _stream(self, sql: str, values: Sequence[Any]) -> Iterator[Any]:
        name = f"c{next(self._cursors)}"
        declare = f"DECLARE {name} NO SCROLL CURSOR FOR ".encode() + _translated(sql)
        dumped, formats = _bound(values)
        self._result(self.link.pgconn.exec_params(declare, dumped, None, formats))
        while (page := self.script(f"FETCH {ROWS_AT_A_TIME} FROM {name}")).rowcount:
            yield from page
        self.script(f"CLOSE {name}")

    def _result(self, result: PGresult) -> Result:
        if result.status not in _SUCCEEDED:
            raise _error(result)
        rows = []
        if count := result.ntuples:
            self._loader.set_pgresult(result)
            rows = self._loader.load_rows(0, count, tuple)
            self._loader.set_pgresult(None)
        return Result(iter(rows), result.command_tuples or 0)


@cache
def _translated(sql: str) -> bytes:
    places = itertools.count(1)

    def mark(found: re.Match[str]) -> str:
        return found[0] if found[1] is None else f"${found[1] or next(places)}"

    return _MARK.sub(mark, portable.for_postgres(sql)).encode()


def _bound(values: Sequence[Any]) -> tuple[list[Any], list[int]]:
    """No value states a type, so each takes that of its place, and True may go into a number."""
    return list(map(_dumped, values)), [isinstance(value, bytes) for value in values]


def _dumped(value: object) -> bytes | None:
    if isinstance(value, str):
        return escaped(_array(value) if type(value) is portable.Listed else value).encode()
    if isinstance(value, int):
        return b"%d" % value
    if isinstance(value, float):
        return repr(value).encode()
    if value is None or isinstance(value, bytes):
        return value
    raise TypeError(f"A {type(value).__name__} cannot be stored")


def _array(listed: str) -> str:
    if "\\" not in listed:  # JSON and PostgreSQL differ only in their escapes
        return f"{{{listed[1:-1]}}}"
    items = (str(item).replace("\\", "\\\\").replace('"', '\\"') for item in json.loads(listed))
    return '{"' + '","'.join(items) + '"}'


def _error(result: PGresult) -> psycopg.Error:
    """Without the detail, which may quote a member's words."""
    state = result.error_field(pq.DiagnosticField.SQLSTATE)
    message = result.error_field(pq.DiagnosticField.MESSAGE_PRIMARY) or result.error_message
    try:
        kind = psycopg.errors.lookup((state or b"").decode())
    except KeyError:  # libpq's own, such as a lost connection
        kind = psycopg.OperationalError
    return kind(message.decode(errors="replace"))
