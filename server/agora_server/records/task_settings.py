"""Each channel's settings for tasks."""

import json

from agora_generated import limits
from agora_generated.models.tasks import TaskSettings
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx

_COLUMNS = "lease_minutes, non_takers, reviewer, landing"


def of_channel(tx: Tx, channel: str) -> TaskSettings:
    row = tx.one(f"SELECT {_COLUMNS} FROM task_settings WHERE channel = ?", channel)
    minutes, non_takers, reviewer, landing = row or (limits.TASK_LEASE_MINUTES, "[]", None, False)
    return TaskSettings(
        lease_minutes=minutes,
        non_takers=json.loads(non_takers),
        reviewer=reviewer,
        landing=bool(landing),
    )


def put(tx: Tx, channel: str, settings: TaskSettings) -> None:
    tx.run("DELETE FROM task_settings WHERE channel = ?", channel)
    tx.run(
        f"INSERT INTO task_settings (channel, {_COLUMNS}) VALUES (?, ?, ?, ?, ?)",
        *(channel, settings.lease_minutes, json.dumps(settings.non_takers)),
        *(settings.reviewer, int(settings.landing)),
    )


def shortest_lease(tx: Tx, channels: list[str]) -> float:
    """In minutes."""
    sql = f"SELECT lease_minutes FROM task_settings WHERE channel {AMONG}"
    found: list[float] = tx.column(sql, among(channels))
    has_default = not found or len(found) < len(channels)
    return min([*found, limits.TASK_LEASE_MINUTES] if has_default else found)
