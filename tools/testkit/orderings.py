"""Each list of an answer whose order the spec states."""

import re

from testkit.contract import SPEC

_STATES_AN_ORDER = re.compile(
    r"\b((oldest|newest|latest|highest|critical|escalated|comes) first|(in the|in its) order"
    r"|by (id|name|path|priority|score|seq|key))\b",
    re.I,
)


def stated_orderings():
    """The operation's id and the keys that lead to the list. `*` is each item or value."""
    for item in SPEC["paths"].values():
        for operation in item.values():
            answer = operation["responses"]["200"]
            if media := answer.get("content", {}).get("application/json"):
                words = f"{operation['summary']}. {answer['description']}"
                for place in _ordered(media["schema"], words, ()):
                    yield operation["operationId"], place


def _ordered(schema, words, place):
    if isinstance(schema, bool):
        return
    words += schema.get("description", "")
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        yield from _ordered(SPEC["components"]["schemas"][name], words, place)
    for part in (*schema.get("allOf", ()), *schema.get("anyOf", ())):
        yield from _ordered(part, words, place)
    if "items" in schema and _STATES_AN_ORDER.search(words):
        yield place
    for key in {"items", "additionalProperties"} & schema.keys():
        yield from _ordered(schema[key], "", (*place, "*"))
    fields = schema.get("properties", {})
    lists = [name for name, field in fields.items() if "items" in field]
    for name, field in fields.items():
        # What an answer says of its order is about its one list.
        inherited = words if not place and lists == [name] else ""
        yield from _ordered(field, inherited, (*place, name))
