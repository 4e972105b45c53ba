"""The base classes of the generated models."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self, cast

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from agora_generated.runtime import RESPONSE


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

    def items(self) -> list[tuple[str, Any]]:
        return [(key, self[key]) for key in self._attributes()]

    def values(self) -> list[Any]:
        return [self[key] for key in self._attributes()]

    if not TYPE_CHECKING:  # so that a type checker still reports a misspelt field

        def __getattr__(self, name):
            """`keys` cannot be a method, since a model may have a field of that name."""
            return self._attributes().keys if name == "keys" else super().__getattr__(name)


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
