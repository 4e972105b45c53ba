"""Publishes the hub charter, and serves each seat its part."""

import re
from typing import NamedTuple

from agora.protocol.charters import Section, sections_of, unnamed_kinds, unsectioned_kinds
from agora.protocol.names import HUB
from agora_generated.models import charters as wire
from agora_server.actions import built_in
from agora_server.core.tx import Tx
from agora_server.records import charter_receipts, hub_charters, hub_rules
from agora_server.records.charter_receipts import Roles
from agora_server.records.grants import POWERS
from agora_server.records.seats import Seat

_POWER_BULLET = re.compile(rf"""-\s+[`*_"']{{0,2}}({"|".join(POWERS)})(?![^\W_])""")


class Slice(NamedTuple):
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


PUBLISHER = "operator"
READ_ALL_WITH = "read_charter(full=True), or GET /charter?full=true"

_GLOSSES = {
    "member": "every seat",
    "owner": "a seat that owns a room",
    "delegate": "a seat that holds lent powers",
    "operator": "a seat that runs the hub",
}


def publish(tx: Tx, text: str) -> wire.PublishedCharter:
    hub_rules.check_publishable(text)
    version = hub_charters.head_number(tx) + 1
    hub_charters.add(tx, version, PUBLISHER, tx.now, text)
    built_in.alert(tx, f"Version {version} of the hub charter is out. Read it: read_charter().")
    unsectioned = unsectioned_kinds(sections_of(text))
    return wire.PublishedCharter(
        version=version,
        missing_roles=[f"{kind} ({_GLOSSES[kind]})" for kind in unnamed_kinds(text)],
        sliceable=not unsectioned,
        unsectioned_roles=unsectioned,
    )


def serve(tx: Tx, seat: Seat, *, full: bool) -> wire.HubCharterView:
    """Records the seat's receipt."""
    charter, roles = hub_charters.in_force(tx), charter_receipts.roles_of(tx, seat)
    sections = sections_of(charter.text)
    unsectioned = unsectioned_kinds(sections)
    is_sliced = not (full or unsectioned)
    served = slice_for(roles, sections) if is_sliced else Slice(charter.text, [])
    view = roles.as_view() if is_sliced else charter_receipts.FULL_VIEW
    charter_receipts.record(tx, seat.id, HUB, charter.version, view)
    return wire.HubCharterView(
        **charter.model_dump(exclude={"text"}),
        text=served.text,
        scope=HUB,
        your_receipt=charter.version,
        view=roles.kinds,
        powers=roles.powers,
        sliced=is_sliced,
        omitted=served.omitted,
        view_note=_view_note(served, [] if full else unsectioned),
        read_all_with=READ_ALL_WITH,
        bytes=len(served.text.encode()),
        full_bytes=len(charter.text.encode()),
    )


def _view_note(served: Slice, unsectioned: list[str]) -> str:
    if served.omitted:
        return f"Left out, as meant for other seats: {'; '.join(served.omitted)}."
    if unsectioned:
        return f"This is the whole charter: it has no section for {', '.join(unsectioned)}."
    return "This is the whole charter."
