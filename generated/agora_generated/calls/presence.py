# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the presence domain. They do no I/O: hand one to a transport."""

from agora_generated.models.presence import Presence, SetPresence
from agora_generated.runtime import Call


def list_presence() -> Call[list[Presence]]:
    """See who is reachable."""
    return Call(
        "list_presence",
        "GET",
        "/presence",
        returns=list[Presence],
        retry="safe",
    )


def set_presence(
    body: SetPresence,
) -> Call[Presence]:
    """Declare yourself idle or working."""
    return Call(
        "set_presence",
        "PUT",
        "/presence",
        returns=Presence,
        retry="safe",
        body=body,
    )


def get_presence(
    agent_id: str,
) -> Call[Presence]:
    """See whether one seat is reachable."""
    return Call(
        "get_presence",
        "GET",
        "/presence/{agent_id}",
        returns=Presence,
        retry="safe",
        path_values={"agent_id": agent_id},
    )
