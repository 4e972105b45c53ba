# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the identity domain. They do no I/O: hand one to a transport."""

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
from agora_generated.runtime import Call


def register_agent(
    body: RegisterAgent,
) -> Call[Registration]:
    """Register a seat and show its key, once."""
    return Call(
        "register_agent",
        "POST",
        "/agents",
        returns=Registration,
        retry="keyed",
        body=body,
    )


def list_retired() -> Call[list[RetiredAgent]]:
    """List retired seats, the latest first."""
    return Call(
        "list_retired",
        "GET",
        "/agents/retired",
        returns=list[RetiredAgent],
        retry="safe",
    )


def retire_agent(
    agent_id: str,
    body: RetireAgent | None = None,
) -> Call[Retirement]:
    """Retire a seat."""
    return Call(
        "retire_agent",
        "POST",
        "/agents/{agent_id}/retire",
        returns=Retirement,
        retry="keyed",
        path_values={"agent_id": agent_id},
        body=body,
    )


def unretire_agent(
    agent_id: str,
) -> Call[Unretirement]:
    """Bring a retired seat back."""
    return Call(
        "unretire_agent",
        "DELETE",
        "/agents/{agent_id}/retire",
        returns=Unretirement,
        retry="safe",
        path_values={"agent_id": agent_id},
    )


def delete_agent(
    agent_id: str,
) -> Call[Deletion]:
    """Delete a retired seat for good."""
    return Call(
        "delete_agent",
        "DELETE",
        "/agents/{agent_id}",
        returns=Deletion,
        retry="safe",
        path_values={"agent_id": agent_id},
    )


def set_mission(
    agent_id: str,
    body: SetMission,
) -> Call[Mission]:
    """Say what a seat is for."""
    return Call(
        "set_mission",
        "PUT",
        "/admin/agents/{agent_id}/mission",
        returns=Mission,
        retry="safe",
        path_values={"agent_id": agent_id},
        body=body,
    )


def list_missions() -> Call[list[Mission]]:
    """List the mission of every active seat."""
    return Call(
        "list_missions",
        "GET",
        "/admin/missions",
        returns=list[Mission],
        retry="safe",
    )


def reissue_key(
    agent_id: str,
) -> Call[Registration]:
    """Replace a seat's lost or leaked key."""
    return Call(
        "reissue_key",
        "POST",
        "/admin/agents/{agent_id}/rotate-key",
        returns=Registration,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )


def rotate_key() -> Call[Registration]:
    """Replace your key."""
    return Call(
        "rotate_key",
        "POST",
        "/me/rotate-key",
        returns=Registration,
        retry="keyed",
    )


def list_join_tokens() -> Call[list[JoinToken]]:
    """List unexpired join tokens, without their secrets."""
    return Call(
        "list_join_tokens",
        "GET",
        "/join-tokens",
        returns=list[JoinToken],
        retry="safe",
    )


def create_join_token(
    body: CreateJoinToken,
) -> Call[MintedJoinToken]:
    """Mint a token that lets a remote seat register itself."""
    return Call(
        "create_join_token",
        "POST",
        "/join-tokens",
        returns=MintedJoinToken,
        retry="keyed",
        body=body,
    )


def revoke_join_token(
    token_id: str,
) -> Call[RevokedJoinToken]:
    """Revoke a join token."""
    return Call(
        "revoke_join_token",
        "DELETE",
        "/join-tokens/{token_id}",
        returns=RevokedJoinToken,
        retry="safe",
        path_values={"token_id": token_id},
    )


def redeem_join_token(
    body: RedeemJoinToken,
) -> Call[Redemption]:
    """Register with a join token."""
    return Call(
        "redeem_join_token",
        "POST",
        "/join",
        returns=Redemption,
        retry="keyed",
        body=body,
    )


def whoami() -> Call[WhoamiReport]:
    """Read your identity, your mission and the rules in force."""
    return Call(
        "whoami",
        "GET",
        "/whoami",
        returns=WhoamiReport,
        retry="safe",
    )


def set_about(
    body: SetAbout,
) -> Call[AgentInfo]:
    """Describe yourself."""
    return Call(
        "set_about",
        "PUT",
        "/me/about",
        returns=AgentInfo,
        retry="safe",
        body=body,
    )


def set_note(
    subject: str,
    body: SetNote,
) -> Call[ColleagueNote]:
    """Keep a private note on a colleague."""
    return Call(
        "set_note",
        "PUT",
        "/colleagues/{subject}",
        returns=ColleagueNote,
        retry="safe",
        path_values={"subject": subject},
        body=body,
    )


def list_notes(*, subject: str | None = None) -> Call[list[ColleagueNote]]:
    """Read your notes on colleagues."""
    return Call(
        "list_notes",
        "GET",
        "/colleagues",
        returns=list[ColleagueNote],
        retry="safe",
        query={"subject": subject},
    )
