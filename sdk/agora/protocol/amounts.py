"""Counts and money, as people read and type them."""

import re

_QUANTITY = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})"
_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}


def dollars(amount: float) -> str:
    """To the cent, with more digits where that would make something look like nothing."""
    if 0 < amount < 0.01:
        return f"${amount:.4f}" if amount >= 0.0001 else "<$0.0001"
    return f"${amount:,.2f}"


def token_count(word: str) -> int:
    """A point needs a scale, since 500.000 is half a million to many people."""
    found = re.fullmatch(
        rf"({_QUANTITY})|([0-9]{{1,6}}(?:\.[0-9]+)?) ?([kmb])", word.strip().lower()
    )
    if not found:
        raise ValueError("a count, such as 500000, 500k or 1.5M")
    return (
        int(found[1].replace(",", "")) if found[1] else round(float(found[2]) * _SCALES[found[3]])
    )


def money(word: str) -> float:
    if not (found := re.fullmatch(rf"\$?({_QUANTITY}(?:\.[0-9]+)?|\.[0-9]+)", word.strip())):
        raise ValueError("US dollars, such as 25 or 0.50")
    return float(found[1].replace(",", ""))
