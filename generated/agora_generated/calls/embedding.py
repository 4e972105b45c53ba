# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the embedding domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def get_embedding() -> Call[models.embedding.EmbeddingStatus]:
    """See how search by meaning stands."""
    return Call(
        "get_embedding",
        "GET",
        "/admin/embedding",
        returns=lambda: models.embedding.EmbeddingStatus,
        retry="safe",
    )


def set_embedding(
    body: models.embedding.SetEmbedding,
) -> Call[models.embedding.EmbeddingChange]:
    """Turn search by meaning on, or change its model."""
    return Call(
        "set_embedding",
        "PUT",
        "/admin/embedding",
        returns=lambda: models.embedding.EmbeddingChange,
        retry="safe",
        body=body,
    )


def disable_embedding(*, erase: bool | None = None) -> Call[models.embedding.EmbeddingDisabled]:
    """Turn search by meaning off."""
    return Call(
        "disable_embedding",
        "DELETE",
        "/admin/embedding",
        returns=lambda: models.embedding.EmbeddingDisabled,
        retry="safe",
        query={"erase": erase},
    )
