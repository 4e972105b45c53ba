"""The line that stands for one envelope in a notify file. It loads no model at run time."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agora_generated.models.attention import Envelope

PREVIEW_CHARS = 200
DOORBELL_PREFIX = "notice:"

_MIRRORED = {
    field.replace("_", "-"): field
    for field in ("critical", "escalated", "to_me", "reply_to_me", "addressed", "from_operator")
}
"""The flags that repeat a field of the envelope, in the order of the line."""

_INVITE = re.compile(r"invite_[0-9a-f]{48}")


def notify_file_name(agent_id: str) -> str:
    return f"{agent_id}-inbox.log"


def notify_flags(envelope: Envelope) -> list[str]:
    question = envelope.status in ("open", "blocked")
    flags = [flag for flag, field in _MIRRORED.items() if getattr(envelope, field)]
    if question and not envelope.addressed and not envelope.from_operator:
        flags.append("unassigned")
    if envelope.retracted:
        flags.append("retracted")
    return [*flags, str(envelope.status)] if question else flags


def notify_line(envelope: Envelope) -> str:
    """One line of ASCII JSON, with its newline."""
    line: dict[str, object] = {
        "channel": envelope.channel,
        "seq": envelope.seq,
        "sender": envelope.sender,
        "id": envelope.id,
        "kind": envelope.kind,
        "status": envelope.status,
        "title": envelope.title,
        "retracted": envelope.retracted,
        "flags": ",".join(notify_flags(envelope)),
    }
    if envelope.body:
        # Notify files are read without a key, so they must not hand out invites.
        line["preview"] = _INVITE.sub("invite_…", envelope.body)[:PREVIEW_CHARS]
    if envelope.attachments:
        line["attachments"] = len(envelope.attachments)
    return json.dumps(line) + "\n"
