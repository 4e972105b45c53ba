# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the delegation domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.delegation import RevokedDelegation, SetDelegation
from agora_generated.models.parameters import ListSeatsParams, RevokeDelegationParams
from agora_generated.models.standing import Delegation
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class DelegationApi(Protocol[PageT, SeatT, TxT]):
    def list_delegations(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> list[Delegation]:
        """List the delegations in force."""

    def admin_list_delegations(self, tx: TxT, /, *, page: PageT) -> list[Delegation]:
        """List the delegations in force, with the admin key."""

    def set_delegation(self, tx: TxT, /, *, body: SetDelegation) -> Delegation:
        """Lend powers to a seat."""

    def revoke_delegation(self, tx: TxT, /, *, agent_id: str) -> RevokedDelegation:
        """Take a seat's delegation back."""


ROUTES = (
    Route(
        "delegation",
        "list_delegations",
        "GET",
        "/delegations",
        access="seat",
        returns=list[Delegation],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "delegation",
        "admin_list_delegations",
        "GET",
        "/admin/delegations",
        access="staff",
        returns=list[Delegation],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "delegation",
        "set_delegation",
        "PUT",
        "/admin/delegation",
        access="staff",
        returns=Delegation,
        retry="keyed",
        writes=True,
        body=SetDelegation,
        body_required=True,
    ),
    Route(
        "delegation",
        "revoke_delegation",
        "DELETE",
        "/admin/delegation/{agent_id}",
        access="staff",
        returns=RevokedDelegation,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
)
