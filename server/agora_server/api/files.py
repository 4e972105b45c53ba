from agora.protocol.names import CHARTER_PATH
from agora_generated.models.files import FsDeletion, FsEntry, FsFile, FsWrite
from agora_generated.models.messages import Message
from agora_generated.models.values import Act
from agora_server.actions import channel_charter, file_rules, gates
from agora_server.actions.store_writes import check_version, enter_to_write, governs
from agora_server.api.session import Session
from agora_server.core import budgets
from agora_server.core.paging import Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, charter_receipts, files, log, space
from agora_server.records.channels import Channel
from agora_server.records.seats import Seat
from agora_server.views import file_listing


def fs_list(tx: Tx, seat: Seat, /, *, channel: str, prefix: str, page: Page) -> list[FsEntry]:
    channels.enter(tx, seat, channel)
    return file_listing.live_files(tx, channel, prefix, page)


async def fs_read(session: Session, /, *, channel: str, path: str, version: int | None) -> FsFile:
    """Only the read that records a receipt queues for the writer."""
    records = path == CHARTER_PATH and version is None

    def read(tx: Tx, seat: Seat) -> FsFile:
        channels.enter(tx, seat, channel)
        file_rules.check(path)
        found = files.find(tx, channel, path, version)
        if found is None:
            raise _not_found(channel, path, version)
        if records:
            charter_receipts.record(tx, seat.id, channel, found.number)
        return file_rules.served(found, files.content_of(tx, found))

    return await (session.read_recording if records else session.read_as_seat)(read)


def before_fs_write(tx: Tx, seat: Seat, _size: int, /, *, channel: str, path: str) -> None:
    _enter_to_change(tx, seat, channel, path)
    budgets.spend_change(tx, seat.id)


def fs_write(tx: Tx, seat: Seat, /, *, channel: str, path: str, body: FsWrite) -> FsFile:
    _enter_to_change(tx, seat, channel, path)
    content = file_rules.received(path, body)
    head = files.find(tx, channel, path)
    check_version(path, body.expect_version, head.number if head else 0)
    if not files.is_stored(tx, channel, content):
        space.check(tx, channel, "files", len(content.data))
    budgets.spend_change(tx, seat.id)
    change = files.write(tx, channel, path, content, seat.id)
    channel_charter.after_write(tx, change)
    file_rules.note_phases(tx, change)
    return file_rules.served(change.version, content.data, body.content_b64)


def fs_delete(
    tx: Tx, seat: Seat, /, *, channel: str, path: str, expect_version: int | None
) -> FsDeletion:
    found = _enter_to_change(tx, seat, channel, path)
    gates.check(tx, seat, found, Act.fs_remove)
    head = files.find(tx, channel, path)
    if head is not None:
        check_version(path, expect_version, head.number)
        budgets.spend_change(tx, seat.id)
        files.write(tx, channel, path, None, seat.id)
    return FsDeletion(deleted=head is not None)


def fs_history(
    tx: Tx, seat: Seat, /, *, channel: str, path: str, since_seq: int, limit: int
) -> list[Message]:
    channels.enter(tx, seat, channel)
    file_rules.check(path)
    history = log.of_file(tx, channel, path, since_seq, max(limit, 1))
    return [row.as_message() for row in history]


def _enter_to_change(tx: Tx, seat: Seat, channel: str, path: str) -> Channel:
    found = enter_to_write(tx, seat, channel)
    file_rules.check(path)
    if path.startswith(file_rules.RESERVED_PREFIX) and not governs(seat, found):
        raise Refusal(
            Code.owner_required,
            f"Only the channel's owner or an operator may change files in "
            f"{file_rules.RESERVED_PREFIX}. "
            "Ask one, or use another folder.",
        )
    return found


def _not_found(channel: str, path: str, version: int | None) -> Refusal:
    what = (
        f"file {path!r}" if version is None else f"version {version} of {path!r}, or it was pruned"
    )
    detail = f"{channel!r} has no {what}. List its files, or this path's history."
    return Refusal(Code.file_not_found, detail)
