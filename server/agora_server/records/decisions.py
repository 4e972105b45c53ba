"""Counts each channel's `decision:*` rows, and finds the newest."""

import re
from collections.abc import Iterable

from agora_generated.models.views import BoardDecision
from agora_server.core.portable import AMONG, among, greater_of
from agora_server.core.tx import Tx
from agora_server.records import entries
from agora_server.records.entries import Entry, EntryWritten

PREFIX = "decision:"

_VERDICT_FIELDS = ("verdict", "decision", "status", "outcome", "result", "summary")
_REFUSAL = re.compile(
    r"\W*(not[ _-]+(yet )?(approved|accepted)|reject(ed)?|denied|declined|refused"
    r"|changes?[ _-](requested|needed)|(needs?|request(ed|s)?)[ _-](changes|work))\b",
    re.IGNORECASE,
)


def refuses(decision: Entry) -> bool:
    """Taken as the verdict on a claim, it does not accept the work."""
    if isinstance(approved := decision.fields.get("approved"), bool):
        return not approved
    said = (decision.value, *map(decision.fields.get, _VERDICT_FIELDS))
    return any(isinstance(words, str) and _REFUSAL.match(words) for words in said)


def newest(tx: Tx, within: Iterable[str], limit: int) -> tuple[list[BoardDecision], int]:
    """The newest first, and how many there are in all."""
    counts = tx.all(
        f"SELECT channel, decisions FROM decision_counts WHERE channel {AMONG}"
        " ORDER BY latest_at DESC",
        among(within),
    )
    found: list[BoardDecision] = []
    for channel, _ in counts[:limit]:
        to_beat = found[-1].updated_at if len(found) == limit else 0
        found += entries.newest_decisions(tx, channel, to_beat, limit)
        found = sorted(found, key=lambda d: (d.updated_at, d.channel, d.key), reverse=True)[:limit]
    return found, sum(count for _, count in counts)


def count_in(tx: Tx, channel: str) -> int:
    return int(tx.value("SELECT decisions FROM decision_counts WHERE channel = ?", channel) or 0)


def entry_written(tx: Tx, written: EntryWritten) -> None:
    entry = written.entry
    if entry.key.startswith(PREFIX):
        tx.run(
            f"""INSERT INTO decision_counts AS kept (channel, decisions, latest_at) VALUES (?, ?, ?)
            ON CONFLICT (channel) DO UPDATE SET decisions = kept.decisions + excluded.decisions,
            latest_at = {greater_of("kept.latest_at", "excluded.latest_at")}""",
            *(entry.channel, int(written.is_new), entry.updated_at),
        )
