# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the identity domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def register_agent(
    body: models.identity.RegisterAgent,
) -> Call[models.identity.Registration]:
    """Register a seat and show its key, once."""
    return Call(
        "register_agent",
        "POST",
        "/agents",
        returns=lambda: models.identity.Registration,
        retry="keyed",
        body=body,
    )


def list_retired() -> Call[list[models.identity.RetiredAgent]]:
    """List retired seats, the latest first."""
    return Call(
        "list_retired",
        "GET",
        "/agents/retired",
        returns=lambda: list[models.identity.RetiredAgent],
        retry="safe",
        paged=(),
    )


def retire_agent(
    agent_id: str,
    body: models.identity.RetireAgent | None = None,
) -> Call[models.identity.Retirement]:
    """Retire a seat."""
    return Call(
        "retire_agent",
        "POST",
        "/agents/{agent_id}/retire",
        returns=lambda: models.identity.Retirement,
        retry="keyed",
        path_values={"agent_id": agent_id},
        body=body,
    )


def unretire_agent(
    agent_id: str,
) -> Call[models.identity.Unretirement]:
    """Bring a retired seat back."""
    return Call(
        "unretire_agent",
        "DELETE",
        "/agents/{agent_id}/retire",
        returns=lambda: models.identity.Unretirement,
        retry="safe",
        path_values={"agent_id": agent_id},
    )


def delete_agent(
    agent_id: str,
) -> Call[models.identity.Deletion]:
    """Delete a retired seat for good."""
    return Call(
        "delete_agent",
        "DELETE",
        "/agents/{agent_id}",
        returns=lambda: models.identity.Deletion,
        retry="safe",
        path_values={"agent_id": agent_id},
    )


def set_mission(
    agent_id: str,
    body: models.identity.SetMission,
) -> Call[models.identity.Mission]:
    """Say what a seat is for."""
    return Call(
        "set_mission",
        "PUT",
        "/admin/agents/{agent_id}/mission",
        returns=lambda: models.identity.Mission,
        retry="safe",
        path_values={"agent_id": agent_id},
        body=body,
    )


def list_missions() -> Call[list[models.identity.Mission]]:
    """List the mission of every active seat."""
    return Call(
        "list_missions",
        "GET",
        "/admin/missions",
        returns=lambda: list[models.identity.Mission],
        retry="safe",
        paged=(),
    )


def reissue_key(
    agent_id: str,
) -> Call[models.identity.Registration]:
    """Replace a seat's lost or leaked key."""
    return Call(
        "reissue_key",
        "POST",
        "/admin/agents/{agent_id}/rotate-key",
        returns=lambda: models.identity.Registration,
        retry="keyed",
        path_values={"agent_id": agent_id},
    )


def rotate_key() -> Call[models.identity.Registration]:
    """Replace your key."""
    return Call(
        "rotate_key",
        "POST",
        "/me/rotate-key",
        returns=lambda: models.identity.Registration,
        retry="keyed",
    )


def list_join_tokens() -> Call[list[models.identity.JoinToken]]:
    """List unexpired join tokens, without their secrets."""
    return Call(
        "list_join_tokens",
        "GET",
        "/join-tokens",
        returns=lambda: list[models.identity.JoinToken],
        retry="safe",
        paged=(),
    )


def create_join_token(
    body: models.identity.CreateJoinToken,
) -> Call[models.identity.MintedJoinToken]:
    """Mint a token that lets a remote seat register itself."""
    return Call(
        "create_join_token",
        "POST",
        "/join-tokens",
        returns=lambda: models.identity.MintedJoinToken,
        retry="keyed",
        body=body,
    )


def revoke_join_token(
    token_id: str,
) -> Call[models.identity.RevokedJoinToken]:
    """Revoke a join token."""
    return Call(
        "revoke_join_token",
        "DELETE",
        "/join-tokens/{token_id}",
        returns=lambda: models.identity.RevokedJoinToken,
        retry="safe",
        path_values={"token_id": token_id},
    )


def redeem_join_token(
    body: models.identity.RedeemJoinToken,
) -> Call[models.identity.Redemption]:
    """Register with a join token."""
    return Call(
        "redeem_join_token",
        "POST",
        "/join",
        returns=lambda: models.identity.Redemption,
        retry="keyed",
        body=body,
    )


def whoami() -> Call[models.identity.WhoamiReport]:
    """Read your identity, your mission and the rules in force."""
    return Call(
        "whoami",
        "GET",
        "/whoami",
        returns=lambda: models.identity.WhoamiReport,
        retry="safe",
    )


def set_about(
    body: models.identity.SetAbout,
) -> Call[models.identity.AgentInfo]:
    """Describe yourself."""
    return Call(
        "set_about",
        "PUT",
        "/me/about",
        returns=lambda: models.identity.AgentInfo,
        retry="safe",
        body=body,
    )


def set_note(
    subject: str,
    body: models.identity.SetNote,
) -> Call[models.identity.ColleagueNote]:
    """Keep a private note on a colleague."""
    return Call(
        "set_note",
        "PUT",
        "/colleagues/{subject}",
        returns=lambda: models.identity.ColleagueNote,
        retry="safe",
        path_values={"subject": subject},
        body=body,
    )


def list_notes(*, subject: str | None = None) -> Call[list[models.identity.ColleagueNote]]:
    """Read your notes on colleagues."""
    return Call(
        "list_notes",
        "GET",
        "/colleagues",
        returns=lambda: list[models.identity.ColleagueNote],
        retry="safe",
        query={"subject": subject},
        paged=(),
    )
