"""Fills a vector's placeholders, and compares what it expects with what was served."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from urllib.parse import quote

from agora.protocol.ledger import ChainCheck
from agora_conformance._spec import Json, misfit

_PLACEHOLDER = re.compile(r"\{([a-z]\w*(?:\.\w+)*)\}")


class Mismatch(Exception):
    """The hub did not do what the vector expects."""


def filled(template: Json, saved: Mapping[str, Json]) -> Json:
    if isinstance(template, dict):
        return {filled(key, saved): filled(value, saved) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(item, saved) for item in template]
    if not isinstance(template, str):
        return template
    if whole := _PLACEHOLDER.fullmatch(template):
        return _value(whole[1], saved)
    return _PLACEHOLDER.sub(lambda found: str(_value(found[1], saved)), template)


def filled_path(template: str, saved: Mapping[str, Json]) -> str:
    return _PLACEHOLDER.sub(lambda found: quote(str(_value(found[1], saved)), safe=""), template)


def _value(reference: str, saved: Mapping[str, Json]) -> Json:
    if filler := re.fullmatch(r"fill\.(\d+)", reference):
        return "x" * int(filler[1])
    value: Json = saved
    try:
        for part in reference.split("."):
            value = value[int(part) if isinstance(value, list) else part]
    except (LookupError, TypeError, ValueError):
        raise Mismatch(f"no earlier answer holds {reference}") from None
    return value


def parsed(content: str | bytes) -> Json:
    try:
        return json.loads(content)
    except ValueError:
        raise Mismatch(f"expected JSON, got {content[:300]!r}") from None


def check_shape(reference: str, served: Json, what: str) -> None:
    if fault := misfit(reference, served):
        raise Mismatch(f"the {what} misses its schema {fault}")


def differences(expected: Json, served: Json, where: str = "answer") -> Iterator[str]:
    if isinstance(expected, dict):
        for key, value in expected.items():
            yield from _entry_differences(key, value, served, where)
        if not expected and not isinstance(served, dict):
            yield f"{where} is {_shown(served)}, not an object"
    elif isinstance(expected, list) and isinstance(served, list) and len(expected) == len(served):
        for index, pair in enumerate(zip(expected, served, strict=True)):
            yield from differences(*pair, f"{where}.{index}")
    elif expected != served or isinstance(expected, bool) != isinstance(served, bool):
        yield f"{where} is {_shown(served)}, not {_shown(expected)}"


def _entry_differences(key: str, expected: Json, served: Json, where: str) -> Iterator[str]:
    if key.startswith("$"):
        if not _TESTS[key](expected, served):
            yield f"{where} fails {key} {_shown(expected)}: it is {_shown(served)}"
    elif not isinstance(served, dict) or key not in served:
        yield f"{where} has no {key}: it is {_shown(served)}"
    else:
        yield from differences(expected, served[key], f"{where}.{key}")


def _matches(expected: Json, served: Json) -> bool:
    return next(differences(expected, served), None) is None


def _found(wanted: list[Json], served: list[Json]) -> Iterator[bool]:
    return (any(_matches(item, row) for row in served) for item in wanted)


def _in_order(wanted: list[Json], served: list[Json]) -> bool:
    rest = iter(served)
    return all(any(_matches(item, row) for row in rest) for item in wanted)


def _rises(key: str, served: list[Json]) -> bool:
    try:
        return all(one[key] < other[key] for one, other in pairwise(served))
    except (LookupError, TypeError):
        return False


def _is_chain(ledger: Json) -> bool:
    try:
        chain = ChainCheck(ledger["channel"])
        for turn in ledger["turns"]:
            chain.add(turn)
        return chain.broken_at is None and chain.head == ledger["head"] != ""
    except (LookupError, TypeError, ValueError):
        return False


_TESTS: dict[str, Callable[[Json, Json], bool]] = {
    "$has": lambda wanted, served: isinstance(served, list) and all(_found(wanted, served)),
    "$lacks": lambda wanted, served: isinstance(served, list) and not any(_found(wanted, served)),
    "$order": lambda wanted, served: isinstance(served, list) and _in_order(wanted, served),
    "$rises": lambda key, served: isinstance(served, list) and _rises(key, served),
    "$without": lambda keys, served: isinstance(served, dict) and served.keys().isdisjoint(keys),
    "$pattern": lambda regex, served: isinstance(served, str) and bool(re.search(regex, served)),
    "$not": lambda other, served: not _matches(other, served),
    "$chain": lambda intact, served: _is_chain(served) is intact,
}


def _shown(value: Json) -> str:
    text = json.dumps(value)
    return text if len(text) <= 400 else f"{text[:400]}..."
