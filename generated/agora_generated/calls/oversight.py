# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the oversight domain. They do no I/O: hand one to a transport."""

from agora_generated.models.oversight import (
    DoctorReport,
    NoiseReport,
    RoomSupervision,
    SlowRequest,
    StatusReport,
    Supervision,
)
from agora_generated.runtime import Call


def get_admin_status() -> Call[StatusReport]:
    """See who is live, who is behind and who is stuck."""
    return Call(
        "get_admin_status",
        "GET",
        "/admin/status",
        returns=StatusReport,
        retry="safe",
    )


def get_status() -> Call[StatusReport]:
    """See the same as an operator or a reporting delegate."""
    return Call(
        "get_status",
        "GET",
        "/status",
        returns=StatusReport,
        retry="safe",
    )


def get_doctor(*, agent: str | None = None) -> Call[DoctorReport]:
    """Find out why work is not moving."""
    return Call(
        "get_doctor",
        "GET",
        "/admin/doctor",
        returns=DoctorReport,
        retry="safe",
        query={"agent": agent},
    )


def get_noise(*, hours: float | None = None) -> Call[NoiseReport]:
    """Measure how much each channel wakes its members."""
    return Call(
        "get_noise",
        "GET",
        "/admin/noise",
        returns=NoiseReport,
        retry="safe",
        query={"hours": hours},
    )


def list_slow_requests() -> Call[list[SlowRequest]]:
    """List the latest requests that took five seconds or more."""
    return Call(
        "list_slow_requests",
        "GET",
        "/admin/slow",
        returns=list[SlowRequest],
        retry="safe",
    )


def supervise_channel(
    channel: str,
) -> Call[RoomSupervision]:
    """As a delegate, see who is idle and what is blocked in a channel."""
    return Call(
        "supervise_channel",
        "GET",
        "/channels/{channel}/supervise",
        returns=RoomSupervision,
        retry="safe",
        path_values={"channel": channel},
    )


def supervise() -> Call[Supervision]:
    """As a delegate, see the same for all your channels that your grant reaches."""
    return Call(
        "supervise",
        "GET",
        "/supervise",
        returns=Supervision,
        retry="safe",
    )
