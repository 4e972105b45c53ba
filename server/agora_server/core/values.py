"""Holds a free-form value to its model from `spec/values.yaml`, and words the refusal."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from agora.protocol.text import TextTooLong, one_line
from agora_generated.bases import Model
from agora_server.core.refusal import Code, Refusal

Schema = dict[str, Any]

# Describing a fault takes a kilobyte, and a request of 2 MB can hold 200,000 of them.
FAULTS_READ = 5000

_TIDY: dict[str, Callable[[object], object]] = {
    "line": lambda given: one_line(given) if isinstance(given, str) else given,
    "text": lambda given: one_line(str(given)),
    "word": lambda given: given.strip().lower() if isinstance(given, str) else given,
}
_NOUNS = {
    "string": "a string",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a JSON object",
}
_BOUNDS = {
    "minLength": "not blank",
    "maxLength": "at most {} characters",
    "minItems": "{} or more items",
    "maxItems": "at most {} items",
    "minimum": "{} or more",
    "exclusiveMinimum": "above {}",
    "maximum": "at most {}",
}


def validated(
    model: type[Model],
    value: object,
    what: str,
    code: Code = Code.invalid_store_value,
    advice: str = "",
) -> dict[str, Any]:
    """A tidied copy of the value. Not the model's dump, which would reorder it and make 1 `1.0`."""
    schema = _schemas()[model.__name__]
    fields: dict[str, Any] = _tidied(schema, value)
    try:
        model.model_validate(fields, strict=True)
    except ValidationError as error:
        refusal = fault(what, _what_is_wrong(schema, error), code)
        raise Refusal(code, f"{refusal.detail} {advice}".rstrip()) from None
    return fields


def as_object(value: object, what: str) -> dict[str, Any]:
    """A copy, for a rule that reads or fills in fields before it validates them."""
    if not isinstance(value, dict):
        raise fault(what, "the value must be a JSON object, not text that holds one")
    return dict(value)


def fault(what: str, what_is_wrong: str, code: Code = Code.invalid_store_value) -> Refusal:
    return Refusal(code, f"In {what!r}, {what_is_wrong}.")


@cache
def _schemas() -> dict[str, Schema]:
    document = json.loads(files("agora_generated").joinpath("openapi.json").read_bytes())
    return dict(document["components"]["schemas"])


def _resolved(schema: Schema) -> Schema:
    """The only `anyOf` among these schemas is a reference or null."""
    reference = schema.get("anyOf", [schema])[0].get("$ref")
    return _schemas()[reference.rpartition("/")[2]] | schema if reference else schema


def _tidied(schema: Schema, value: object) -> Any:
    if value is not None and "x-agora-tidy" in schema:
        return _TIDY[schema["x-agora-tidy"]](value)
    if isinstance(value, list) and "items" in schema:
        each = _resolved(schema["items"])
        return [_tidied(each, item) for item in value]
    if isinstance(value, dict) and (known := schema.get("properties")):
        return {k: _tidied(_resolved(known[k]), v) if k in known else v for k, v in value.items()}
    return value


def _what_is_wrong(schema: Schema, error: ValidationError) -> str:
    """Says what the schema allows at the first fault. A text that is too long has its own code."""
    if error.error_count() > FAULTS_READ:
        return f"the value misses the schema {error.title} in {error.error_count()} places"
    first = min(error.errors(), key=lambda it: it["type"] != "extra_forbidden")
    names = [step for step in first["loc"] if isinstance(step, str)]
    unknown = names.pop() if first["type"] == "extra_forbidden" else None
    for name in names:
        schema = _resolved(_resolved(schema.get("items", schema))["properties"][name])
    field = ".".join(names)
    if unknown is not None:
        known = ", ".join(schema["properties"])
        return f"{'.'.join([*names, unknown[:100]])!r} is not a field. Use only {known}"
    if first["type"] == "string_too_long":
        too_long = TextTooLong(field, len(first["input"]), first["ctx"]["max_length"])
        raise Refusal(Code.text_too_long, too_long.detail) from None
    if not field:
        return f"the value must be {_allowed(schema)}, not text that holds one"
    verb = "is required, and must be" if first["type"] == "missing" else "must be"
    return f"`{field}` {verb} {_allowed(schema)}. {schema['description']}".removesuffix(".")


def _allowed(schema: Schema) -> str:
    if "enum" in schema:
        return f"one of {', '.join(schema['enum'])}"
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    words = _NOUNS[kind]
    if "required" in schema:
        words += f" with {' and '.join(f'`{name}`' for name in schema['required'])}"
    if bounds := [say.format(schema[key]) for key, say in _BOUNDS.items() if key in schema]:
        words += f" ({', '.join(bounds)})"
    if "pattern" in schema:
        words += " of the right form"
    return f"{words}, each {_allowed(_resolved(schema['items']))}" if "items" in schema else words
