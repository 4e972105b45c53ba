"""Lengths of time as users type them."""

import re

from agora_cli.failures import Failure

_DURATION = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+) ?(s|mn|m|h|d)", re.IGNORECASE)
_UNIT_SECONDS = {"s": 1, "m": 60, "mn": 60, "h": 3600, "d": 86400}


def duration(word: str) -> float:
    """In seconds. A bare number is refused, because its unit would be a guess."""
    found = _DURATION.fullmatch(word.strip())
    if not found or not float(found[1]):
        raise Failure(f"`{word}` is not a duration. Give a number and a unit: 90s, 15m, 24h or 7d.")
    return float(found[1]) * _UNIT_SECONDS[found[2].lower()]
