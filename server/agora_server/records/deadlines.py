"""Moves deadlines and timers with the clock, so that each has as long to run as it had.

Records, such as a row's `created_at`, stay as they were. `tx.corrected` reads them.
"""

from agora_server.core.clock import ClockStepped
from agora_server.core.tx import Tx
from agora_server.records import grants

# Each table and column, with SQL for when the value was set, or for a time before that.
_UNKNOWN = "CAST(0 AS DOUBLE PRECISION)"
TIMED = (
    ("invites", "expires_at", _UNKNOWN),
    ("first_answers", "expires_at", _UNKNOWN),
    ("join_tokens", "expires_at", "created_at"),
    ("sessions", "expires_at", "created_at"),
    ("delegations", "expires_at", "granted_at"),
    ("blocks", "expires_at", "imposed_at"),
    ("open_votes", "closes_at", "(SELECT created_at FROM messages WHERE pos = root)"),
    ("pauses", "started_at", "started_at"),
    ("pauses", "ended_at", "ended_at"),
    ("debts", "since", "since"),
    ("open_questions", "since", "since"),
    ("entry_tags", "at", "at"),
    ("episodes", "since", "since"),
    ("alerts", "raised_at", "raised_at"),
    ("last_acts", "at", "at"),
    ("tasks", "since", "since"),
    ("task_offers", "at", "at"),
)


def move_stored(tx: Tx, step: ClockStepped) -> None:
    for table, column, set_at in TIMED:
        sql = f"UPDATE {table} SET {column} = {column} + ? WHERE {set_at} >= ?"
        tx.run(sql, step.seconds, step.since)
    grants.pull_back_reporting(tx)


def move_remembered(tx: Tx, step: ClockStepped) -> None:
    tx.memory.move(step.seconds)
    tx.on_rollback(lambda: tx.memory.move(-step.seconds))
