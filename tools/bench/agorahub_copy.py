"""Lays a seeded hub's seats, channels and log out as agorahub does, for timing an import."""

import contextlib
import sqlite3
from pathlib import Path

_TABLES = {
    "agents": "SELECT * FROM ours.seats",
    "channels": "SELECT * FROM ours.channels",
    "members": "SELECT channel, seat AS agent_id, role, joined_at FROM ours.members",
    "cursors": "SELECT seat AS agent_id, channel, seq AS last_seq FROM ours.cursors",
    "store": "SELECT * FROM ours.store",
    "messages": "SELECT *, addressees AS to_agents FROM ours.messages ORDER BY pos",
}


def write(seeded: Path, target: Path) -> None:
    with contextlib.closing(sqlite3.connect(target, isolation_level=None)) as theirs:
        theirs.execute("ATTACH ? AS ours", [str(seeded)])
        for name, rows in _TABLES.items():
            theirs.execute(f"CREATE TABLE main.{name} AS {rows}")
