"""Each list of an answer whose order the spec states."""

import re
from collections import defaultdict

from testkit.contract import SPEC

_STATES_AN_ORDER = re.compile(
    r"\b((oldest|newest|latest|highest|comes) first|(in the|in its) order"
    r"|by (id|name|path|priority|score|seq|key|seat|subject|channel))\b",
    re.I,
)


def stated_orderings():
    """By the operation or `Schema.field` that states it, the operations and paths that show it."""
    found = defaultdict(list)
    for operation in (it for item in SPEC["paths"].values() for it in item.values()):
        source, answer = operation["operationId"], operation["responses"]["200"]
        if media := answer.get("content", {}).get("application/json"):
            words = f"{operation['summary']}. {answer['description']}"
            for name, path in _ordered(media["schema"], words, source, ()):
                found[name].append((source, ".".join(path)))
    return found


def _ordered(schema, words, name, path, holder=""):
    if isinstance(schema, bool):
        return
    words += schema.get("description", "")
    if "$ref" in schema:
        named = schema["$ref"].rpartition("/")[2]
        yield from _ordered(SPEC["components"]["schemas"][named], words, name, path, named)
    for part in (*schema.get("allOf", ()), *schema.get("anyOf", ())):
        yield from _ordered(part, words, name, path, holder)
    if "items" in schema and _STATES_AN_ORDER.search(words):
        yield name, path
    for key in {"items", "additionalProperties"} & schema.keys():
        yield from _ordered(schema[key], "", name, (*path, "*"))
    fields = schema.get("properties", {})
    lists = [key for key, field in fields.items() if "items" in field and key != "cut"]
    for key, field in fields.items():
        # What an answer says of its order is about its one list.
        inherited = words if not path and lists == [key] else ""
        yield from _ordered(field, inherited, f"{holder}.{key}", (*path, key))
