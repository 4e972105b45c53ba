# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the sessions domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import EndSessionsParams
from agora_generated.models.sessions import (
    CreateSignInLink,
    EndedSessions,
    OpenedSession,
    OpenSession,
    SeatSession,
    SignInLink,
)
from agora_generated.runtime import Route

SeatT = TypeVar("SeatT", contravariant=True)
SessionT = TypeVar("SessionT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class SessionsApi(Protocol[SeatT, SessionT, TxT]):
    def create_sign_in_link(self, tx: TxT, seat: SeatT, /, *, body: CreateSignInLink) -> SignInLink:
        """Mint a token that opens one session as you."""

    def open_session(self, tx: TxT, /, *, body: OpenSession) -> OpenedSession:
        """Spend a sign-in link on a session."""

    async def list_sessions(self, session: SessionT, /) -> list[SeatSession]:
        """List your sessions."""

    def end_sessions(self, tx: TxT, seat: SeatT, /, *, session_id: str | None) -> EndedSessions:
        """End one of your sessions, or all of them and every unspent link."""


ROUTES = (
    Route(
        "sessions",
        "create_sign_in_link",
        "POST",
        "/me/sign-in-links",
        access="seat",
        returns=SignInLink,
        retry="keyed",
        writes=True,
        takes_sessions=False,
        body=CreateSignInLink,
        body_required=False,
    ),
    Route(
        "sessions",
        "open_session",
        "POST",
        "/sessions",
        access="open",
        returns=OpenedSession,
        retry="never",
        writes=True,
        body=OpenSession,
        body_required=True,
        unguarded=("token",),
    ),
    Route(
        "sessions",
        "list_sessions",
        "GET",
        "/me/sessions",
        access="seat",
        returns=list[SeatSession],
        retry="safe",
        writes=False,
        waits=True,
    ),
    Route(
        "sessions",
        "end_sessions",
        "DELETE",
        "/me/sessions",
        access="seat",
        returns=EndedSessions,
        retry="safe",
        writes=True,
        parameters=EndSessionsParams,
        query=("session_id",),
    ),
)
