"""The protocol's operations, as this package's own copy of the spec lists them."""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

Json = Any


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    domain: str
    is_extension: bool
    pattern: re.Pattern[str]
    answer: str | None
    """A reference to the schema of its answer, if that is JSON."""

    @property
    def label(self) -> str:
        return f"{self.method} {self.path}"


def document() -> Json:
    """A fresh copy, which the caller may change."""
    return json.loads((files("agora_generated") / "openapi.json").read_text(encoding="utf-8"))


@cache
def operations() -> tuple[Operation, ...]:
    spec = document()
    return tuple(
        Operation(
            id=entry["operationId"],
            method=method.upper(),
            path=path,
            domain=entry["tags"][0],
            is_extension=entry.get("x-agora-extension", False),
            pattern=_pattern(path, entry, spec["components"]["parameters"]),
            answer=_answer(entry),
        )
        for path, item in spec["paths"].items()
        for method, entry in item.items()
    )


def operation_for(method: str, target: str) -> Operation | None:
    """Where several fit, a literal segment wins over a parameter."""
    path = target.partition("?")[0]
    fitting = [op for op in operations() if op.method == method and op.pattern.fullmatch(path)]
    return min(fitting, key=lambda op: op.path.count("{"), default=None)


def resolved(schema: Json) -> Json:
    name = schema.get("$ref", "").rpartition("/")[2]
    return _components()["schemas"][name] if name else schema


def fields_of(schema: Json) -> dict[str, Json]:
    parts = [schema, *map(resolved, schema.get("allOf", []))]
    return {name: field for part in parts for name, field in part.get("properties", {}).items()}


def frames(union: str) -> list[Json]:
    return [resolved(branch) for branch in _components()["schemas"][union]["oneOf"]]


def misfit(reference: str, value: Json) -> str | None:
    """Where and how the value misses that schema, if it does."""
    error = best_match(_validator(reference).iter_errors(value))
    return error and f"at {error.json_path}: {error.message[-300:]}"


@cache
def _validator(reference: str) -> Draft202012Validator:
    return Draft202012Validator({"$ref": reference, "components": _components()})


@cache
def _components() -> Json:
    return document()["components"]


def _answer(entry: Json) -> str | None:
    media = entry["responses"]["200"]["content"].get("application/json")
    return str(media["schema"]["$ref"]) if media else None


def _pattern(path: str, entry: Json, shared: Json) -> re.Pattern[str]:
    parameters = (
        shared[p["$ref"].rpartition("/")[2]] if "$ref" in p else p
        for p in entry.get("parameters", [])
    )
    spanning = {p["name"] for p in parameters if p.get("x-multi-segment")}
    return re.compile(re.sub(r"\{(\w+)\}", lambda p: ".+" if p[1] in spanning else "[^/]+", path))
