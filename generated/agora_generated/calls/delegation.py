# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the delegation domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def list_delegations() -> Call[list[models.standing.Delegation]]:
    """List the delegations in force."""
    return Call(
        "list_delegations",
        "GET",
        "/delegations",
        returns=lambda: list[models.standing.Delegation],
        retry="safe",
        paged=(),
    )


def admin_list_delegations() -> Call[list[models.standing.Delegation]]:
    """List the delegations in force, with the admin key."""
    return Call(
        "admin_list_delegations",
        "GET",
        "/admin/delegations",
        returns=lambda: list[models.standing.Delegation],
        retry="safe",
        paged=(),
    )


def set_delegation(
    body: models.delegation.SetDelegation,
) -> Call[models.standing.Delegation]:
    """Lend powers to a seat."""
    return Call(
        "set_delegation",
        "PUT",
        "/admin/delegation",
        returns=lambda: models.standing.Delegation,
        retry="keyed",
        body=body,
    )


def revoke_delegation(
    agent_id: str,
) -> Call[models.delegation.RevokedDelegation]:
    """Take a seat's delegation back."""
    return Call(
        "revoke_delegation",
        "DELETE",
        "/admin/delegation/{agent_id}",
        returns=lambda: models.delegation.RevokedDelegation,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )
