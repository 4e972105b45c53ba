"""Checks every answer and frame that a hub sends against the spec, refusing undeclared fields."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

SPEC = json.loads((Path(__file__).parents[2] / "openapi.json").read_text(encoding="utf-8"))
_SCHEMAS = SPEC["components"]["schemas"]
_ROUTING_REFUSALS = {"unknown_route", "wrong_method"}


def _flattened(schema):
    """One object for an allOf, so that it can be closed as a whole."""
    if "$ref" in schema:
        return _flattened(_SCHEMAS[schema["$ref"].rpartition("/")[2]])
    if "allOf" not in schema:
        return schema
    parts = [_flattened(part) for part in schema["allOf"]]
    return {
        "type": "object",
        "required": [name for part in parts for name in part.get("required", [])],
        "properties": {name: field for part in parts for name, field in part["properties"].items()},
        "additionalProperties": any(part.get("additionalProperties") for part in parts),
    }


def _closed(schema):
    if isinstance(schema, bool):
        return schema
    schema = dict(_flattened(schema) if "allOf" in schema else schema)
    if "properties" in schema:
        schema["properties"] = {
            name: _closed(field) for name, field in schema["properties"].items()
        }
        schema.setdefault("additionalProperties", False)
    for key in {"items", "additionalProperties"} & schema.keys():
        schema[key] = _closed(schema[key])
    for key in {"anyOf", "oneOf"} & schema.keys():
        schema[key] = [_closed(branch) for branch in schema[key]]
    return schema


_CLOSED = {"schemas": {name: _closed(schema) for name, schema in _SCHEMAS.items()}}


@cache
def _validator(reference):
    return jsonschema_rs.Draft202012Validator({"$ref": reference, "components": _CLOSED})


def _pattern(path, operation):
    shared = SPEC["components"]["parameters"]
    parameters = [
        shared.get(p.get("$ref", "").rpartition("/")[2], p) for p in operation.get("parameters", [])
    ]
    spanning = {p["name"] for p in parameters if p.get("x-multi-segment")}
    return re.compile(
        re.sub(r"\{(\w+)\}", lambda p: ".*" if p[1] in spanning else "[^/]*", path), re.S
    )


# Paths with fewer parameters first, as the router prefers a literal segment.
_OPERATIONS = [
    (method.upper(), _pattern(path, operation), operation)
    for path, item in sorted(SPEC["paths"].items(), key=lambda entry: entry[0].count("{"))
    for method, operation in item.items()
]


def operation_for(method, path):
    matches = (
        op for verb, pattern, op in _OPERATIONS if verb == method and pattern.fullmatch(path)
    )
    return next(matches, None)


def schema_faults(reference, value):
    for error in _validator(reference).iter_errors(value):
        yield f"{'.'.join(map(str, error.instance_path))}: {error.message[:300]}"


def answer_faults(operation, status, content):
    if status != 200:
        problem = json.loads(content)
        yield from schema_faults("#/components/schemas/Problem", problem)
        if problem.get("code") not in {*operation["x-agora-refuses"], *_ROUTING_REFUSALS}:
            yield f"the spec does not list this refusal: {problem}"
    elif media := operation["responses"]["200"]["content"].get("application/json"):
        yield from schema_faults(media["schema"]["$ref"], json.loads(content))


def checked(app, faults):
    """An ASGI application that adds to `faults` whatever `app` sends against the spec."""

    async def checking(scope, receive, send):
        operation = operation_for(scope.get("method"), scope["path"])
        status, content = None, bytearray()

        def check_frame(text):
            faults.extend(schema_faults("#/components/schemas/HubFrame", json.loads(text)))

        # Live rows mostly take this way to the socket, past ASGI's `send`.
        if direct := scope.get("extensions", {}).get("agora.try_send"):
            try_send = direct["call"]
            direct["call"] = lambda text: check_frame(text) or try_send(text)

        async def inspect(event):
            nonlocal status
            if event["type"] == "websocket.send":
                check_frame(event["text"])
            elif event["type"] == "http.response.start":
                status = event["status"]
            elif event["type"] == "http.response.body" and operation:
                content.extend(event.get("body", b""))
                if not event.get("more_body"):
                    found = answer_faults(operation, status, content)
                    faults.extend(f"{operation['operationId']} {status} {fault}" for fault in found)
            await send(event)

        await app(scope, receive, inspect)

    return checking
