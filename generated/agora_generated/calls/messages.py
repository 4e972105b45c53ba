# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the messages domain. They do no I/O: hand one to a transport."""

from agora_generated.models.messages import (
    HistorySort,
    Ledger,
    Message,
    MessageRow,
    PostMessage,
    RetractedThread,
)
from agora_generated.runtime import Call


def list_messages(
    channel: str,
    *,
    since: int | None = None,
    limit: int | None = None,
    sort: HistorySort | None = None,
) -> Call[list[MessageRow]]:
    """Read a channel's history."""
    return Call(
        "list_messages",
        "GET",
        "/channels/{channel}/messages",
        returns=list[MessageRow],
        retry="safe",
        path_values={"channel": channel},
        query={"since": since, "limit": limit, "sort": sort},
    )


def post_message(
    channel: str,
    body: PostMessage,
) -> Call[Message]:
    """Post to a channel."""
    return Call(
        "post_message",
        "POST",
        "/channels/{channel}/messages",
        returns=Message,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def send_dm(
    peer: str,
    body: PostMessage,
) -> Call[Message]:
    """Send a direct message."""
    return Call(
        "send_dm",
        "POST",
        "/dms/{peer}/messages",
        returns=Message,
        retry="keyed",
        path_values={"peer": peer},
        body=body,
    )


def get_message_by_seq(
    channel: str,
    seq: int,
) -> Call[MessageRow]:
    """Look a row up by its seq, recording no receipt."""
    return Call(
        "get_message_by_seq",
        "GET",
        "/channels/{channel}/messages/by-seq/{seq}",
        returns=MessageRow,
        retry="safe",
        path_values={"channel": channel, "seq": seq},
    )


def read_message(
    channel: str,
    message_id: str,
) -> Call[list[Message]]:
    """Read a message and what it replies to."""
    return Call(
        "read_message",
        "GET",
        "/channels/{channel}/messages/{message_id}",
        returns=list[Message],
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def retract_message(
    channel: str,
    message_id: str,
) -> Call[Message]:
    """Take a message back."""
    return Call(
        "retract_message",
        "POST",
        "/channels/{channel}/messages/{message_id}/retract",
        returns=Message,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def retract_thread(
    channel: str,
    message_id: str,
) -> Call[RetractedThread]:
    """Take back a message and all that descends from it."""
    return Call(
        "retract_thread",
        "POST",
        "/channels/{channel}/messages/{message_id}/retract_thread",
        returns=RetractedThread,
        retry="safe",
        path_values={"channel": channel, "message_id": message_id},
    )


def read_ledger(channel: str, *, verify: bool | None = None) -> Call[Ledger]:
    """Read a channel's whole log with its hash chain."""
    return Call(
        "read_ledger",
        "GET",
        "/channels/{channel}/ledger",
        returns=Ledger,
        retry="safe",
        path_values={"channel": channel},
        query={"verify": verify},
    )
