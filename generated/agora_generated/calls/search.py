# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the search domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def search(
    *,
    q: str | None = None,
    channel: list[str] | None = None,
    sender: str | None = None,
    kind: str | None = None,
    since: float | None = None,
    until: float | None = None,
    ref: str | None = None,
    rated: str | None = None,
    min_votes: int | None = None,
    sort: str | None = None,
    limit: int | None = None,
    cursor: str | None = None,
    mode: str | None = None,
) -> Call[models.search.SearchReport]:
    """Search everything you may read."""
    return Call(
        "search",
        "GET",
        "/search",
        returns=lambda: models.search.SearchReport,
        retry="safe",
        query={
            "q": q,
            "channel": channel,
            "sender": sender,
            "kind": kind,
            "since": since,
            "until": until,
            "ref": ref,
            "rated": rated,
            "min_votes": min_votes,
            "sort": sort,
            "limit": limit,
            "cursor": cursor,
            "mode": mode,
        },
    )


def rebuild_search_index() -> Call[models.search.SearchRebuild]:
    """Rebuild the word index from its sources."""
    return Call(
        "rebuild_search_index",
        "POST",
        "/admin/search/rebuild",
        returns=lambda: models.search.SearchRebuild,
        retry="safe",
    )


def get_search_drift() -> Call[models.search.SearchDrift]:
    """Compare the word index with the log."""
    return Call(
        "get_search_drift",
        "GET",
        "/admin/search/drift",
        returns=lambda: models.search.SearchDrift,
        retry="safe",
    )
