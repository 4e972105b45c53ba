"""`phase:<track>` keys: which stage of a track is in force."""

from agora_generated import limits
from agora_server.delegation import grants
from agora_server.files import paths
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store import gates
from agora_server.store.shapes import Shape
from agora_server.store.writing import Write, governs

_FIELDS = ("current", "status", "next", "steward", "note", "paths", "declared_by", "declared_at")
_COMPLETING = ("complete", "completed", "done", "closed")


def checked(tx: Tx, write: Write) -> object:
    write.require_name()
    if not _may_declare(tx, write):
        raise Refusal(
            Code.store_write_forbidden,
            f"{write.key!r} is declared by its steward, the channel's owner, an operator, or a "
            "delegate with `ruling` or `operational`. Ask one of them.",
        )
    if Shape(write.key, write.value).word("status") in _COMPLETING:
        gates.check(tx, write.seat, write.room, gates.Act.phase_complete)
    phase = Shape(write.key, write.value, _FIELDS)
    phase.line("current", 64, required=True)
    phase.fields.setdefault("status", "open")
    phase.choice("status", ("open", "complete"), required=True)
    phase.line("next", 64)
    phase.line("steward", limits.AGENT_ID_CHARS)
    phase.line("note", 200)
    phase.lines("paths", 16, 200)
    for path in write.value.get("paths") or ():
        paths.check(path)
    if steward := write.was("steward"):
        phase.fields.setdefault("steward", steward)
    return phase.fields | {"declared_by": write.seat.id, "declared_at": tx.now}


def _may_declare(tx: Tx, write: Write) -> bool:
    if governs(write.seat, write.room) or write.was("steward") == write.seat.id:
        return True
    grant = grants.find(tx, write.seat.id)
    return (
        grant is not None
        and grant.reaches(write.room.name)
        and not {"ruling", "operational"}.isdisjoint(grant.powers)
    )
