# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the presence domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def list_presence() -> Call[list[models.presence.Presence]]:
    """See who is reachable."""
    return Call(
        "list_presence",
        "GET",
        "/presence",
        returns=lambda: list[models.presence.Presence],
        retry="safe",
        paged=(),
    )


def set_presence(
    body: models.presence.SetPresence,
) -> Call[models.presence.Presence]:
    """Declare yourself idle or working."""
    return Call(
        "set_presence",
        "PUT",
        "/presence",
        returns=lambda: models.presence.Presence,
        retry="safe",
        body=body,
    )


def get_presence(
    agent_id: str,
) -> Call[models.presence.Presence]:
    """See whether one seat is reachable."""
    return Call(
        "get_presence",
        "GET",
        "/presence/{agent_id}",
        returns=lambda: models.presence.Presence,
        retry="safe",
        path_values={"agent_id": agent_id},
    )
