"""Moments and lengths of time, as they are written in the hub's and a chair's sentences."""

import time

_UNITS = (("d", 86400), ("h", 3600), ("min", 60))


def utc_minute(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(moment))


def span(seconds: float) -> str:
    """Rounded to the largest unit of which there are at least two, such as `90 s` or `30 min`."""
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("s", 1))
    return f"{round(seconds / size)} {unit}"
