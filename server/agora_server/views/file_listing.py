"""Lists a channel's files, each with a line that says what it is."""

from functools import partial

from agora.protocol.text import elide, one_line
from agora_generated.models.files import FsEntry
from agora_server.actions.file_rules import BASE64
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import files
from agora_server.records.files import Version

OPENING_CHARS = 200
SUMMARY_CHARS = 120


def live_files(tx: Tx, channel: str, prefix: str, page: Page) -> list[FsEntry]:
    rows = partial(files.heads_in, tx, channel, prefix, opening_bytes=4 * OPENING_CHARS)
    heads = page.by_name("files", rows, lambda it: it[0].path)
    return [_entry(version, opening) for version, opening in heads]


def _entry(version: Version, opening: bytes) -> FsEntry:
    entry = FsEntry(
        path=version.path,
        version=version.number,
        updated_by=version.updated_by,
        updated_at=version.updated_at,
        size=version.size,
        description=version.description or _summary(opening),
        described=bool(version.description),
    )
    if version.is_binary:
        entry.encoding = BASE64
    return entry


def _summary(opening: bytes) -> str:
    """The first line that says something. The bytes may end in the middle of a character."""
    for line in opening.decode("utf-8-sig", "ignore")[:OPENING_CHARS].splitlines():
        if words := one_line(line).lstrip("#*->|`").split():
            return elide(" ".join(words), SUMMARY_CHARS)
    return ""
