# Generated from spec/ by `nox -s generate`. Do not edit.
"""The few base classes that the generated models, calls and routes stand on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

AnswerT = TypeVar("AnswerT")

Access = Literal["open", "seat", "staff", "admin"]
Retry = Literal["safe", "keyed", "never"]

RESPONSE = "response"
"""The validation context of a client, under which enums accept values that they do not list."""


class Model(BaseModel):
    """A wire object. It also reads as the JSON object that it came from: `row["seq"]`."""

    model_config = ConfigDict(
        defer_build=True, extra="allow", allow_inf_nan=False, serialize_by_alias=True
    )

    def _attributes(self) -> dict[str, str]:
        """The attribute behind each key. An optional key that was not sent is absent."""
        declared = {
            info.alias or name: name
            for name, info in type(self).model_fields.items()
            if name in self.model_fields_set or getattr(self, name) is not None
        }
        return declared | {name: name for name in self.model_extra or ()}

    def get(self, key: str, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __getitem__(self, key: str) -> Any:
        name = self._attributes()[key]
        extra = self.model_extra or {}
        return extra[name] if name in extra else getattr(self, name)

    def __contains__(self, key: object) -> bool:
        return key in self._attributes()


class OpenEnum(StrEnum):
    """Closed for a hub reading a request; open for a client, so that a newer hub can add values."""

    @classmethod
    def _parse(cls, value: str, info: ValidationInfo) -> Self:
        if listed := cls._value2member_map_.get(value):
            return cast(Self, listed)
        if info.context != RESPONSE:
            raise ValueError(f"must be one of {', '.join(cls)}")
        member = str.__new__(cls, value)
        member._name_ = member._value_ = value
        return member

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        listed = core_schema.str_schema(
            metadata={"pydantic_js_updates": {"enum": [member.value for member in cls]}}
        )
        return core_schema.with_info_after_validator_function(cls._parse, listed)


@dataclass(frozen=True)
class Blob:
    """A binary body, up or down. Header names are in lower case."""

    content: bytes
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Call(Generic[AnswerT]):
    """One request, described but not sent, so that blocking and async transports share it.

    A query or header value of None is left out.
    """

    operation: str
    method: str
    path: str
    returns: type[AnswerT]
    retry: Retry
    path_values: Mapping[str, object] = field(default_factory=dict)
    query: Mapping[str, object] = field(default_factory=dict)
    headers: Mapping[str, object] = field(default_factory=dict)
    body: Model | Blob | None = None


@dataclass(frozen=True)
class Route:
    """What a generic responder has to know about one operation."""

    domain: str
    operation: str
    method: str
    path: str
    access: Access
    returns: Any
    retry: Retry
    writes: bool
    waits: bool = False
    streams: bool = False
    parameters: type[Model] | None = None
    query: tuple[str, ...] = ()
    repeated: tuple[str, ...] = ()
    headers: tuple[tuple[str, str], ...] = ()
    body: type[Model] | type[Blob] | None = None
    body_required: bool = False
    max_bytes: int | None = None
    ruled: tuple[str, ...] = ()
