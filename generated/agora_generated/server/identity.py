# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the identity domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.identity import (
    AgentInfo,
    ColleagueNote,
    CreateJoinToken,
    Deletion,
    JoinToken,
    MintedJoinToken,
    Mission,
    RedeemJoinToken,
    Redemption,
    RegisterAgent,
    Registration,
    RetireAgent,
    RetiredAgent,
    Retirement,
    RevokedJoinToken,
    SetAbout,
    SetMission,
    SetNote,
    Unretirement,
    WhoamiReport,
)
from agora_generated.models.parameters import (
    ListNotesParams,
    ListSeatsParams,
    RevokeDelegationParams,
    RevokeJoinTokenParams,
    SetNoteParams,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class IdentityApi(Protocol[PageT, SeatT, TxT]):
    def register_agent(self, tx: TxT, /, *, body: RegisterAgent) -> Registration:
        """Register a seat and show its key, once."""

    def list_retired(self, tx: TxT, /, *, page: PageT) -> list[RetiredAgent]:
        """List retired seats, the latest first."""

    def retire_agent(self, tx: TxT, /, *, agent_id: str, body: RetireAgent) -> Retirement:
        """Retire a seat."""

    def unretire_agent(self, tx: TxT, /, *, agent_id: str) -> Unretirement:
        """Bring a retired seat back."""

    def delete_agent(self, tx: TxT, /, *, agent_id: str) -> Deletion:
        """Delete a retired seat for good."""

    def set_mission(self, tx: TxT, /, *, agent_id: str, body: SetMission) -> Mission:
        """Say what a seat is for."""

    def list_missions(self, tx: TxT, /, *, page: PageT) -> list[Mission]:
        """List the mission of every active seat."""

    def reissue_key(self, tx: TxT, /, *, agent_id: str) -> Registration:
        """Replace a seat's lost or leaked key."""

    def rotate_key(self, tx: TxT, seat: SeatT, /) -> Registration:
        """Replace your key."""

    def list_join_tokens(self, tx: TxT, /, *, page: PageT) -> list[JoinToken]:
        """List unexpired join tokens, without their secrets."""

    def create_join_token(self, tx: TxT, /, *, body: CreateJoinToken) -> MintedJoinToken:
        """Mint a token that lets a remote seat register itself."""

    def revoke_join_token(self, tx: TxT, /, *, token_id: str) -> RevokedJoinToken:
        """Revoke a join token."""

    def redeem_join_token(self, tx: TxT, /, *, body: RedeemJoinToken) -> Redemption:
        """Register with a join token."""

    def whoami(self, tx: TxT, seat: SeatT, /) -> WhoamiReport:
        """Read your identity, your mission and the rules in force."""

    def set_about(self, tx: TxT, seat: SeatT, /, *, body: SetAbout) -> AgentInfo:
        """Describe yourself."""

    def set_note(self, tx: TxT, seat: SeatT, /, *, subject: str, body: SetNote) -> ColleagueNote:
        """Keep a private note on a colleague."""

    def list_notes(
        self, tx: TxT, seat: SeatT, /, *, subject: str | None, page: PageT
    ) -> list[ColleagueNote]:
        """Read your notes on colleagues."""


ROUTES = (
    Route(
        "identity",
        "register_agent",
        "POST",
        "/agents",
        access="admin",
        returns=Registration,
        retry="keyed",
        writes=True,
        body=RegisterAgent,
        body_required=True,
    ),
    Route(
        "identity",
        "list_retired",
        "GET",
        "/agents/retired",
        access="staff",
        returns=list[RetiredAgent],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "identity",
        "retire_agent",
        "POST",
        "/agents/{agent_id}/retire",
        access="staff",
        returns=Retirement,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
        body=RetireAgent,
        body_required=False,
    ),
    Route(
        "identity",
        "unretire_agent",
        "DELETE",
        "/agents/{agent_id}/retire",
        access="staff",
        returns=Unretirement,
        retry="safe",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
    Route(
        "identity",
        "delete_agent",
        "DELETE",
        "/agents/{agent_id}",
        access="staff",
        returns=Deletion,
        retry="safe",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
    Route(
        "identity",
        "set_mission",
        "PUT",
        "/admin/agents/{agent_id}/mission",
        access="staff",
        returns=Mission,
        retry="safe",
        writes=True,
        parameters=RevokeDelegationParams,
        body=SetMission,
        body_required=True,
    ),
    Route(
        "identity",
        "list_missions",
        "GET",
        "/admin/missions",
        access="staff",
        returns=list[Mission],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "identity",
        "reissue_key",
        "POST",
        "/admin/agents/{agent_id}/rotate-key",
        access="admin",
        returns=Registration,
        retry="keyed",
        writes=True,
        parameters=RevokeDelegationParams,
    ),
    Route(
        "identity",
        "rotate_key",
        "POST",
        "/me/rotate-key",
        access="seat",
        returns=Registration,
        retry="keyed",
        writes=True,
        takes_sessions=False,
    ),
    Route(
        "identity",
        "list_join_tokens",
        "GET",
        "/join-tokens",
        access="admin",
        returns=list[JoinToken],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "identity",
        "create_join_token",
        "POST",
        "/join-tokens",
        access="admin",
        returns=MintedJoinToken,
        retry="keyed",
        writes=True,
        body=CreateJoinToken,
        body_required=True,
    ),
    Route(
        "identity",
        "revoke_join_token",
        "DELETE",
        "/join-tokens/{token_id}",
        access="admin",
        returns=RevokedJoinToken,
        retry="safe",
        writes=True,
        parameters=RevokeJoinTokenParams,
    ),
    Route(
        "identity",
        "redeem_join_token",
        "POST",
        "/join",
        access="open",
        returns=Redemption,
        retry="keyed",
        writes=True,
        body=RedeemJoinToken,
        body_required=True,
        unguarded=("token",),
    ),
    Route(
        "identity",
        "whoami",
        "GET",
        "/whoami",
        access="seat",
        returns=WhoamiReport,
        retry="safe",
        writes=False,
    ),
    Route(
        "identity",
        "set_about",
        "PUT",
        "/me/about",
        access="seat",
        returns=AgentInfo,
        retry="safe",
        writes=True,
        body=SetAbout,
        body_required=True,
    ),
    Route(
        "identity",
        "set_note",
        "PUT",
        "/colleagues/{subject}",
        access="seat",
        returns=ColleagueNote,
        retry="safe",
        writes=True,
        parameters=SetNoteParams,
        body=SetNote,
        body_required=True,
    ),
    Route(
        "identity",
        "list_notes",
        "GET",
        "/colleagues",
        access="seat",
        returns=list[ColleagueNote],
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListNotesParams,
        query=("subject", "limit", "after"),
    ),
)
