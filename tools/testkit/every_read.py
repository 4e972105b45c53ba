"""Looks for a word in everything that a hub will answer."""

import re

from testkit.contract import SPEC


def operations_showing(word, callers, path_values, **query):
    """The GET operations of the spec whose answer to one of the callers holds the word."""
    showing = set()
    for path, item in SPEC["paths"].items():
        if operation := item.get("get"):
            target = re.sub(r"\{(\w+)\}", lambda name: str(path_values.get(name[1], 1)), path)
            if any(word in caller.send("GET", target, params=query).text for caller in callers):
                showing.add(operation["operationId"])
    return showing
