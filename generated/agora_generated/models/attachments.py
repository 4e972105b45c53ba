# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agora_generated.bases import Model


class Attachment(Model):
    channel: str
    id: Annotated[str, Field(description="The SHA-256 of the bytes, in lower-case hex.")]
    filename: str
    content_type: str
    size: int
    created_by: str
    created_at: float
