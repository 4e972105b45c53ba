"""Makes `asyncapi.yaml` stand alone, by adding every schema that its frames reach."""

import json
import re

from generate.bundle import Bundle, Json


def standalone(asyncapi: Json, published: Bundle) -> Json:
    known = published.document["components"]["schemas"]
    reached: dict[str, Json] = {}
    waiting = [asyncapi]
    while waiting:
        for name in re.findall(r"#/components/schemas/(\w+)", json.dumps(waiting.pop())):
            if name not in reached:
                reached[name] = known[name]
                waiting.append(known[name])
    schemas = json.loads(json.dumps(dict(sorted(reached.items()))), object_hook=_apart)
    return asyncapi | {"components": {"schemas": schemas}}


def _apart(node: Json) -> Json:
    """AsyncAPI ignores whatever stands beside a `$ref`."""
    if "$ref" in node and len(node) > 1:
        node["allOf"] = [{"$ref": node.pop("$ref")}]
    return node
