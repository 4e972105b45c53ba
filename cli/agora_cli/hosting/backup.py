"""`agora backup` and `agora restore`."""

import contextlib
import shlex
import time
from collections.abc import Iterator
from pathlib import Path

from agora import ledgers
from agora.paths import user_path
from agora_cli.core import output
from agora_cli.core.command import Command
from agora_cli.core.failures import Failure
from agora_cli.core.options import flag, option
from agora_cli.hosting import locating, ports
from agora_server.core import snapshots
from agora_server.core.postgres_address import Address
from agora_server.core.storage import UnusableDatabase
from agora_server.offline import backups


class DatabaseVerb(Command):
    """A verb that ends by having written a database."""

    as_json = flag("--json", "Print where it is and what it holds as JSON")

    def report(
        self, path: Path | Address, held: snapshots.Contents, *lines: str, **more: object
    ) -> None:
        if self.as_json:
            output.say_json({"path": str(path), **vars(held), **more})
        else:
            output.say("\n".join(lines))


class Backup(DatabaseVerb):
    """Write a verified snapshot of the whole hub, attachments included. The hub may keep running.

    OUT defaults to a dated file in the home's `backups` folder. Copy it to another machine if it
    is to outlive this disk. It is an SQLite file, also of a hub on PostgreSQL, and can be restored
    to either.
    """

    db = locating.db_option()

    def main(self, out: str | None = None) -> None:
        database = locating.existing(self.db)
        if out is None:
            target = unused(locating.backups_folder() / f"agora-{timestamp()}.db")
        elif (target := user_path(out).absolute()).exists():
            raise Failure(f"{target} exists already. Name a new file.")
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with failing_if_unusable():
            if isinstance(database, Path):
                contents = backups.back_up(database, target, show_progress)
            else:
                from agora_server.offline import on_postgres

                contents = on_postgres.back_up(database, target, show_progress)
        line = f"Backed up to {target} ({target.stat().st_size} bytes): {counts(contents)}"
        self.report(target, contents, line)
        output.note(f"To go back to it: agora restore {shlex.quote(str(target))}")


class Restore(DatabaseVerb):
    """Replace the hub's database with a snapshot. Stop the hub first.

    SNAPSHOT is a path, or the name of a file in the home's backups. It is checked before anything
    changes, and the database that it replaces is kept. Key rotations, bans, retirements,
    revocations and retractions carry over from that database, and are listed.
    """

    db = locating.db_option()
    url = option("--url", "URL", "Refuse, too, if a hub answers here")
    exact = flag("--exact", "Carry nothing over: old keys work again, and retracted words return")

    def main(self, snapshot: str) -> None:
        database, source = locating.locate(self.db).database, _snapshot_named(snapshot)
        if self.url and ports.hub_version_at(self.url):
            raise Failure(f"A hub is running at {self.url}. Stop it first.")
        if not source.is_file():
            raise Failure(f"There is no file {source}. Look in {locating.backups_folder()}.")
        with failing_if_unusable():
            restored, kept = self._restore(source, database)
        contents, carried = restored.contents, restored.carried
        lines = [f"Restored {database}: {counts(contents)}"]
        if kept.exists():
            lines.append(f"What it held is kept as {kept}")
        if carried.done:
            lines += ["Carried over from it:", *(f"  {output.flat(it)}" for it in carried.done)]
        self.report(
            database,
            contents,
            *lines,
            kept=str(kept) if kept.exists() else None,
            carried_over=carried.done,
            not_carried_over=carried.unreadable,
        )
        if carried.unreadable:
            output.warn(
                "the replaced database could not be read, so repeat any of these that came after "
                f"the snapshot: {', '.join(carried.unreadable)}."
            )
        ledgers.note_restore(restored.epoch)
        output.note("Start the hub again with `agora up`.")

    def _restore(self, source: Path, database: Path | Address) -> tuple[backups.Restored, Path]:
        if isinstance(database, Path):
            locating.check_writable(database)
            kept = unused(Path(f"{database.resolve()}.pre-restore-{timestamp()}"))
            return backups.restore(source, database, kept, show_progress, exact=self.exact), kept
        from agora_server.offline import on_postgres

        kept = unused(locating.backups_folder() / f"pre-restore-{timestamp()}.db")
        kept.parent.mkdir(mode=0o700, exist_ok=True)
        return on_postgres.restore(source, database, kept, show_progress, exact=self.exact), kept


@contextlib.contextmanager
def failing_if_unusable() -> Iterator[None]:
    try:
        yield
    except UnusableDatabase as error:
        raise Failure(str(error)) from None


def _snapshot_named(word: str) -> Path:
    given, kept = user_path(word).absolute(), locating.backups_folder() / word
    return kept if word == given.name and not given.exists() and kept.is_file() else given


def timestamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")


def unused(path: Path) -> Path:
    """The path, or one like it if the same second has used it."""
    while path.exists():
        path = path.with_stem(f"{path.stem}_") if path.suffix == ".db" else Path(f"{path}_")
    return path


def show_progress(fraction: float) -> None:
    output.progress(f"Copying: {fraction:.0%}" if fraction < 1 else "")


def counts(contents: snapshots.Contents) -> str:
    return ", ".join(output.count(n, name.removesuffix("s")) for name, n in vars(contents).items())
