"""A live key in any text of any write is refused. The requests are built from the spec."""

import base64
import re

import pytest

from testkit.contract import SPEC

COMPONENTS = SPEC["components"]
UNGUARDED = {
    "set_embedding.api_key",
    "redeem_join_token.token",
    "join_channel.invite_token",
    "open_session.token",
}


def resolved(node):
    while "$ref" in node:
        section, name = node["$ref"].split("/")[2:]
        node = COMPONENTS[section][name]
    if "allOf" not in node:
        return node
    parts = [resolved(part) for part in node["allOf"]]
    return {
        "type": "object",
        "required": [name for part in parts for name in part.get("required", [])],
        "properties": {name: field for part in parts for name, field in part["properties"].items()},
    }


def kinds(schema):
    declared = schema.get("type", ["string", "array", "object"])
    return [declared] if isinstance(declared, str) else declared


def least(schema):
    """A value that meets the schema."""
    schema = resolved(schema)
    if "anyOf" in schema:
        return least(schema["anyOf"][0])
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    match kinds(schema)[0]:
        case "object":
            return {name: least(schema["properties"][name]) for name in schema.get("required", [])}
        case "array":
            return [least(schema["items"])] * schema.get("minItems", 0)
    return {"string": "x", "boolean": True}.get(kinds(schema)[0], 1)


def holding(text, schema):
    """For each place in the schema that can hold the text: its name, and a value that does."""
    schema = resolved(schema)
    if "anyOf" in schema:
        yield from (found for branch in schema["anyOf"] for found in holding(text, branch))
        return
    if {"const", "enum"} & schema.keys():
        return
    fits = schema.get("maxLength", len(text)) >= len(text)
    if "string" in kinds(schema) and fits and re.search(schema.get("pattern", ""), text):
        yield "", text
    if "array" in kinds(schema) and "items" in schema:
        yield from ((f"[]{at}", [value]) for at, value in holding(text, schema["items"]))
    for name, field in schema.get("properties", {}).items():
        for at, value in holding(text, field):
            yield f".{name}{at}", least(schema) | {name: value}
    if "object" in kinds(schema) and "properties" not in schema:
        yield "{key}", {text: 1}
        if not isinstance(schema.get("additionalProperties"), dict):
            yield "{deep}", {"a": [{"b": [text]}]}


def requests_holding(text):
    for path, item in SPEC["paths"].items():
        for method, operation in item.items():
            if method != "get":
                for place, values, body in _places(text, operation):
                    query = {name: it for name, it in values.items() if f"{{{name}}}" not in path}
                    name = operation["operationId"] + place
                    yield name, operation, method, path.format(**values), {"params": query, **body}


def _places(text, operation):
    parameters = [
        it for it in map(resolved, operation.get("parameters", [])) if it["in"] != "header"
    ]
    values = {it["name"]: least(it["schema"]) for it in parameters if it.get("required")}
    content = operation.get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema")
    body = {"json": least(schema)} if schema else {"content": b"x"} if content else {}
    for parameter in parameters:
        for _, value in holding(text, parameter["schema"]):
            yield f"?{parameter['name']}", values | {parameter["name"]: value}, body
    if schema:
        yield from ((at, values, {"json": value}) for at, value in holding(text, schema))
    elif content:
        yield " bytes", values, {"content": b"\xff" + text.encode()}
        yield " type", values, body | {"headers": {"Content-Type": f"text/{text}"}}


@pytest.mark.parametrize("whose", ["seat", "admin"])
def test_no_text_of_any_write_may_hold_a_live_key(hub, ben, boss, whose):
    key, codes = ben.key if whose == "seat" else hub.admin_key, {}
    for name, operation, method, path, options in requests_holding(f"x{key}x"):
        if name not in UNGUARDED:
            caller = hub.admin if operation["x-agora-role"] == "admin" else boss
            answer = caller.send(method, path, **options)
            codes[name] = answer.json().get("code") if key not in answer.text else "echoed"
    assert {name: code for name, code in codes.items() if code != "secret_in_post"} == {}
    assert {"set_hub_rules.text", "block_in_hub.reason", "post_message.asks[].id"} < codes.keys()


def test_only_fields_meant_for_a_secret_are_unguarded(hub, ana, ben, room):
    operations = [operation for item in SPEC["paths"].values() for operation in item.values()]
    marked = {(it["operationId"], f) for it in operations for f in it.get("x-agora-unguarded", ())}
    assert set(map(".".join, marked)) == UNGUARDED
    assert hub.seat("cleo").post(f"/channels/{room}/join", invite_token=ben.key)["joined"]


def test_no_text_of_any_frame_may_hold_a_live_key(ana, ben):
    frames = resolved({"$ref": "#/components/schemas/ClientFrame"})
    sent = list(holding(ben.key, {"anyOf": frames.get("oneOf") or frames["anyOf"]}))
    assert {".body", ".channel", ".cursors{key}"} < dict(sent).keys()
    with ana.socket() as ws:
        for place, frame in sent:
            ws.send(**frame)
            assert ws.receive().get("code") == "secret_in_post", place


def test_a_binary_file_is_read_decoded_and_a_replaced_key_passes(ana, ben, room, refused):
    file = {"content_b64": base64.b64encode(b"\xff" + ben.key.encode()).decode()}
    with refused("secret_in_post", "`content_b64` holds the key of 'ben'"):
        ana.put(f"/channels/{room}/fs/core", **file)
    ben.post("/me/rotate-key")
    assert ana.put(f"/channels/{room}/fs/core", **file)["version"] == 1
