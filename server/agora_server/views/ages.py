"""Ages as the views print them."""


def seconds_since(moment: float, now: float) -> float:
    return round(max(now - moment, 0.0), 1)


def seconds_or_none(moment: float | None, now: float) -> float | None:
    return None if moment is None else seconds_since(moment, now)


def minutes_since(moment: float, now: float) -> float:
    return round(max(now - moment, 0.0) / 60, 1)


def minutes_or_none(moment: float | None, now: float) -> float | None:
    return None if moment is None else minutes_since(moment, now)
