"""A tool's input schema, cut down to what helps a model: it pays for each byte on every turn."""

from typing import Any

from pydantic import BaseModel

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
