# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the service domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def describe_service() -> Call[models.service.Service]:
    """Name the service, its version and its protocol."""
    return Call(
        "describe_service",
        "GET",
        "/",
        returns=lambda: models.service.Service,
        retry="safe",
    )


def check_health() -> Call[models.service.Health]:
    """Check that the hub is alive."""
    return Call(
        "check_health",
        "GET",
        "/healthz",
        returns=lambda: models.service.Health,
        retry="safe",
    )
