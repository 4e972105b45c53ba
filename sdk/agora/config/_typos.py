"""Tells a slip of the hand from the next name in a series."""

import re

_SHORTEST_WITH_ANY_SLIP = 5
_SERIAL = re.compile(r"[-_]?[0-9]+|(?<![a-z])[a-z](?![a-z])")


def is_near_miss(typed: str, known: str) -> bool:
    """`memroy` misses `memory`. `worker-2` beside `worker-1`, or `rob` beside `bob`, is new."""
    if _SERIAL.sub("", typed) == _SERIAL.sub("", known):
        return False
    start = _shared_start(typed, known)
    end = _shared_start(typed[start:][::-1], known[start:][::-1])
    wrote, meant = typed[start : len(typed) - end], known[start : len(known) - end]
    swapped = len(wrote) == 2 and wrote == meant[::-1]
    doubled = not meant and start > 0 and wrote == known[start - 1]
    if swapped or doubled:
        return True
    other_last_letter = end == 0 and len(typed) == len(known)
    one_letter = len(wrote) <= 1 and len(meant) <= 1 and not other_last_letter
    return one_letter and len(known) >= _SHORTEST_WITH_ANY_SLIP


def _shared_start(one: str, other: str) -> int:
    shortest = min(len(one), len(other))
    return next((at for at in range(shortest) if one[at] != other[at]), shortest)
