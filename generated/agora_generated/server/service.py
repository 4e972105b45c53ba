# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the service domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.service import Health, Ready, Service
from agora_generated.runtime import Blob, Route

SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class ServiceApi(Protocol[SessionT, TxT]):
    def describe_service(self, tx: TxT, /) -> Service:
        """Name the service, its version and its protocol."""

    async def check_health(self, session: SessionT, /) -> Health:
        """Check that the hub is alive."""

    async def check_readiness(self, session: SessionT, /) -> Ready:
        """Check that this process should be sent requests."""

    async def get_metrics(self, session: SessionT, /) -> Blob:
        """Read the hub's figures, for Prometheus."""


ROUTES = (
    Route(
        "service",
        "describe_service",
        "GET",
        "/",
        access="open",
        returns=Service,
        retry="safe",
        writes=False,
    ),
    Route(
        "service",
        "check_health",
        "GET",
        "/healthz",
        access="open",
        returns=Health,
        retry="safe",
        writes=False,
        waits=True,
    ),
    Route(
        "service",
        "check_readiness",
        "GET",
        "/readyz",
        access="open",
        returns=Ready,
        retry="safe",
        writes=False,
        waits=True,
    ),
    Route(
        "service",
        "get_metrics",
        "GET",
        "/metrics",
        access="staff",
        returns=Blob,
        retry="safe",
        writes=False,
        waits=True,
    ),
)
