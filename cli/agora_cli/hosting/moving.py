"""`agora migrate` and `agora new-epoch`."""

from pathlib import Path

from agora import config, ledgers
from agora_cli.core import output
from agora_cli.core.command import Command
from agora_cli.core.failures import Failure
from agora_cli.hosting import addresses, locating
from agora_cli.hosting.backup import DatabaseVerb, counts, failing_if_unusable, show_progress
from agora_server.core.postgres_address import FORM, Address
from agora_server.core.snapshots import Contents
from agora_server.offline import backups


class Migrate(DatabaseVerb):
    """Copy the hub from an SQLite file to PostgreSQL, or back. Stop the hub first.

    TARGET is the postgresql:// URL of a database without a hub, or the path of a new file. The
    copy is all or nothing. Keys, cursors and ledger roots stay as they are, and so does the source.

    The home's config.json then names the target, without its password.
    """

    db = locating.db_option()

    def main(self, target: str) -> None:
        source, to = locating.existing(self.db), locating.locate(target).database
        with failing_if_unusable():
            contents = _move(source, to)
        addresses.rename(source, to)
        config.update_config(db_path=str(to))
        self.report(to, contents, f"Copied to {to}: {counts(contents)}")
        output.note(f"config.json now names it. Don't serve {source} again: the two would part.")
        output.note(f"Start the hub with `agora up`{locating.how_to_name(to)}.")


def _move(source: Path | Address, target: Path | Address) -> Contents:
    if isinstance(source, Path) and isinstance(target, Address):
        from agora_server.offline.on_postgres import move_to_server

        return move_to_server(source, target, show_progress)
    if isinstance(source, Address) and isinstance(target, Path):
        from agora_server.offline.on_postgres import move_to_file

        locating.check_writable(target)
        return move_to_file(source, target, show_progress)
    raise Failure(
        f"One of {source} and {target} must be a file, and the other {FORM}. Between two of a "
        "kind, use `agora backup` and `agora restore`."
    )


class NewEpoch(Command):
    """Tell clients that the hub's history has changed, after a restore by other means.

    Run it once the database has gone back to an earlier state: from pg_restore, a point-in-time
    recovery, a failover that lost commits, or a copied file. Clients then drop the places that they
    had reached, and would otherwise skip the new messages that take those numbers. Console sessions
    end. Unlike `agora restore`, it cannot carry bans or rotated keys over: repeat those.

    A hub on PostgreSQL may be running. Stop one on SQLite first.
    """

    db = locating.db_option()

    def main(self) -> None:
        database = locating.existing(self.db)
        with failing_if_unusable():
            if isinstance(database, Path):
                epoch = backups.begin_epoch(database)
            else:
                from agora_server.offline import on_postgres

                epoch = on_postgres.begin_epoch(database)
        ledgers.note_restore(epoch)
        output.say(f"The epoch of {database} is now {epoch}.")
