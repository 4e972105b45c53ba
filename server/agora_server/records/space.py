"""Counts the bytes that each channel stores, and holds them to its quotas."""

from typing import Literal

from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx

Kind = Literal["files", "attachments"]


def used(tx: Tx, channel: str, kind: Kind) -> int:
    sql = "SELECT bytes FROM space_used WHERE channel = ? AND kind = ?"
    return tx.value(sql, channel, kind) or 0


def add(tx: Tx, channel: str, kind: Kind, size: int) -> None:
    """A negative size frees space."""
    tx.run(
        """INSERT INTO space_used (channel, kind, bytes) VALUES (?, ?, ?)
        ON CONFLICT (channel, kind) DO UPDATE SET bytes = space_used.bytes + excluded.bytes""",
        *(channel, kind, size),
    )


def check(tx: Tx, channel: str, kind: Kind, size: int) -> None:
    """Refuses unless there is room for `size` more bytes."""
    code, quota, flag = {
        "files": (Code.file_quota, tx.settings.max_channel_file_bytes, "file"),
        "attachments": (
            Code.attachment_quota,
            tx.settings.max_channel_attachment_bytes,
            "attachment",
        ),
    }[kind]
    if used(tx, channel, kind) + size > quota:
        raise Refusal(
            code,
            f"This would take the {kind} of {channel!r} over {quota} bytes. Use another channel, "
            "or have the hub's admin run `agora prune`, or start it with a higher "
            f"--max-channel-{flag}-mb.",
        )
