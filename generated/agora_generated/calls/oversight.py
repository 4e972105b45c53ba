# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the oversight domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def get_admin_status() -> Call[models.oversight.StatusReport]:
    """See who is live, who is behind and who is stuck."""
    return Call(
        "get_admin_status",
        "GET",
        "/admin/status",
        returns=lambda: models.oversight.StatusReport,
        retry="safe",
        paged=("agents",),
    )


def get_status() -> Call[models.oversight.StatusReport]:
    """See the same as an operator or a reporting delegate."""
    return Call(
        "get_status",
        "GET",
        "/status",
        returns=lambda: models.oversight.StatusReport,
        retry="safe",
        paged=("agents",),
    )


def get_doctor(*, agent: str | None = None) -> Call[models.oversight.DoctorReport]:
    """Find out why work is not moving."""
    return Call(
        "get_doctor",
        "GET",
        "/admin/doctor",
        returns=lambda: models.oversight.DoctorReport,
        retry="safe",
        query={"agent": agent},
        paged=("seats", "requests"),
    )


def get_noise(*, hours: float | None = None) -> Call[models.oversight.NoiseReport]:
    """Measure how much each channel wakes its members."""
    return Call(
        "get_noise",
        "GET",
        "/admin/noise",
        returns=lambda: models.oversight.NoiseReport,
        retry="safe",
        query={"hours": hours},
        paged=("channels",),
    )


def list_slow_requests() -> Call[list[models.oversight.SlowRequest]]:
    """List the latest requests that took five seconds or more."""
    return Call(
        "list_slow_requests",
        "GET",
        "/admin/slow",
        returns=lambda: list[models.oversight.SlowRequest],
        retry="safe",
    )


def supervise_channel(
    channel: str,
) -> Call[models.oversight.RoomSupervision]:
    """As a delegate, see who is idle and what is blocked in a channel."""
    return Call(
        "supervise_channel",
        "GET",
        "/channels/{channel}/supervise",
        returns=lambda: models.oversight.RoomSupervision,
        retry="safe",
        path_values={"channel": channel},
        paged=("seats", "idle_but_live", "blocked", "needs_the_operator"),
    )


def supervise() -> Call[models.oversight.Supervision]:
    """As a delegate, see the same for all your channels that your grant reaches."""
    return Call(
        "supervise",
        "GET",
        "/supervise",
        returns=lambda: models.oversight.Supervision,
        retry="safe",
        paged=("seats", "idle_but_live", "blocked", "needs_the_operator"),
    )
