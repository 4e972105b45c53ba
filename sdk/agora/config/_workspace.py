"""The record that `agora setup` leaves in a workspace. It holds no secret."""

from pathlib import Path
from typing import NamedTuple

from agora.config._files import damaged, read_object

SEAT_RECORD = Path(".agora/seat.json")


class SeatRecord(NamedTuple):
    agent_id: str
    url: str = ""
    about: str = ""
    harnesses: tuple[str, ...] = ()
    default_drive_harness: str | None = None


def read_seat_record(workspace: Path = Path()) -> SeatRecord | None:
    """This folder's own record: a subproject does not take the seat of a folder above it."""
    if not (workspace / SEAT_RECORD).parent.is_dir():  # asked first: the folder may be gone
        return None
    file = workspace.absolute() / SEAT_RECORD
    found = read_object(file)
    if not found.get("agent_id"):
        return None
    agent_id, url, about, default = (
        found.get(name) or "" for name in ("agent_id", "url", "about", "default_drive_harness")
    )
    harnesses = found.get("harnesses") or []
    if not isinstance(harnesses, list):
        raise damaged(file, "`harnesses` is not a list")
    if not all(isinstance(text, str) for text in (agent_id, url, about, default, *harnesses)):
        raise damaged(file, "a value is not a string")
    return SeatRecord(agent_id, url.rstrip("/"), about, tuple(harnesses), default or None)
