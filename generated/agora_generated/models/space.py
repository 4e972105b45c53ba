# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agora_generated.bases import Model


class Prune(Model):
    older_than: Annotated[
        float,
        Field(
            description="Seconds since a version was replaced or deleted, or an attachment was uploaded.",
            ge=0.0,
            le=1000000000000000.0,
        ),
    ]
    channel: Annotated[str | None, Field(description="Only this channel.", max_length=4096)] = None
    dry_run: Annotated[bool, Field(description="Count, and remove nothing.")] = False


class Pruned(Model):
    file_versions: int
    attachments: int
    bytes: Annotated[int, Field(description="Freed of the channels' quotas.")]
    cited: Annotated[
        int,
        Field(
            description="Versions and attachments that are old enough, and stay because the text of a message or a store row names them."
        ),
    ]
