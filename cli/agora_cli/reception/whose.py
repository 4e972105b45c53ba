"""Which seat a reception verb acts for."""

import os
from pathlib import Path

from agora import config
from agora.config import SeatRecord
from agora.protocol.names import AGENT_ID_FORM, is_agent_id
from agora_cli import output
from agora_cli.failures import Failure
from agora_cli.harnesses.seat import Seat


def listening_seat(agent_id: str | None, url: str | None) -> Seat:
    """Flags, then variables, then the workspace."""
    agent_id = agent_id or os.environ.get("AGORA_AGENT_ID")
    url = url or os.environ.get("AGORA_URL")
    record = None if agent_id and url else _nearest_record(agent_id)
    return _seat(agent_id, url, record)


def driven_seat(agent_id: str | None, url: str | None, record: SeatRecord | None) -> Seat:
    """Flags, then the workspace, then variables: a shell may still name another seat."""
    from_env = os.environ.get("AGORA_AGENT_ID")
    seat = _seat(agent_id or (None if record else from_env), url, record)
    if not agent_id and from_env and from_env != seat.id:
        output.warn(f"Ignoring AGORA_AGENT_ID={from_env}: this folder is wired as {seat.id}.")
    other_url = os.environ.get("AGORA_URL")
    if not url and other_url and not config.same_hub(other_url, seat.url):
        output.warn(f"Ignoring AGORA_URL={other_url}: this folder is wired for {seat.url}.")
    return seat


def _seat(agent_id: str | None, url: str | None, record: SeatRecord | None) -> Seat:
    wired = record or SeatRecord("")
    agent_id = agent_id or wired.agent_id
    if not agent_id:
        raise Failure(
            "No seat is named. Pass --as ID, set AGORA_AGENT_ID, or run `agora setup ID` here."
        )
    if not is_agent_id(agent_id):
        raise Failure(f"'{agent_id}' cannot be a seat's id. Use {AGENT_ID_FORM}.")
    about = wired.about if wired.agent_id == agent_id else ""
    return Seat(agent_id, config.hub_url(url or wired.url), about, config.home(), Path.cwd())


def _nearest_record(agent_id: str | None) -> SeatRecord | None:
    """Only Cursor's config counts in a folder above, as Cursor itself reads it from there."""
    if record := config.read_seat_record():
        return record
    from agora_cli.harnesses import footprint

    if record := footprint.wired(Path.cwd()):
        return record
    for folder in Path.cwd().parents:
        file = folder / ".cursor/mcp.json"
        env = dict(footprint.bindings(folder)).get("cursor") if file.exists() else None
        if env and agent_id in (None, env["AGORA_AGENT_ID"]):
            output.note(f"Using the seat in {file}.")
            return SeatRecord(env["AGORA_AGENT_ID"], env.get("AGORA_URL", ""))
    return None
