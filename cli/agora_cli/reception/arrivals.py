"""A notify line as the listener understands it, and the rules for which lines wake a seat."""

import json
import re
from dataclasses import dataclass

from agora.protocol.names import HUB, is_dm
from agora.protocol.notify import DOORBELL_PREFIX

_URGENT = {"critical", "escalated"}
_PERSONAL = _URGENT | {"to-me", "reply-to-me"}
_QUESTION = ("open", "blocked")
_SEQ = re.compile(r"[0-9]{1,18}")


class OlderProtocol(ValueError):
    """The line names its sender as `from`."""


@dataclass(frozen=True)
class Arrival:
    id: str
    """Seqs repeat after a restore, so a message is known by its id."""
    channel: str
    seq: int
    sender: str
    status: str
    flags: frozenset[str]
    title: str = ""
    preview: str = ""

    @property
    def is_retracted(self) -> bool:
        return "retracted" in self.flags

    @property
    def is_notice(self) -> bool:
        return self.sender == HUB and self.id.startswith(DOORBELL_PREFIX)

    @property
    def is_personal(self) -> bool:
        return bool(self.flags & _PERSONAL)

    @property
    def is_operators_request(self) -> bool:
        return self.status in _QUESTION and "from-operator" in self.flags

    @property
    def is_important(self) -> bool:
        # A question with neither flag comes from a hub too old to say whose it is.
        unsorted = self.status in _QUESTION and not self.flags & {"addressed", "unassigned"}
        return self.is_personal or self.is_operators_request or unsorted

    def wakes(self, agent_id: str, important_only: bool) -> bool:
        if self.is_retracted or self.is_notice or self.sender == agent_id:
            return False
        return self.is_important or not important_only


def parse(line: str | bytes) -> Arrival | None:
    """None for a line that is not about a message."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(row, dict) or "event" in row:
        return None
    if "from" in row and "sender" not in row:
        raise OlderProtocol
    channel, sender, seq = row.get("channel"), row.get("sender"), str(row.get("seq"))
    if not (isinstance(channel, str) and isinstance(sender, str) and _SEQ.fullmatch(seq)):
        return None
    status, flags, title, preview = (
        str(row.get(key) or "") for key in ("status", "flags", "title", "preview")
    )
    implied = {"retracted": row.get("retracted"), "dm": is_dm(channel), status: status in _QUESTION}
    every = {*flags.split(","), *(flag for flag, holds in implied.items() if holds)}
    message_id = str(row.get("id") or f"{channel}#{seq}")
    return Arrival(message_id, channel, int(seq), sender, status, frozenset(every), title, preview)
