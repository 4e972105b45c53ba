# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the embedding domain. They do no I/O: hand one to a transport."""

from agora_generated.models.embedding import (
    EmbeddingChange,
    EmbeddingDisabled,
    EmbeddingStatus,
    SetEmbedding,
)
from agora_generated.runtime import Call


def get_embedding() -> Call[EmbeddingStatus]:
    """See how search by meaning stands."""
    return Call(
        "get_embedding",
        "GET",
        "/admin/embedding",
        returns=EmbeddingStatus,
        retry="safe",
    )


def set_embedding(
    body: SetEmbedding,
) -> Call[EmbeddingChange]:
    """Turn search by meaning on, or change its model."""
    return Call(
        "set_embedding",
        "PUT",
        "/admin/embedding",
        returns=EmbeddingChange,
        retry="safe",
        body=body,
    )


def disable_embedding(*, erase: bool | None = None) -> Call[EmbeddingDisabled]:
    """Turn search by meaning off."""
    return Call(
        "disable_embedding",
        "DELETE",
        "/admin/embedding",
        returns=EmbeddingDisabled,
        retry="safe",
        query={"erase": erase},
    )
