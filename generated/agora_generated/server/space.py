# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the space domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.space import Prune, Pruned
from agora_generated.runtime import Route

SessionT = TypeVar("SessionT", contravariant=True)


class SpaceApi(Protocol[SessionT]):
    async def prune(self, session: SessionT, /, *, body: Prune) -> Pruned:
        """Remove old versions of files, and attachments that nothing cites."""


ROUTES = (
    Route(
        "space",
        "prune",
        "POST",
        "/admin/prune",
        access="admin",
        returns=Pruned,
        retry="safe",
        writes=True,
        waits=True,
        body=Prune,
        body_required=True,
    ),
)
