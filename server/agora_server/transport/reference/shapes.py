"""Says in words what the schemas allow."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = Any

_BOUNDS = {
    "minLength": "at least {:,} characters",
    "maxLength": "up to {:,} characters",
    "minItems": "at least {:,} items",
    "maxItems": "up to {:,} items",
    "maxProperties": "up to {:,} keys",
    "minimum": "from {:,}",
    "exclusiveMinimum": "above {:,}",
    "maximum": "up to {:,}",
    "pattern": "matching `{}`",
}


@dataclass(frozen=True)
class Field:
    """A row of a table. Its texts are Markdown."""

    name: str
    required: bool
    value: str
    meaning: str
    is_extension: bool


class Shapes:
    def __init__(self, spec: Json) -> None:
        self._components = spec["components"]

    def resolve(self, node: Json) -> Json:
        if "$ref" not in node:
            return node
        section, name = node["$ref"].split("/")[2:]
        return self._components[section][name]

    def fields(self, schema: Json) -> list[Field]:
        """Of an object, or of each item of a list."""
        schema = self.resolve(schema)
        if "items" in schema:
            return self.fields(schema["items"])
        inherited = [field for part in schema.get("allOf", ()) for field in self.fields(part)]
        return inherited + [
            self._field(name, name in schema.get("required", ()), field, field)
            for name, field in schema.get("properties", {}).items()
        ]

    def parameters(self, operation: Json, place: str) -> list[Field]:
        return [
            self._field(it["name"], it.get("required", False), it["schema"], it)
            for it in map(self.resolve, operation.get("parameters", ()))
            if it["in"] == place
        ]

    def headers(self, response: Json) -> list[Field]:
        found = {name: self.resolve(it) for name, it in response.get("headers", {}).items()}
        return [self._field(name, False, it["schema"], it) for name, it in found.items()]

    def examples(self, schema: Json) -> list[Json]:
        schema = self.resolve(schema)
        if "items" in schema and "examples" not in schema:
            return [[example] for example in self.examples(schema["items"])]
        return list(schema.get("examples", ()))

    def value(self, schema: Json) -> str:
        """Such as `string or null, up to 80 characters`, in Markdown."""
        if "const" in schema:
            return f"`{json.dumps(schema['const'])}`"
        bounds = [
            "not empty"
            if key in ("minLength", "minItems") and schema[key] == 1
            else words.format(schema[key])
            for key, words in _BOUNDS.items()
            if key in schema
        ]
        default = [f"default `{json.dumps(schema['default'])}`"] if "default" in schema else []
        return ", ".join([" or ".join(self._kinds(schema)) or "any JSON", *bounds, *default])

    def _kinds(self, schema: Json) -> Iterator[str]:
        yield from map(self.value, [*schema.get("anyOf", ()), *schema.get("oneOf", ())])
        yield from (f"`{word}`" for word in schema.get("enum", ()))
        if "$ref" in schema:
            yield self._reference(schema)
        declared = [] if "enum" in schema else schema.get("type", [])
        for kind in [declared] if isinstance(declared, str) else declared:
            inner = schema.get({"array": "items", "object": "additionalProperties"}.get(kind))
            if isinstance(inner, dict):
                each = self.value(inner)
                each = f"({each})" if "," in each or " or " in each else each
                yield f"{'list' if kind == 'array' else 'map'} of {each}"
            else:
                yield kind

    def _reference(self, schema: Json) -> str:
        """A link to an object. Anything else is short enough to say in place."""
        target, name = self.resolve(schema), schema["$ref"].rpartition("/")[2]
        is_object = {"properties", "allOf", "oneOf"} & target.keys()
        return f"[{name}](schemas#{name})" if is_object else self.value(target)

    def _field(self, name: str, required: bool, schema: Json, about: Json) -> Field:
        meaning = about.get("description") or self.resolve(schema).get("description", "")
        return Field(name, required, self.value(schema), meaning, "x-agora-extension" in about)
