# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from agora_generated.bases import Model

from .messages import RatingTally


class SearchHit(Model):
    kind: Annotated[
        str,
        Field(description="`message`, `decision`, `claim`, `work`, `file` or `agent`."),
    ]
    channel: Annotated[str | None, Field(description="Null for an agent.")] = None
    ref: Annotated[
        str,
        Field(description="A message's id, a store key, `fs/PATH`, or a seat's id."),
    ]
    title: str = ""
    created_at: Annotated[float, Field(description="When it was posted or last written.")] = 0
    snippet: Annotated[
        str,
        Field(description="Members' text without markup, with `…` where it is cut."),
    ] = ""
    highlights: Annotated[
        list[list[int]],
        Field(description="The matches as `[start, length]`, in code points of `snippet`."),
    ] = []
    seq: Annotated[
        int | None,
        Field(description="Messages only, like `sender`, `status` and `ratings`."),
    ] = None
    sender: str | None = None
    status: str | None = None
    thread_hits: Annotated[
        int | None,
        Field(description="How many hits of one thread this stands for, if more than one."),
    ] = None
    ratings: RatingTally | None = None


class SearchSection(Model):
    hits: Annotated[list[SearchHit], Field(validate_default=True)] = []
    shown: int = 0
    total: Annotated[
        int,
        Field(description="Matches before `limit`, the cursor and the folding of threads."),
    ] = 0


class SearchReport(Model):
    decisions: SearchSection
    open_threads: SearchSection
    work: SearchSection
    people: SearchSection
    files: SearchSection
    messages: SearchSection
    relaxed: Annotated[
        bool, Field(description="Even the best match by words lacks one of the terms.")
    ] = False
    channels_searched: Annotated[
        int, Field(description="The caller's channels, whatever the filter.")
    ] = 0
    next_cursor: Annotated[
        str | None, Field(description="Only with `sort=recent` and a `kind`.")
    ] = None
    computed_at: float = 0
    mode_used: Annotated[str, Field(description="`lexical`, `fused` or `semantic`.")] = "lexical"
    semantic_coverage: Annotated[
        float | None,
        Field(
            description="The share of documents that have vectors, or null if search by meaning is off."
        ),
    ] = None
    notice: Annotated[
        str | None,
        Field(description="Why the search was narrower than asked. Show it."),
    ] = None


class SearchRebuild(Model):
    rebuilt: bool
    docs: Annotated[dict[str, int], Field(description="Documents of each of the six kinds.")]


class SearchDrift(Model):
    docs: Annotated[dict[str, int], Field(description="Documents of each kind that has any.")]
    expected_messages: Annotated[int, Field(description="Rows of the log that are not retracted.")]
    message_drift: Annotated[
        int, Field(description="Expected minus indexed. Unless it is 0, rebuild.")
    ]
