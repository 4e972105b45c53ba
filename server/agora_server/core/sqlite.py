"""Opens a hub's database file: one process at a time, and only in a format that it knows."""

import contextlib
import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from agora_server.core.storage import DatabaseInUse, UnusableDatabase

APPLICATION_ID = int.from_bytes(b"AGRA")

OLDEST_SQLITE = (3, 34)
"""That of RHEL 9 and Debian 11. No statement may need a newer one."""

# formats/NNN holds the SQL that takes a database from format NNN-1 to NNN. A released folder is
# never edited: a change to the schema is a new folder.
_FORMATS = sorted((files(__package__) / "formats").iterdir(), key=lambda folder: folder.name)
FORMAT = len(_FORMATS)


def lock(path: Path) -> BaseFileLock:
    """Claim the database for this process, until the lock is released or the process ends."""
    claim = FileLock(f"{path.resolve()}.lock", mode=0o600, thread_local=False)
    try:
        claim.acquire(timeout=0)
    except Timeout:
        raise DatabaseInUse(
            f"A hub is running on {path}. Stop it first, or choose another file with --db."
        ) from None
    return claim


def is_in_use(path: Path) -> bool:
    try:
        lock(path).release()
    except DatabaseInUse:
        return True
    return False


def holding_data(path: Path) -> Path | None:
    """The file or its write-ahead log, unless a new database could take their place."""
    both = (path, Path(f"{path}-wal"))
    return next((it for it in both if it.exists() and it.stat().st_size), None)


@contextlib.contextmanager
def staged(target: Path) -> Iterator[Path]:
    """A private, empty file that becomes `target` if the block succeeds, and vanishes if not."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
        path = Path(folder, target.name)
        path.touch(mode=0o600)
        yield path
        path.replace(target)
    descriptor = os.open(target.parent, os.O_RDONLY)
    os.fsync(descriptor)
    os.close(descriptor)


def connect_read_only(path: Path) -> sqlite3.Connection:
    _check_sqlite()
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


def connect(path: Path) -> sqlite3.Connection:
    _check_sqlite()
    connection = sqlite3.connect(
        path, isolation_level=None, check_same_thread=False, cached_statements=512
    )
    # On macOS a plain sync leaves the data in the drive's cache, where a power cut loses it.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def connect_reader(path: Path) -> sqlite3.Connection:
    connection = connect(path)
    connection.execute("PRAGMA query_only = ON")
    return connection


def connect_writer(path: Path, *, up_to: int = FORMAT) -> sqlite3.Connection:
    """Creates the file if need be, and brings it to the current format."""
    _check_sqlite()
    if path.exists():
        # A read-write connection would fold another program's write-ahead log into its file.
        with contextlib.closing(connect_read_only(path)) as look:
            format_of(look, path)
    else:
        path.touch(mode=0o600)  # SQLite gives its -wal and -shm files the same mode
    connection = connect(path)
    try:
        found = format_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")
        connection.execute("PRAGMA secure_delete = ON")
        if found == 1:
            _drop_unused_bytes(connection, path)
        connection.execute("PRAGMA temp_store = MEMORY")
        if found < up_to:
            _migrate(connection, found, up_to)
    except BaseException:
        connection.close()
        raise
    return connection


def empty_log(writer: sqlite3.Connection, *, wait: bool) -> bool:
    """False if a long read, such as a backup, still needs the write-ahead log.

    Every write waits meanwhile, so the wait is brief, and the caller tries again later.
    """
    (patience,) = writer.execute("PRAGMA busy_timeout").fetchone()
    writer.execute(f"PRAGMA busy_timeout = {25 if wait else 0}")
    try:
        return not writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
    finally:
        writer.execute(f"PRAGMA busy_timeout = {patience}")


def primary_code(error: BaseException) -> int:
    """0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def holds_retractions(connection: sqlite3.Connection) -> bool:
    """Asked of a file in any format, before it is opened as a hub's."""
    sql = "SELECT 1 FROM messages WHERE retracted_at IS NOT NULL"
    return connection.execute(sql).fetchone() is not None


def _drop_unused_bytes(connection: sqlite3.Connection, path: Path) -> None:
    """Format 1 did not overwrite what it freed, so its free pages can hold retracted words."""
    try:
        if holds_retractions(connection):
            connection.execute("VACUUM")
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(
            f"{path} could not be upgraded ({error}). That needs free space of twice its size; if "
            "it is damaged, go back to a sound backup with `agora restore`."
        ) from None


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The file's format number, 0 if it is empty. Raises unless this hub can open it."""
    try:
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        found = stated_format(connection)
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(
            f"{path} cannot be read as a database ({error}). Check the path; if it is "
            "right, go back to a sound backup with `agora restore`."
        ) from None
    if is_agorahubs(connection):
        raise UnusableDatabase(
            f"{path} is an agorahub database. Bring it over with `agora import {path}`."
        )
    if owner != APPLICATION_ID and tables:
        raise UnusableDatabase(f"{path} is not an Agora database. Check the path.")
    if found > FORMAT:
        raise UnusableDatabase(
            f"{path} is in format {found}, and this version reads up to {FORMAT}. Upgrade Agora."
        )
    return found


def stated_format(connection: sqlite3.Connection) -> int:
    (number,) = connection.execute("PRAGMA user_version").fetchone()
    return int(number)


def is_agorahubs(connection: sqlite3.Connection) -> bool:
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    return owner != APPLICATION_ID and {"agents", "channels", "messages", "store"} <= tables


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise UnusableDatabase(
            f"This Python has SQLite {found}, and a hub needs {needed} or newer. Install Agora "
            "with a Python that brings its own, such as one from uv or conda."
        )


def _sha256(content: bytes | None) -> bytes | None:
    """As PostgreSQL has it built in."""
    return None if content is None else hashlib.sha256(content).digest()


def steps_to(number: int) -> str:
    """The SQL that takes a database to that format from the one before."""
    scripts = sorted(_FORMATS[number - 1].iterdir(), key=lambda script: script.name)
    return "\n".join(script.read_text(encoding="utf-8") for script in scripts)


def _migrate(connection: sqlite3.Connection, found: int, wanted: int) -> None:
    """In one transaction, so that after a failure the former version still opens the file."""
    connection.create_function("sha256", 1, _sha256)
    steps = "\n".join(steps_to(number) for number in range(found + 1, wanted + 1))
    connection.executescript(
        f"BEGIN; {steps}\n"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {wanted}; COMMIT;"
    )
