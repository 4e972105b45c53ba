"""An import, from one file to the other."""

import contextlib
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from agora_server.core import snapshots, sqlite
from agora_server.offline.importing import (
    delegations,
    file_versions,
    governance,
    logs,
    marks,
    old_rules,
    people,
    source,
    store_rows,
)
from agora_server.offline.importing.source import CannotImport
from agora_server.offline.importing.transfer import Progress, Transfer
from agora_server.offline.transactions import erase_retracted, transaction_on
from agora_server.records import blobs
from agora_server.search.words import indexing


@dataclass(frozen=True)
class Imported:
    contents: snapshots.Contents
    remarks: list[str]


def import_database(origin: Path, target: Path, progress: Progress) -> Imported:
    """The target appears whole or not at all. Raises `DatabaseInUse` if a hub has it."""
    try:
        with contextlib.ExitStack() as stack:
            theirs = stack.enter_context(source.opened(origin))
            if not theirs.is_agorahubs:
                raise CannotImport(
                    f"{origin} is not an agorahub database. Check the path; a backup of this "
                    "hub's own goes back with `agora restore`."
                )
            stack.callback(sqlite.lock(target).release)
            if occupied := sqlite.holding_data(target):
                raise CannotImport(f"{occupied} already holds data. Name a new file with --db.")
            staged = stack.enter_context(sqlite.staged(target.resolve()))
            with transaction_on(staged) as tx:
                transfer = Transfer(theirs, tx, progress)
                _bring_all(transfer)
            erase_retracted(staged)
            return Imported(snapshots.settle(staged), transfer.remarks)
    except (sqlite3.Error, LookupError, TypeError, ValueError) as error:
        raise CannotImport(
            f"{origin} could not be imported ({error}), and nothing was changed. Check the path "
            "and the disk's space. If the file is damaged, import a backup of it."
        ) from None


def _bring_all(transfer: Transfer) -> None:
    indexing.rebuild(transfer.tx)  # while it is empty; the reactions keep it from here on
    # What a row brings about depends on the members, grants and attachments that it finds.
    people.bring(transfer)
    governance.bring(transfer)
    grants = delegations.bring(transfer)
    attachment = "channel, id, filename, content_type, size, created_by, created_at"
    transfer.copy("blobs", f"{attachment}, bytes AS content", blobs.add_imported)
    logs.bring(transfer, grants)
    marks.bring(transfer)
    old_rules.apply(transfer)
    store_rows.bring(transfer)
    file_versions.bring(transfer)
    logs.check_heads(transfer)
    transfer.remarks.extend(
        f"Left out: the table {name}, which this version does not know."
        for name in transfer.source.unread_tables()
    )
