"""The forms that stock generators compile: the bundle is rewritten into them, and held to them."""

import json
import re
from collections.abc import Iterator

from generate.bundle import Bundle, Json

FORMATS = {"integer": "int64", "number": "double"}
SCHEMAS = "#/components/schemas/"

GO_BUILD_SUFFIX = re.compile(
    r".(Test|Aix|Android|Darwin|Dragonfly|Freebsd|Illumos|Ios|Js|Linux|Netbsd|Openbsd|Plan9|Solaris"
    r"|Wasip1|Windows|Amd64|Arm|Arm64|Mips|Wasm)$"
)
RELEASED = {"ActivityWindows", "NewTask"}
"""Promised names. OpenAPI Generator renames the file of the first, and the guide maps the other."""


def portable(spec: Bundle) -> Bundle:
    """What is published as `openapi.json`."""
    # Through text, so that no two places share a node, as YAML's anchors make them.
    copy = Bundle(json.loads(json.dumps(spec.document)), spec.domain_of_schema)
    for _, schema in schemas_of(copy.document):
        rule = schema.pop("x-agora-rule", {})
        if has_default_beside_alias(copy, schema) or (rule and "$ref" in schema):
            schema |= copy.resolve(schema) | schema
            del schema["$ref"]
        # The hub's models keep the wider bounds, so that the rule refuses with its own code.
        schema |= rule
    named = copy.document["components"]["schemas"]
    # Inner schemas go first, so that a map is named after what it finally holds.
    for where, schema in reversed(list(schemas_of(copy.document))):
        for kind in FORMATS.keys() & types_of(schema):
            schema.setdefault("format", FORMATS[kind])
        if isinstance(schema.get("const"), str):
            # Go ignores a `const`, and would take a frame for several kinds at once.
            schema["pattern"] = f"^{re.escape(schema['const'])}$"
        if where not in named and is_map(schema):
            _name_map(named, schema)
    return copy


def unportable(published: Bundle) -> Iterator[str]:
    """Each pattern that is known to break a generator, with its remedy."""
    document = published.document
    if any("//" in server["url"] for server in document["servers"]):
        yield "servers: clients bake an absolute URL in, so keep it relative"
    if len(document["components"]["securitySchemes"]) > 1:
        yield "securitySchemes: Java fills only one with the key, so use x-agora-role"
    for where, schema in schemas_of(document):
        for fault in _schema_faults(published, where, schema):
            yield f"{where}: {fault}"
    for _, _, operation in published.operations():
        names = {published.resolve(it)["name"] for it in operation.get("parameters", [])}
        uploads = "application/octet-stream" in operation.get("requestBody", {}).get("content", {})
        if uploads and "content_type" not in names:
            name = operation["operationId"]
            yield f"{name}: clients fix the Content-Type of bytes, so add a content_type parameter"


def _schema_faults(published: Bundle, where: str, schema: Json) -> Iterator[str]:
    kinds = types_of(schema) - {"null"}
    named = published.document["components"]["schemas"]
    is_named = where in named
    for kind in kinds & FORMATS.keys():
        if schema.get("format") != FORMATS[kind]:
            yield f"Go would use 32 bits, so leave `format` out or make it {FORMATS[kind]}"
    if isinstance(schema.get("const"), str) and "pattern" not in schema:
        yield "Go ignores a `const`, so repeat it as a `pattern`"
    if has_default_beside_alias(published, schema):
        yield "Java cannot compile a default beside this $ref, so write the schema in place"
    if "discriminator" in schema:
        yield "Rust cannot read a union with a discriminator, so give each branch a `const` instead"
    if is_named and GO_BUILD_SUFFIX.search(where) and where not in RELEASED:
        yield "Go takes the name's last word for a build constraint, so choose another"
    built = named.get(where[3:], {}) if where.startswith("New") else {}
    if {"properties", "allOf"} & built.keys() and where not in RELEASED:
        yield f"in Go this is the constructor of {where[3:]}, so choose another name"
    is_union = len([it for it in schema.get("anyOf", []) if it != {"type": "null"}]) > 1
    becomes_class = {"properties", "enum", "oneOf"} & schema.keys() or is_union or len(kinds) > 1
    if becomes_class and not is_named and not where.endswith("/allOf"):
        yield "generators would invent a name, so move it to components/schemas and use a $ref"


def schemas_of(document: Json) -> Iterator[tuple[str, Json]]:
    """Every schema at any depth, with its place. A named schema's place is its name."""
    for name, schema in document["components"]["schemas"].items():
        yield from _within(name, schema)
    for name, parameter in document["components"]["parameters"].items():
        yield from _within(f"parameter {name}", parameter["schema"])
    for operation in (it for item in document["paths"].values() for it in item.values()):
        holders = [*operation.get("parameters", [])]
        for part in operation.get("requestBody", {}), *operation["responses"].values():
            holders += [*part.get("content", {}).values(), *part.get("headers", {}).values()]
        for holder in (it for it in holders if "schema" in it):
            where = f"{operation['operationId']}({holder.get('name', '')})"
            yield from _within(where, holder["schema"])


def _within(where: str, schema: Json) -> Iterator[tuple[str, Json]]:
    yield where, schema
    for name, field in schema.get("properties", {}).items():
        yield from _within(f"{where}.{name}", field)
    for key in "items", "additionalProperties":
        if isinstance(schema.get(key), dict):
            yield from _within(f"{where}[]", schema[key])
    for key in "allOf", "anyOf", "oneOf":
        for branch in schema.get(key, []):
            yield from _within(f"{where}/{key}", branch)


def types_of(schema: Json) -> set[str]:
    declared = schema.get("type", [])
    return {declared} if isinstance(declared, str) else set(declared)


def is_map(schema: Json) -> bool:
    return "object" in types_of(schema) and not {"properties", "allOf"} & schema.keys()


def has_default_beside_alias(spec: Bundle, schema: Json) -> bool:
    """Java would get such a default as a member of a class that is never written."""
    return "$ref" in schema and "default" in schema and "enum" not in spec.resolve(schema)


def _name_map(named: Json, schema: Json) -> None:
    """Unnamed, a map gets a class such as `MessageDataType0` for each place that has one."""
    if schema.get("default") is not None or {"maxProperties", "propertyNames"} & schema.keys():
        return
    values = schema.pop("additionalProperties", True)
    name = "JsonObject" if values is True else f"{_noun(values)}Map"
    shape = {"type": "object", "additionalProperties": values}
    if named.setdefault(name, shape) != shape:
        schema["additionalProperties"] = values  # the name means something else
        return
    nullable, reference = "null" in types_of(schema), {"$ref": SCHEMAS + name}
    del schema["type"]
    schema |= {"anyOf": [reference, {"type": "null"}]} if nullable else reference


def _noun(schema: Json) -> str:
    if "items" in schema:
        return f"{_noun(schema['items'])}List"
    if "$ref" in schema:
        return str(schema["$ref"]).removeprefix(SCHEMAS)
    return "".join(sorted(types_of(schema) - {"null"})).title() or "Value"
