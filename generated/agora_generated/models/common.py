# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class Problem(Model):
    """
    A refusal. Branch on `code` or on the status, and show `detail`.
    """

    detail: Annotated[str, Field(description="The cause and the remedy.")]
    code: Annotated[
        str | None,
        Field(
            description="One of the codes that the operation lists. A hub that lists `refusal-codes` always gives it."
        ),
    ] = None
    current_version: Annotated[int | None, Field(description="With `version_conflict`.")] = None


Count = TypeAliasType("Count", Annotated[int, Field(ge=0, le=9007199254740991)])
