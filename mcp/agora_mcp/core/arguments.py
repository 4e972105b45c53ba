"""A tool's parameters: the schema that a model is shown, and its arguments as really sent.

A model pays for each byte of a schema on every turn. Nothing that it sends is ever ignored.
"""

import difflib
import json
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, ValidationError

from agora.errors import AgoraError
from agora.protocol.text import elide

Schema = dict[str, Any]


def compact(parameters: type[BaseModel]) -> Schema:
    """Self-contained and free of unions, since some harnesses take neither `$ref` nor `anyOf`."""
    whole = parameters.model_json_schema()
    return _compact(whole, whole.get("$defs", {}))


def _compact(node: Schema, definitions: Schema) -> Schema:
    if "anyOf" in node:
        (present,) = (choice for choice in node["anyOf"] if choice.get("type") != "null")
        node = present | node
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    kept = {key: node[key] for key in ("type", "enum", "required") if key in node}
    if node.get("default"):
        kept["default"] = node["default"]
    if "properties" in node:
        fields = node["properties"].items()
        kept["properties"] = {name: _compact(field, definitions) for name, field in fields}
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            kept[key] = _compact(node[key], definitions)
    return kept


def abridged(schema: Schema, without: Collection[str]) -> Schema:
    """Less these arguments at any depth, and a default that is the first of its choices."""
    kept = dict(schema)
    if "enum" in kept and kept.get("default") == kept["enum"][0]:
        del kept["default"]
    if "properties" in kept:
        fields = kept["properties"].items()
        kept["properties"] = {
            name: abridged(field, without) for name, field in fields if name not in without
        }
    if "items" in kept:
        kept["items"] = abridged(kept["items"], without)
    return kept


_FAULTS_SHOWN = 5
_SYNONYMS = (
    ("to", "peer", "agent_id", "target", "members", "recipient", "recipients", "agent", "seat"),
    ("body", "content", "text", "value", "note", "message"),
    ("channel", "name", "room"),
    ("title", "topic", "subject", "question"),
    ("q", "query", "search", "text"),
    ("reply_to", "message_id", "attachment_id", "item_id", "id", "seq", "parent", "thread"),
    ("path", "file_path", "download_path", "file", "filename"),
    ("expect_version", "version"),
    ("options", "choices"),
    ("since", "since_seq", "after"),
    ("timeout_seconds", "ttl_minutes", "seconds", "timeout", "wait", "duration"),
)


def parsed(parameters: type[BaseModel], schema: Schema, given: dict[str, Any]) -> dict[str, Any]:
    try:
        # Not `dict()`, which takes a model with an argument named `keys` for a mapping.
        return vars(parameters.model_validate(_understood(given, schema, "")))
    except ValidationError as error:
        raise invalid(error) from None


def invalid(error: ValidationError) -> AgoraError:
    faults = [
        f"`{'.'.join(map(str, fault['loc']))}`: {fault['msg'].removeprefix('Value error, ')}."
        for fault in error.errors()[:_FAULTS_SHOWN]
    ]
    return AgoraError(400, " ".join(faults), "invalid_request")


def near_match(name: str, known: Collection[str]) -> str:
    """A question that suggests what was meant, or nothing."""
    alike = [each for group in _SYNONYMS if name in group for each in group if each in known]
    found = alike or difflib.get_close_matches(name[:100].lower(), known, n=1)
    return f" Did you mean `{found[0]}`?" if found else ""


def _understood(value: Any, schema: Schema, where: str) -> Any:
    kind = schema.get("type")
    if kind == "string":
        return str(value) if type(value) is int else value
    if isinstance(value, str):
        value = _decoded(value)
    if kind == "array":
        items = value if isinstance(value, list) else [value]
        return [_understood(item, schema["items"], where) for item in items]
    if "properties" not in schema:
        return value
    if not isinstance(value, dict):
        fields = ", ".join(f"`{name}`" for name in schema.get("required", ()))
        raise AgoraError(400, f"`{where}` takes objects, each with {fields}.", "invalid_request")
    return _fields(value, schema, where)


def _decoded(text: str) -> Any:
    """The list or object that the text spells, else the text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, list | dict) else text


def _fields(given: dict[str, Any], schema: Schema, where: str) -> dict[str, Any]:
    known, required = schema["properties"], schema.get("required", ())
    for name in given:
        if name not in known:
            place = f" in `{where}`" if where else ""
            detail = (
                f"There is no argument `{elide(name, 60)}`{place}.{near_match(name, known)} "
                f"The arguments are: {', '.join(known) or 'none'}."
            )
            raise AgoraError(400, detail, "invalid_request")
    return {
        name: _understood(value, known[name], name)
        for name, value in given.items()
        if name in required or value not in (None, "")
    }
