# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the holds domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def get_hold(
    *, wait: float | None = None, known: str | None = None
) -> Call[models.holds.SeatHolds]:
    """Learn whether your driver may run a turn, or wait for that to change."""
    return Call(
        "get_hold",
        "GET",
        "/hold",
        returns=lambda: models.holds.SeatHolds,
        retry="safe",
        query={"wait": wait, "known": known},
    )


def list_holds() -> Call[list[models.holds.SeatHolds]]:
    """List the seats that are held."""
    return Call(
        "list_holds",
        "GET",
        "/admin/holds",
        returns=lambda: list[models.holds.SeatHolds],
        retry="safe",
        paged=(),
    )


def stop_seat(
    agent_id: str,
    body: models.holds.StopSeat,
) -> Call[models.holds.SeatHolds]:
    """End a seat's turn, and let it start no other."""
    return Call(
        "stop_seat",
        "PUT",
        "/admin/holds/{agent_id}",
        returns=lambda: models.holds.SeatHolds,
        retry="safe",
        path_values={"agent_id": agent_id},
        body=body,
    )


def start_seat(
    agent_id: str,
) -> Call[models.holds.SeatHolds]:
    """Lift a seat's stop, and reset its loop breaker."""
    return Call(
        "start_seat",
        "DELETE",
        "/admin/holds/{agent_id}",
        returns=lambda: models.holds.SeatHolds,
        retry="safe",
        path_values={"agent_id": agent_id},
    )
