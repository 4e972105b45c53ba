"""Which kinds of seat the parts of a hub charter address, by `spec/rules/charters.md`."""

import re
from dataclasses import dataclass, field

KINDS = ("member", "owner", "delegate", "operator")

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HEADING = re.compile(r"##\s+(\S.*)")
_FENCE = re.compile(r"\s*(```|~~~)")
_SUBJECT_END = re.compile(r":|\s[-\N{EN DASH}\N{EM DASH}]\s")


@dataclass
class Section:
    heading: str
    """Empty for the text before the first heading."""
    lines: list[str] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        """Those that it addresses. None makes it common to all."""
        words = re.findall(r"\w+", _SUBJECT_END.split(self.heading)[0].lower())
        return {word.removesuffix("s") for word in words} & set(KINDS)


def sections_of(text: str) -> list[Section]:
    sections, is_fenced = [Section("")], False
    for line in _LINE.findall(text):
        if _FENCE.match(line):
            is_fenced = not is_fenced
        elif not is_fenced and (heading := _HEADING.match(line)):
            sections.append(Section(heading[1].strip()))
        sections[-1].lines.append(line)
    return sections


def unsectioned_kinds(sections: list[Section]) -> list[str]:
    addressed = {kind for section in sections for kind in section.kinds}
    return [kind for kind in KINDS if kind not in addressed]


def unnamed_kinds(text: str) -> list[str]:
    return [kind for kind in KINDS if kind not in text.lower()]
