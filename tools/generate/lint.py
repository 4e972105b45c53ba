"""Holds the spec to its own conventions, which `spec/README.md` lists."""

from collections.abc import Iterator

from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from generate.bundle import Bundle, Json
from generate.portable import portable, unportable

BOUNDS = {
    "string": ("maxLength", "enum", "const"),
    "array": ("maxItems",),
    "integer": ("maximum",),
    "number": ("maximum",),
}


def complaints(spec: Bundle) -> Iterator[str]:
    published = portable(spec)
    for error in OpenAPIV31SpecValidator(published.document).iter_errors():
        yield f"not valid OpenAPI: {error.message[:300]}"
    yield from _wrong_examples(spec)
    yield from unportable(published)
    for _, method, operation in spec.operations():
        for complaint in _operation_faults(spec, method, operation):
            yield f"{operation['operationId']}: {complaint}"


def _wrong_examples(spec: Bundle) -> Iterator[str]:
    components = spec.document["components"]
    for name, schema in components["schemas"].items():
        validator = Draft202012Validator({**schema, "components": components})
        for example in schema.get("examples", []):
            for error in validator.iter_errors(example):
                yield f"{name}: example at {error.json_path}: {error.message[:200]}"
        for field, shape in schema.get("properties", {}).items():
            # An unquoted comma inside {...} turns the rest of a sentence into a key.
            if stray := [key for key, value in shape.items() if value is None and key != "default"]:
                yield f"{name}.{field}: quote the text before {stray[0]!r}"


def _operation_faults(spec: Bundle, method: str, operation: Json) -> Iterator[str]:
    if "summary" not in operation:
        yield "has no summary"
    if not operation.get("description"):
        yield "needs a `description`: who may call it, what it changes, and what a repeat does"
    if method != "get" and operation.get("x-agora-retry") not in ("safe", "keyed", "never"):
        yield "needs x-agora-retry: safe, keyed or never"
    request = _json_schema(operation.get("requestBody", {}))
    for role, schema in (
        ("request", request),
        ("answer", _json_schema(operation["responses"]["200"])),
    ):
        if schema is not None and "$ref" not in schema:
            yield f"its {role} schema has no name"
        elif schema is not None and not _has_example(spec, schema):
            yield f"its {role} schema has no example"
    if request is not None:
        yield from _input_faults(spec, request, "body")
    limits = spec.document["x-agora-limits"]
    for parameter in map(spec.resolve, operation.get("parameters", [])):
        yield from _input_faults(spec, parameter["schema"], parameter["name"])
        if _longest_in_a_url(spec, parameter["schema"]) > limits["url_bytes"]["value"]:
            yield f"{parameter['name']} has a maxLength that would not fit in url_bytes"


def _longest_in_a_url(spec: Bundle, schema: Json) -> int:
    """The patterns of parameters admit only characters that need no escape."""
    schema = spec.resolve(schema)
    is_plain = "pattern" in schema | schema.get("x-agora-rule", {})
    return int(schema.get("maxLength", 0)) * (1 if is_plain else len("%F0%9F%98%80"))


def _json_schema(holder: Json) -> Json:
    return holder.get("content", {}).get("application/json", {}).get("schema")


def _has_example(spec: Bundle, schema: Json) -> bool:
    schema = spec.resolve(schema)
    return "examples" in schema or ("items" in schema and _has_example(spec, schema["items"]))


def _types(spec: Bundle, schema: Json) -> list[str]:
    schema = spec.resolve(schema)
    declared = schema.get("type", [])
    branches = [kind for branch in schema.get("anyOf", []) for kind in _types(spec, branch)]
    return [*([declared] if isinstance(declared, str) else declared), *branches]


def _input_faults(spec: Bundle, schema: Json, where: str) -> Iterator[str]:
    schema = spec.resolve(schema)
    for branch in schema.get("anyOf", []):
        yield from _input_faults(spec, branch, where)
    for kind in _types(spec, schema) if "type" in schema else []:
        if kind in BOUNDS and not any(bound in schema for bound in BOUNDS[kind]):
            yield f"{where} has no {BOUNDS[kind][0]}"
    for inner in schema.get("items"), schema.get("additionalProperties"):
        if isinstance(inner, dict):
            yield from _input_faults(spec, inner, f"{where}[]")
    for name, field in schema.get("properties", {}).items():
        yield from _input_faults(spec, field, f"{where}.{name}")
        # Otherwise the generated model would accept a null that the spec forbids.
        optional = name not in schema.get("required", [])
        if optional and "default" not in field and "null" not in _types(spec, field):
            yield f"{where}.{name} is optional, so it needs a default or a null type"
