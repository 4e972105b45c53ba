# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the delegation domain. They do no I/O: hand one to a transport."""

from agora_generated.models.delegation import RevokedDelegation, SetDelegation
from agora_generated.models.standing import Delegation
from agora_generated.runtime import Call


def list_delegations() -> Call[list[Delegation]]:
    """List the delegations in force."""
    return Call(
        "list_delegations",
        "GET",
        "/delegations",
        returns=list[Delegation],
        retry="safe",
    )


def admin_list_delegations() -> Call[list[Delegation]]:
    """List the delegations in force, with the admin key."""
    return Call(
        "admin_list_delegations",
        "GET",
        "/admin/delegations",
        returns=list[Delegation],
        retry="safe",
    )


def set_delegation(
    body: SetDelegation,
) -> Call[Delegation]:
    """Lend powers to a seat."""
    return Call(
        "set_delegation",
        "PUT",
        "/admin/delegation",
        returns=Delegation,
        retry="keyed",
        body=body,
    )


def revoke_delegation(
    agent_id: str,
) -> Call[RevokedDelegation]:
    """Take a seat's delegation back."""
    return Call(
        "revoke_delegation",
        "DELETE",
        "/admin/delegation/{agent_id}",
        returns=RevokedDelegation,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )
