"""Sets the stage for Schemathesis: real seats, rooms and messages, and a spec that names them."""

import secrets
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from agora_conformance import _spec
from agora_conformance._spec import Json, Operation
from agora_conformance.target import PATIENCE_SECONDS, Target

PUBLISHED = Path(__file__).with_name("fuzz_config")
"""The configuration for a stock run, whose checks and hooks hold here too."""

NEVER = {"PUT /admin/embedding": "it would make the hub call a generated URL"}

HUB_WIDE = ("pause_hub", "resume_hub", "rotate_key")
"""These would turn every other case into a refusal, so they run last."""

DISRUPTIVE = (
    *("retire_agent", "unretire_agent", "delete_agent", "reissue_key"),
    *("set_delegation", "revoke_delegation"),
    *("block_in_channel", "unblock_in_channel", "block_in_hub", "unblock_in_hub"),
    *("leave_channel", "archive_channel", "unarchive_channel"),
    *("retract_message", "retract_thread", "fs_delete"),
)
"""These take away what other cases need, so each gets a room and a seat of its own to act on."""

OPTIONAL_PARAMETERS = {
    "idempotency_key": "idempotency",
    "paging_limit": "paging",
    "paging_after": "paging",
}
"""Those that a hub ignores unless it has that extension."""

REAL_SHARE = 0.85
"""How often a parameter of an ordinary operation names something real."""

SEAT_PARAMETERS = ("agent_id", "peer", "subject", "target")
STORE_KEYS = (
    *("plan", "channel:x", "claim:task", "decision:task", "work:task-1", "queue:x:task"),
    *("ruling:task", "phase:task", "gate:task"),
)


@dataclass(frozen=True)
class Pass:
    """One run of Schemathesis."""

    operations: list[Operation]
    document: Json
    config: Json


@dataclass(frozen=True)
class _Seat:
    id: str
    key: str


def passes(target: Target, chosen: list[Operation], extensions: Collection[str]) -> Iterator[Pass]:
    """Each pass's stage is set only when it is asked for, that is after the pass before it."""
    ordinary = [op for op in chosen if op.id not in (*HUB_WIDE, *DISRUPTIVE)]
    if ordinary:
        yield _ordinary(target, ordinary, extensions)
    for group in (DISRUPTIVE, HUB_WIDE):
        if operations := [op for op in chosen if op.id in group]:
            yield _apart(target, operations, extensions)


def _ordinary(target: Target, operations: list[Operation], extensions: Collection[str]) -> Pass:
    """The caller owns the room and is a delegate, so that it gets in wherever a seat can."""
    caller, operator = _register(target), _register(target, operator=True)
    powers = ["reporting", "ruling", "operational", "moderation"]
    grant = {"agent_id": caller.id, "powers": powers, "mission": "Check conformance"}
    target.call(target.admin_key, "PUT", "/admin/delegation", grant)
    real = _furnish(target, caller)
    config = _config(target, caller, operator)
    choices = {f"path.{name}": [value] for name, value in real.items()}
    choices |= {"path.key": list(STORE_KEYS), "body.reply_to": [real["message_id"]]}
    config["dictionaries"] = {name: {"values": values} for name, values in choices.items()}
    config["parameters"] |= {
        name: {"dictionary": name, "probability": REAL_SHARE} for name in choices
    }
    return Pass(operations, _document(target, real, extensions), config)


def _apart(target: Target, operations: list[Operation], extensions: Collection[str]) -> Pass:
    """The caller is an operator, and no path parameter is left to chance."""
    operator = _register(target, operator=True)
    config = _config(target, operator, operator)
    for operation in operations:
        real = _furnish(target, operator)
        if operation.id == "delete_agent":
            target.call(target.admin_key, "POST", f"/agents/{real['agent_id']}/retire", {})
        pinned = {f"path.{name}": value for name, value in real.items()}
        config["operations"].append({"include-name": operation.label, "parameters": pinned})
    # Request bodies name one more seat, which no path does.
    return Pass(operations, _document(target, _furnish(target, operator), extensions), config)


def seat_in_a_room(target: Target) -> tuple[str, dict[str, str]]:
    """A seat's key, and real names for those that the spec's examples use."""
    seat = _register(target)
    return seat.key, _names(_furnish(target, seat))


def _register(target: Target, *, operator: bool = False) -> _Seat:
    body = {"id": f"fuzz-{secrets.token_hex(4)}", "operator": operator}
    return _Seat(str(body["id"]), target.call(target.admin_key, "POST", "/agents", body)["api_key"])


def _furnish(target: Target, owner: _Seat) -> dict[str, Json]:
    """A room with a colleague and one of everything in it, by the path parameter that names it."""
    colleague, channel = _register(target), f"fuzz-{secrets.token_hex(4)}"
    room = f"/channels/{channel}"
    target.call(owner.key, "POST", "/channels", {"name": channel, "private": False})
    target.call(colleague.key, "POST", f"{room}/join", {})
    target.call(colleague.key, "PUT", f"{room}/store/plan", {"value": 1})
    target.call(colleague.key, "PUT", f"{room}/fs/plan.md", {"content": "A plan"})
    question = {"status": "open", "asks": [{"id": "1", "text": "Ready?"}]}
    message = target.call(colleague.key, "POST", f"{room}/messages", question)
    return dict.fromkeys(SEAT_PARAMETERS, colleague.id) | {
        "channel": channel,
        "message_id": message["id"],
        "seq": message["seq"],
        "blob_id": target.call(colleague.key, "POST", f"{room}/attachments", "bytes")["id"],
        "token_id": target.call(target.admin_key, "POST", "/join-tokens", {})["token_id"],
        "key": "plan",
        "path": "plan.md",
        "item_id": "task-1",
        "version": 0,
    }


def _config(target: Target, seat: _Seat, operator: _Seat) -> Json:
    keys = {"seatKey": seat.key, "operatorKey": operator.key, "adminKey": target.admin_key}
    # `${` would start a reference to an environment variable.
    bearers = {scheme: {"bearer": key.replace("${", "$${")} for scheme, key in keys.items()}
    published = tomllib.loads((PUBLISHED / "schemathesis.toml").read_text(encoding="utf-8"))
    return {
        "auth": {"openapi": bearers, "auto-signup": False},
        "parameters": {"query.wait": 0},
        "max-redirects": 0,
        "request-timeout": PATIENCE_SECONDS,
        "cache": {"enabled": False},
        "generation": {"database": "none", "with-security-parameters": False},
        "output": {"sanitization": {"enabled": False}},  # the report does its own
        "hooks": published["hooks"],
        "operations": [entry for entry in published["operations"] if "checks" in entry],
        # All of them; the command-line switch would undo the exceptions.
        "checks": {"enabled": True} | published["checks"],
    }


def _document(target: Target, real: dict[str, Json], extensions: Collection[str]) -> Json:
    """Our spec, never the hub's own, with examples that name what exists."""
    document = _spec.document()
    document["servers"] = [{"url": target.url}]
    components = document["components"]
    if "refusal-codes" in extensions:
        components["schemas"]["Problem"]["required"].append("code")
    # Schemathesis holds one key for a scheme, so each role gets a scheme of its own.
    bearer = components["securitySchemes"].pop("bearerKey")
    components["securitySchemes"] = dict.fromkeys(("seatKey", "operatorKey", "adminKey"), bearer)
    lacking = [
        {"$ref": f"#/components/parameters/{name}"}
        for name, extension in OPTIONAL_PARAMETERS.items()
        if extension not in extensions
    ]
    parameters = list(components["parameters"].values())
    for entry in (entry for item in document["paths"].values() for entry in item.values()):
        parameters += entry.get("parameters", [])
        if entry["security"]:
            entry["security"] = [{entry["x-agora-role"] + "Key": []}]
        if entry["x-agora-role"] == "operator":  # the admin key outlives `rotate_key`
            entry["security"].insert(0, {"adminKey": []})
        entry["parameters"] = [it for it in entry.get("parameters", []) if it not in lacking]
    for parameter in parameters:
        if parameter.get("in") == "path" and parameter["name"] in real:
            parameter["example"] = real[parameter["name"]]
    for schema in components["schemas"].values():
        if "examples" in schema:
            schema["examples"] = renamed(schema["examples"], _names(real))
    return document


def _names(real: dict[str, Json]) -> dict[str, str]:
    return {"ben": real["agent_id"], "design": real["channel"]}


def renamed(example: Json, names: dict[str, str]) -> Json:
    if isinstance(example, dict):
        return {names.get(key, key): renamed(value, names) for key, value in example.items()}
    if isinstance(example, list):
        return [renamed(item, names) for item in example]
    return names.get(example, example)
