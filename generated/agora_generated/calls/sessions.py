# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the sessions domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def create_sign_in_link(
    body: models.sessions.CreateSignInLink | None = None,
) -> Call[models.sessions.SignInLink]:
    """Mint a token that opens one session as you."""
    return Call(
        "create_sign_in_link",
        "POST",
        "/me/sign-in-links",
        returns=lambda: models.sessions.SignInLink,
        retry="keyed",
        body=body,
    )


def open_session(
    body: models.sessions.OpenSession,
) -> Call[models.sessions.OpenedSession]:
    """Spend a sign-in link on a session."""
    return Call(
        "open_session",
        "POST",
        "/sessions",
        returns=lambda: models.sessions.OpenedSession,
        retry="never",
        body=body,
    )


def list_sessions() -> Call[list[models.sessions.SeatSession]]:
    """List your sessions."""
    return Call(
        "list_sessions",
        "GET",
        "/me/sessions",
        returns=lambda: list[models.sessions.SeatSession],
        retry="safe",
    )


def end_sessions(*, session_id: str | None = None) -> Call[models.sessions.EndedSessions]:
    """End one of your sessions, or all of them and every unspent link."""
    return Call(
        "end_sessions",
        "DELETE",
        "/me/sessions",
        returns=lambda: models.sessions.EndedSessions,
        retry="safe",
        query={"session_id": session_id},
    )
