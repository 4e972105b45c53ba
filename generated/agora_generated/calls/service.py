# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the service domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Blob, Call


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


def check_readiness() -> Call[models.service.Ready]:
    """Check that this process should be sent requests."""
    return Call(
        "check_readiness",
        "GET",
        "/readyz",
        returns=lambda: models.service.Ready,
        retry="safe",
    )


def get_metrics() -> Call[Blob]:
    """Read the hub's figures, for Prometheus."""
    return Call(
        "get_metrics",
        "GET",
        "/metrics",
        returns=lambda: Blob,
        retry="safe",
    )
