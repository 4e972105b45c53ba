"""The one write lock, and the locks by which processes know of each other.

The server drops them with a connection, so a process that is killed leaves none behind.
"""

import contextlib
from collections.abc import Iterator

from agora_server.core.postgres.connection import Connection
from agora_server.core.postgres.failures import explaining
from agora_server.core.postgres_address import Address
from agora_server.core.sqlite import APPLICATION_ID

BEGIN_WRITE = f"BEGIN; SELECT pg_advisory_xact_lock({APPLICATION_ID}, 0)"
BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

_PROCESSES = f"""SELECT DISTINCT objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND classid = {APPLICATION_ID} AND objid <> 0
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


def announce(connection: Connection, process: int) -> None:
    """It counts as running for as long as this connection lasts. Its number is above 0."""
    connection.script(f"SELECT pg_advisory_lock_shared({APPLICATION_ID}, {process})")


def running(connection: Connection) -> set[int]:
    return {process for (process,) in connection.execute(_PROCESSES)}


@contextlib.contextmanager
def opened(address: Address) -> Iterator[Connection]:
    """For work outside a hub's transactions. Whatever fails is an `UnusableDatabase`."""
    with contextlib.closing(Connection(address)) as connection, explaining(address):
        connection.open()
        yield connection
