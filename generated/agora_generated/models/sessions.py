# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class CreateSignInLink(Model):
    session_seconds: Annotated[
        float,
        Field(
            description="How long the session lasts from when it is opened.",
            ge=60.0,
            le=7776000.0,
        ),
    ] = 604800


class SignInLink(Model):
    token: str
    expires_at: float


class OpenSession(Model):
    token: Annotated[str, Field(max_length=4096)]
    origin: Annotated[
        str,
        Field(
            description="Where the browser signed in. The hub only keeps it, for the client to check.",
            max_length=300,
        ),
    ] = ""
    label: Annotated[
        str,
        Field(
            description="How a person knows the device, in up to `name_chars` characters.",
            max_length=65536,
        ),
    ] = ""


class SeatSession(Model):
    id: str
    seat: str
    origin: str
    label: str
    created_at: float
    expires_at: float
    current: Annotated[bool, Field(description="It is the one that asks.")]


SeatSessionList = TypeAliasType("SeatSessionList", list[SeatSession])


class OpenedSession(Model):
    token: Annotated[str, Field(description="Sent in place of the seat's key.")]
    session: SeatSession


class EndedSessions(Model):
    ended: int
