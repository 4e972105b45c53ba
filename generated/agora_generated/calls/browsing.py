# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the browsing domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def list_seats() -> Call[list[models.browsing.SeatSummary]]:
    """List the seats, with what each is for and whether it is there."""
    return Call(
        "list_seats",
        "GET",
        "/seats",
        returns=lambda: list[models.browsing.SeatSummary],
        retry="safe",
        paged=(),
    )


def count_unread() -> Call[list[models.browsing.UnreadCount]]:
    """Count others' rows after your cursor, in each of your channels."""
    return Call(
        "count_unread",
        "GET",
        "/unread",
        returns=lambda: list[models.browsing.UnreadCount],
        retry="safe",
        paged=(),
    )


def list_owed_messages(
    *, offset: int | None = None, limit: int | None = None
) -> Call[models.browsing.OwedMessages]:
    """Read the messages that wait for your reply."""
    return Call(
        "list_owed_messages",
        "GET",
        "/owed/messages",
        returns=lambda: models.browsing.OwedMessages,
        retry="safe",
        query={"offset": offset, "limit": limit},
    )


def list_owed_work() -> Call[list[models.views.DeskRow]]:
    """List the work that waits for you although no message asks."""
    return Call(
        "list_owed_work",
        "GET",
        "/owed/work",
        returns=lambda: list[models.views.DeskRow],
        retry="safe",
        paged=(),
    )


def read_timeline(
    channel: str,
    *,
    before: int | None = None,
    limit: int | None = None,
    only_open: bool | None = None,
) -> Call[models.browsing.ThreadPage]:
    """Page back through a channel, with each row's place in its thread."""
    return Call(
        "read_timeline",
        "GET",
        "/channels/{channel}/timeline",
        returns=lambda: models.browsing.ThreadPage,
        retry="safe",
        path_values={"channel": channel},
        query={"before": before, "limit": limit, "only_open": only_open},
    )


def read_thread(
    channel: str, seq: int, *, before: int | None = None, limit: int | None = None
) -> Call[models.browsing.ThreadPage]:
    """Read a thread."""
    return Call(
        "read_thread",
        "GET",
        "/channels/{channel}/threads/{seq}",
        returns=lambda: models.browsing.ThreadPage,
        retry="safe",
        path_values={"channel": channel, "seq": seq},
        query={"before": before, "limit": limit},
    )
