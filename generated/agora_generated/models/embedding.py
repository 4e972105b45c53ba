# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agora_generated.bases import Model


class SetEmbedding(Model):
    url: Annotated[
        str,
        Field(
            description="The base URL. The hub posts to `/embeddings` under it.",
            max_length=4096,
        ),
    ]
    model: Annotated[str, Field(max_length=256)]
    api_key: Annotated[
        str,
        Field(
            description="Sent as a bearer key. The hub holds it in memory only.",
            max_length=4096,
            pattern="^[ -~]*$",
        ),
    ] = ""
    accept_recompute: bool = False


class EmbeddingProbe(Model):
    ok: bool
    dim: Annotated[int | None, Field(description="The vector's length, if `ok`.")] = None
    error: Annotated[str | None, Field(description="Unless `ok`.")] = None


class EmbeddingChange(Model):
    changed: Annotated[
        bool, Field(description="False when this URL and model were active already.")
    ]
    model: str
    probe: EmbeddingProbe
    state: str
    pending: Annotated[
        bool | None,
        Field(description="If `changed`: another model answers until this one is filled."),
    ] = None
    docs_to_embed: Annotated[int | None, Field(description="If `changed`.")] = None


class EmbeddingBreaker(Model):
    state: Annotated[
        str,
        Field(description="`open` while calls to the endpoint are suspended, else `closed`."),
    ]
    backoff_seconds: float | None = None
    retry_in: float | None = None


class EmbeddingStatus(Model):
    """
    The optional fields are absent while it is disabled.
    """

    state: Annotated[
        str, Field(description="`disabled`, `filling`, `ready` or `degraded(REASON)`.")
    ]
    model: str | None
    pending_model: Annotated[
        str | None, Field(description="The model that takes over once it is filled.")
    ]
    url: Annotated[str | None, Field(description="The last one stays when it is disabled.")]
    computed_at: float
    coverage: Annotated[
        float | None, Field(description="The share of documents that have vectors.")
    ] = None
    pending_coverage: Annotated[
        float | None, Field(description="Only during a change of model.")
    ] = None
    rows: Annotated[
        int | None, Field(description="Documents with stored vectors, over all models.")
    ] = None
    embedded_total_session: Annotated[
        int | None, Field(description="Documents embedded since the hub started.")
    ] = None
    thread_alive: Annotated[
        bool | None, Field(description="Whether the background work is running.")
    ] = None
    last_beat_age_s: Annotated[
        float | None, Field(description="Seconds since it last looked for work.")
    ] = None
    last_error: Annotated[str | None, Field(description="Why the endpoint is suspended.")] = None
    breaker: EmbeddingBreaker | None = None
    vectors_db: Annotated[str | None, Field(description="The file that holds the vectors.")] = None
    seed_mismatch: Annotated[
        str | None,
        Field(description="Present when the hub's configuration names another model."),
    ] = None


class EmbeddingDisabled(Model):
    disabled: bool
    erased_rows: int
