"""Tells the writer of a file, and the steward, that an open phase covers it."""

from agora_server.attention import doorbells
from agora_server.channels import members
from agora_server.files.versions import FileChanged
from agora_server.storage.tx import Tx
from agora_server.store import phases


def note_phases(tx: Tx, changed: FileChanged) -> None:
    file = changed.version
    if changed.content is None or changed.audit is None:
        return
    for phase in phases.in_channel(tx, file.channel):
        if phase.status != "open" or file.path not in phase.paths:
            continue
        text = (
            f"{phase.key} is open at {phase.current!r}, and {file.updated_by} wrote its file "
            f"{file.path!r}. Check that the change belongs to this phase."
        )
        for seat_id in {file.updated_by, phase.steward}:
            if members.is_member(tx, file.channel, seat_id):
                doorbells.ring(tx, seat_id, changed.audit, "A phase covers this file", text)
