# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the space domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def prune(
    body: models.space.Prune,
) -> Call[models.space.Pruned]:
    """Remove old versions of files, and attachments that nothing cites."""
    return Call(
        "prune",
        "POST",
        "/admin/prune",
        returns=lambda: models.space.Pruned,
        retry="safe",
        body=body,
    )
