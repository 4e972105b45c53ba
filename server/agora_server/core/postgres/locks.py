"""The one write lock, and the locks by which processes know of each other.

The server drops them with a connection, so a process that is killed leaves none behind.
"""

import contextlib
from collections.abc import Iterator

import psycopg

from agora_server.core.postgres.connection import Connection
from agora_server.core.postgres_address import Address
from agora_server.core.sqlite import APPLICATION_ID
from agora_server.core.storage import UnusableDatabase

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


@contextlib.contextmanager
def explaining(address: Address) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = cause_of(error)
        raise UnusableDatabase(f"{address} cannot be used ({cause}). {_remedy(cause)}") from None


def cause_of(error: Exception) -> str:
    """libpq gives each host that it tried several lines, with the cause at the end of the first."""
    line = str(error).strip().partition("\n")[0]
    return line.rpartition("failed: ")[2].removeprefix("FATAL:").strip()


def _remedy(cause: str) -> str:
    if "password" in cause:
        return "Check the user, and give the password in the URL, PGPASSWORD or ~/.pgpass."
    if cause.startswith("database") and "does not exist" in cause:
        return "Check its name, or make it with `createdb`."
    if "permission denied" in cause or "must be owner" in cause:
        return "Connect as the database's owner, or as the owner of a schema `agora` in it."
    if "read-only" in cause:
        return "Name the primary server, not a replica."
    return "Check the URL, and that the server is running and takes connections from here."
