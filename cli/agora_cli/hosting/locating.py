"""Which file, or which database on a PostgreSQL server, is the hub's."""

import os
from dataclasses import dataclass
from pathlib import Path

from agora import config
from agora.paths import user_path
from agora_cli.core import output
from agora_cli.core.failures import REFUSED_TO_START, Failure
from agora_cli.core.options import Option, option
from agora_server.core import postgres_address
from agora_server.core.postgres_address import Address
from agora_server.core.storage import UnusableDatabase


@dataclass(frozen=True)
class Location:
    database: Path | Address
    remembered_by: str | None = None
    """The variable or file that named it, unless the user just did or it is the default."""

    @property
    def path(self) -> Path:
        """For a verb that works only on a file."""
        if isinstance(self.database, Address):
            raise _refusal(f"This needs an SQLite file, not {self.database}. Name one with --db.")
        return self.database

    @property
    def holds_data(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0


def db_option() -> Option[str | None]:
    return option(
        "--db",
        "PATH",
        "A file, or a postgresql:// URL (default: $AGORA_DB, else the one last served)",
    )


def default_path() -> Path:
    return config.home() / "agora.db"


def backups_folder() -> Path:
    return config.home() / "backups"


def locate(flag: str | None) -> Location:
    """Refuses a path where no database could be."""
    location = _named(flag)
    if isinstance(path := location.database, Address):
        return location
    if path.name == ":memory:":
        raise _refusal("The hub keeps its record in a file, not in memory. Give --db a path.")
    if path.is_dir():
        raise _refusal(f"{path} is a folder. Give --db the path of a file.")
    return location


def existing(flag: str | None) -> Path | Address:
    location = locate(flag)
    if isinstance(location.database, Path) and not location.holds_data:
        raise missing(location)
    return location.database


def how_to_name(database: Path | Address) -> str:
    """Words to follow `agora up`, where config.json is not enough."""
    if isinstance(database, Address) and database.url != str(database):
        return ", with the whole URL in AGORA_DB or the password in PGPASSWORD"
    return f", and with AGORA_DB unset or {database}" if os.environ.get("AGORA_DB") else ""


def check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise _refusal(f"The folder {path.parent} does not exist. Create it, or change --db.")
    if not all(os.access(it, os.W_OK) for it in (path, path.parent) if it.exists()):
        raise _refusal(f"{path} or its folder is not writable. Fix that, or change --db.")


def missing(location: Location) -> Failure:
    """Starting empty instead would look as if every seat and message had been lost."""
    source = f", which {location.remembered_by} names" if location.remembered_by else ""
    lines = [f"There is no database at {location.path}{source}."]
    snapshots = sorted(backups_folder().glob("agora-*.db"))
    for found in filter(Path.is_file, [default_path(), *snapshots[-1:]]):
        status = found.stat()
        lines.append(f"  Found: {found} ({status.st_size} bytes, {output.date(status.st_mtime)})")
    lines.append("If it has moved, name it with --db.")
    if location.remembered_by:
        unset = ", or unset AGORA_DB" if location.remembered_by == "$AGORA_DB" else ""
        lines.append(f"For the default one, use --db {default_path()}{unset}.")
    return _refusal("\n".join(lines))


def database_named(text: str) -> Path | Address:
    try:
        return (
            postgres_address.parse(text)
            if postgres_address.is_url(text)
            else user_path(text).absolute()
        )
    except UnusableDatabase as error:
        raise _refusal(str(error)) from None


def _named(flag: str | None) -> Location:
    if flag:
        return Location(database_named(flag))
    if variable := os.environ.get("AGORA_DB"):
        return Location(database_named(variable), "$AGORA_DB")
    remembered = str(config.load_config().get("db_path") or default_path())
    if postgres_address.is_url(remembered):
        return Location(database_named(remembered), "config.json")
    saved = user_path(remembered)
    if not saved.is_absolute():
        raise _refusal(f"`db_path` in config.json is relative ({saved}). Name the file with --db.")
    return Location(saved, None if saved.resolve() == default_path().resolve() else "config.json")


def _refusal(message: str) -> Failure:
    return Failure(message, REFUSED_TO_START)
