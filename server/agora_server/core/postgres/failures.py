"""Says why PostgreSQL could not be used, and what to do about it."""

import contextlib
from collections.abc import Iterator

import psycopg

from agora_server.core.postgres_address import Address
from agora_server.core.storage import UnusableDatabase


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
