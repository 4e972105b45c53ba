# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the service domain. They do no I/O: hand one to a transport."""

from agora_generated.models.service import Health, Service
from agora_generated.runtime import Call


def describe_service() -> Call[Service]:
    """Name the service, its version and its protocol."""
    return Call(
        "describe_service",
        "GET",
        "/",
        returns=Service,
        retry="safe",
    )


def check_health() -> Call[Health]:
    """Check that the hub is alive."""
    return Call(
        "check_health",
        "GET",
        "/healthz",
        returns=Health,
        retry="safe",
    )
