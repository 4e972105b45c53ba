"""Cuts the few words of a document that show why it was found."""

import bisect
import re
from dataclasses import dataclass, field

from agora_server.search.words import fts, spelling
from agora_server.search.words.corpus import Document

WORDS = 12
LEAD_WORDS = 3
OPENING_CHARS = 160
GAP_CHARS = 16
PLACES_TRIED = 200

_ASCII_WORD = "([A-Za-z0-9]{1,64})"
_WORD = (  # compiled when it is first needed, which takes milliseconds
    rf"([{spelling.UNSPACED}]|[^\W_{spelling.UNSPACED}]{{1,64}}"
    rf"(?:[{spelling.ACCENTS}][^\W_{spelling.UNSPACED}]{{0,16}}){{0,16}})"
)


@dataclass(slots=True)
class Snippet:
    text: str = ""
    highlights: list[list[int]] = field(default_factory=list)
    stems_shown: int = 0


class Snipper:
    def __init__(self, terms: list[str]) -> None:
        self._stems = frozenset[str]().union(*map(fts.stems, terms))
        self._roots = fts.traces(terms)
        self._runs = spelling.UNSPACED_RUN.findall(" ".join(terms))
        self._seen: set[str] = set()
        self._matching: dict[str, frozenset[str]] = {}

    def of(self, document: Document) -> Snippet:
        """From the text, unless the title shows more. With no match, the text's opening."""
        best = self._cut(document.text)
        if best.stems_shown < len(self._stems):
            best = max(best, self._cut(document.title), key=lambda cut: cut.stems_shown)
        if best.stems_shown:
            return best
        return Snippet(document.text[:OPENING_CHARS].replace("\n", " "))

    def _cut(self, text: str) -> Snippet:
        if text.isascii() and not self._roots.search(text):
            return Snippet()
        word = _ASCII_WORD if text.isascii() else _WORD
        pieces = re.split(word, text)  # gaps, with a word between each two
        all_words = pieces[1::2]
        self._learn(set(all_words) - self._seen)
        places = [place for place, one in enumerate(all_words) if one in self._matching]
        if not places:
            return Snippet()

        def stems_from(index: int) -> int:
            end = bisect.bisect_left(places, places[index] + WORDS - LEAD_WORDS)
            return len({s for place in places[index:end] for s in self._matching[all_words[place]]})

        best = max(range(min(len(places), PLACES_TRIED)), key=stems_from)
        first = max(0, min(places[best] - LEAD_WORDS, len(all_words) - WORDS))
        shown = pieces[2 * first : 2 * (first + WORDS) + 1]
        if first:
            shown[0] = "…"
        if first + WORDS < len(all_words):
            shown[-1] = "…"
        return Snippet(*self._marked(shown), stems_from(best))

    def _learn(self, new_words: set[str]) -> None:
        self._seen |= new_words
        for word in new_words:
            is_rooted = self._roots.search(spelling.folded(word))
            if is_rooted and (stems := fts.stems(word) & self._stems):
                self._matching[word] = stems

    def _marked(self, pieces: list[str]) -> tuple[str, list[list[int]]]:
        text = ""
        highlights: list[list[int]] = []
        for index, piece in enumerate(pieces):
            if piece in self._matching:
                if highlights and sum(highlights[-1]) == len(text):
                    highlights[-1][1] += len(piece)
                else:
                    highlights.append([len(text), len(piece)])
            text += piece if index % 2 or len(piece) <= GAP_CHARS else " … "
        return text, [[at, n] for at, n in highlights if not self._is_stray(text[at : at + n])]

    def _is_stray(self, match: str) -> bool:
        """A character of an unspaced term also turns up in other words."""
        return bool(spelling.UNSPACED_RUN.fullmatch(match)) and all(
            r not in match for r in self._runs
        )
