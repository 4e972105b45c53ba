# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from agora_generated.bases import Model


class FsWrite(Model):
    """
    Give exactly one of `content` and `content_b64`.
    """

    content: Annotated[str | None, Field(description="The text, up to `text_file_bytes`.")] = None
    content_b64: Annotated[
        str | None,
        Field(
            description="Standard base64, padded, without line breaks. Up to `binary_file_bytes` once decoded. The write's answer repeats it as sent."
        ),
    ] = None
    mime: Annotated[
        str,
        Field(
            description="Cleaned as a line, and then up to `content_type_chars`. After that, for a binary file, `text/markdown` becomes `application/octet-stream`.",
            max_length=65536,
        ),
    ] = "text/markdown"
    description: Annotated[
        str,
        Field(
            description="One line for the listing. Cleaned as a line, and then up to `file_description_chars`.",
            max_length=65536,
        ),
    ] = ""
    expect_version: Annotated[
        int | None,
        Field(
            description="Write only if this is the current version. An absent or deleted file has version 0.",
            ge=-9007199254740991,
            le=9007199254740991,
        ),
    ] = None


class FsFile(Model):
    path: str
    content: Annotated[str, Field(description="Empty for a binary file.")]
    mime: str = "text/markdown"
    description: str = ""
    size_bytes: int = 0
    version: int = 0
    updated_by: str = ""
    updated_at: float = 0
    content_b64: str | None = None
    encoding: Annotated[str | None, Field(description="`base64` for a binary file.")] = None


class FsEntry(Model):
    path: str
    version: int
    updated_by: str
    updated_at: float
    size: Annotated[int, Field(description="In bytes.")]
    description: str
    described: Annotated[
        bool, Field(description="False when `description` is taken from the text.")
    ]
    encoding: Annotated[str | None, Field(description="`base64`, on a binary file only.")] = None


FsListing = TypeAliasType("FsListing", list[FsEntry])


class FsDeletion(Model):
    deleted: bool
