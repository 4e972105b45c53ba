"""Made-up text whose words are as unevenly common as real ones."""

import itertools
from random import Random

VOCABULARY = [
    a + b + c for a in "bdfklmprst" for b in "aeiou" for c in ("lon", "rix", "vek", "dum")
]
_ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
_BODY_WORDS = (10, 20, 40, 40, 80, 250)


def prose(rng: Random, words: int) -> str:
    return " ".join(rng.choices(VOCABULARY, cum_weights=_ZIPF, k=words))


def title_and_body(rng: Random) -> dict[str, str]:
    return {"body": prose(rng, rng.choice(_BODY_WORDS)), "title": prose(rng, 5)}
