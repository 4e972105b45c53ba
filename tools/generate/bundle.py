"""Merges the domain files of `spec/` into one standard OpenAPI document."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Json = Any

METHODS = ("get", "put", "post", "delete")
NOT_DOMAINS = {"openapi", "asyncapi"}
_STORAGE_REFUSALS = ("storage_unavailable", "commit_in_doubt", "storage_full")
PAGING = ("limit", "after")
ACCESS = {"anyone": "open", "seat": "seat", "operator": "staff", "admin": "admin"}


class SpecError(Exception):
    """The spec breaks one of its own conventions."""


@dataclass(frozen=True)
class Bundle:
    document: Json
    domain_of_schema: dict[str, str]

    def operations(self) -> Iterator[tuple[str, str, Json]]:
        for path, item in self.document["paths"].items():
            for method, operation in item.items():
                yield path, method, operation

    def resolve(self, node: Json) -> Json:
        while "$ref" in node:
            _, _, section, name = node["$ref"].split("/")
            node = self.document["components"][section][name]
        return node


def bundle(spec: Path) -> Bundle:
    document = load(spec / "openapi.yaml")
    document |= {"tags": [], "paths": {}, "x-agora-limits": {}, "x-agora-refusals": {}}
    merged = Bundle(document, {})
    for file in sorted(spec.glob("*.yaml")):
        if file.stem not in NOT_DOMAINS:
            _add_domain(merged, file.stem, load(file))
    _add_frame_unions(merged, load(spec / "asyncapi.yaml"))
    for _, method, operation in merged.operations():
        operation["security"] = _security(operation)
        if operation.get("x-agora-retry") == "keyed":
            key = {"$ref": "#/components/parameters/idempotency_key"}
            operation["parameters"] = [*operation.get("parameters", []), key]
        if "x-agora-paged" in operation:
            _add_paging(operation)
        epoch = {"$ref": "#/components/headers/X-Agora-Epoch"}
        operation["responses"]["200"].setdefault("headers", {})["X-Agora-Epoch"] = epoch
        refusals = document["x-agora-refusals"]
        operation["responses"] |= _refusal_responses(method, operation, refusals)
    return merged


def access_of(operation: Json) -> str:
    """Who may call: `open`, `seat`, `staff` (the admin key or an operator) or `admin`."""
    return ACCESS[operation["x-agora-role"]]


def _security(operation: Json) -> Json:
    """One scheme for all roles, since a generated client has one place for its bearer key."""
    if "security" in operation or operation.get("x-agora-role") not in ACCESS:
        raise SpecError(
            f"{operation['operationId']}: in place of `security`, write `x-agora-role:` and one of"
            " anyone, seat, operator (which admits the admin key too) or admin"
        )
    return [] if operation["x-agora-role"] == "anyone" else [{"bearerKey": []}]


def _add_paging(operation: Json) -> None:
    asking = [{"$ref": f"#/components/parameters/paging_{name}"} for name in PAGING]
    operation["parameters"] = [*operation.get("parameters", []), *asking]
    operation["x-agora-refuses"] = [*operation.get("x-agora-refuses", []), "invalid_cursor"]
    told = {"$ref": "#/components/headers/X-Agora-Next"}
    operation["responses"]["200"].setdefault("headers", {})["X-Agora-Next"] = told


def load(file: Path) -> Json:
    # In the bundle every component is local, so a reference loses its file name.
    text = re.sub(r"\w+\.yaml(?=#/components/)", "", file.read_text(encoding="utf-8"))
    return yaml.load(text, yaml.CSafeLoader)


def _add_domain(merged: Bundle, domain: str, part: Json) -> None:
    document = merged.document
    document["tags"] += part.get("tags", [])
    for section in ("x-agora-limits", "x-agora-refusals"):
        _merge(document[section], part.get(section, {}), domain)
    for section, components in part.get("components", {}).items():
        _merge(document["components"].setdefault(section, {}), components, domain)
    merged.domain_of_schema.update(
        dict.fromkeys(part.get("components", {}).get("schemas", {}), domain)
    )
    for path, item in part.get("paths", {}).items():
        shared = item.get("parameters", [])
        operations = {method: item[method] for method in METHODS if method in item}
        for operation in operations.values():
            operation["tags"] = [domain]
            if shared:
                operation["parameters"] = [*shared, *operation.get("parameters", [])]
        _merge(document["paths"].setdefault(path, {}), operations, domain)


def _add_frame_unions(merged: Bundle, asyncapi: Json) -> None:
    """For each direction of the WebSocket, a schema that is one of the frames sent that way."""
    messages = asyncapi["channels"]["socket"]["messages"]
    for operation in asyncapi["operations"].values():
        frames = [
            messages[it["$ref"].rpartition("/")[2]]["payload"] for it in operation["messages"]
        ]
        union = {"description": "The frame's `type` says which it is.", "oneOf": frames}
        name = operation["x-agora-union"]
        _merge(merged.document["components"]["schemas"], {name: union}, "asyncapi")
        merged.domain_of_schema[name] = "push"


def _merge(into: Json, entries: Json, domain: str) -> None:
    if repeated := sorted(into.keys() & entries.keys()):
        raise SpecError(f"{domain}.yaml defines {', '.join(repeated)} a second time")
    into.update(entries)


def _implied_refusals(method: str, operation: Json) -> list[str]:
    """The refusals that follow from an operation's role and inputs, in checking order."""
    seat = ["key_required", "unknown_key", "seat_blocked", "seat_retired"]
    codes = {
        "open": [],
        "seat": seat,
        "staff": [*seat, "operator_required"],
        "admin": ["key_required", "admin_required"],
    }[access_of(operation)]
    if "requestBody" in operation:
        codes.append("request_too_large")
    if "requestBody" in operation or operation.get("parameters"):
        codes.append("invalid_request")
    if operation.get("parameters"):
        codes.append("unknown_route")  # a path parameter that holds a slash
        codes.append("url_too_long")
    if operation.get("x-agora-retry") == "keyed":
        codes.append("idempotency_key_reused")
    if operation.get("x-agora-records"):
        codes.append("embedded_fetch")
    if operation.get("x-agora-ruled"):
        codes.append("unknown_value")
    if method != "get" and ("requestBody" in operation or operation.get("parameters")):
        codes.append("secret_in_post")
    return codes


def _refusal_responses(method: str, operation: Json, refusals: Json) -> Json:
    listed = [*_implied_refusals(method, operation), *operation.get("x-agora-refuses", [])]
    operation["x-agora-refuses"] = [*dict.fromkeys(listed), *_STORAGE_REFUSALS]
    lines = defaultdict(list)
    for code in operation["x-agora-refuses"]:
        if code not in refusals:
            raise SpecError(f"{operation['operationId']} lists the undefined refusal {code}")
        lines[refusals[code]["status"]].append(f"- `{code}`: {refusals[code]['when']}")
    problem = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    responses: Json = {
        str(status): {"description": "\n".join(lines[status]), "content": problem}
        for status in sorted(lines)
    }
    if "429" in responses:
        responses["429"]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
    return responses
