"""Cuts the hub charter down to what concerns one seat, by `spec/rules/charters.md`."""

import re
from dataclasses import dataclass, field

from agora_server.charters.receipts import KINDS, Roles
from agora_server.delegation.grants import POWERS

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HEADING = re.compile(r"##\s+(\S.*)")
_FENCE = re.compile(r"\s*(```|~~~)")
_SUBJECT_END = re.compile(r":|\s[-\N{EN DASH}\N{EM DASH}]\s")
_POWER_BULLET = re.compile(rf"""-\s+[`*_"']{{0,2}}({"|".join(POWERS)})(?![^\W_])""")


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


@dataclass(frozen=True)
class Slice:
    text: str
    omitted: list[str]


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


def slice_for(roles: Roles, sections: list[Section]) -> Slice:
    served: list[str] = []
    omitted: list[str] = []
    for section in sections:
        kinds = section.kinds
        if kinds and kinds.isdisjoint(roles.kinds):
            omitted.append(section.heading)
            continue
        powers = _power_of_each_line(section.lines)
        bulleted = set(filter(None, powers)) if "delegate" in kinds else set()
        # A seat that holds none of them, as an operator does, is served them all.
        dropped = set() if bulleted.isdisjoint(roles.powers) else bulleted - set(roles.powers)
        served += [
            line for line, power in zip(section.lines, powers, strict=True) if power not in dropped
        ]
        omitted += [f"delegate power: {power}" for power in sorted(dropped)]
    return Slice("".join(served), omitted)


def _power_of_each_line(lines: list[str]) -> list[str | None]:
    """A bullet runs on through the indented or blank lines that follow it."""
    powers: list[str | None] = []
    power = None
    for line in lines:
        if not line[0].isspace():
            power = bullet[1] if (bullet := _POWER_BULLET.match(line)) else None
        powers.append(power)
    return powers
