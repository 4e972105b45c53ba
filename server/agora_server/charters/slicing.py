"""Cuts the hub charter down to what concerns one seat, by `spec/rules/charters.md`."""

import re
from dataclasses import dataclass

from agora.protocol.charters import Section
from agora_server.charters.receipts import Roles
from agora_server.delegation.grants import POWERS

_POWER_BULLET = re.compile(rf"""-\s+[`*_"']{{0,2}}({"|".join(POWERS)})(?![^\W_])""")


@dataclass(frozen=True)
class Slice:
    text: str
    omitted: list[str]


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
