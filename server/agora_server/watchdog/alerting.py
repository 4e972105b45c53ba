"""Posts the watchdog's alerts, and withdraws them."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from agora_generated import limits
from agora_generated.models.messages import Status
from agora_server.actions import built_in
from agora_server.core.tx import Tx
from agora_server.records import alerts, log, threads
from agora_server.records.alerts import Alert
from agora_server.records.rows import Row

KEYS_NAMED = 10


class Listing(NamedTuple):
    """What an alert says of some rows. It is short however many they are, and counts the rest."""

    keys: list[str]
    total: int

    @property
    def text(self) -> str:
        named = [repr(key) for key in self.keys[:KEYS_NAMED]]
        more = f", and {self.total - len(named)} more" if self.total > len(named) else ""
        return f"{self.total} ({', '.join(named)}{more})"

    def data(self, keys_field: str, rest_field: str) -> dict[str, Any]:
        listed = self.keys[: limits.ALERT_KEYS]
        rest = self.total - len(listed)
        return {keys_field: listed} | ({rest_field: rest} if rest else {})


def post(tx: Tx, body: str, to: Sequence[str], data: dict[str, Any]) -> Row:
    """Into `hub-alerts`: a question if somebody is to deal with it."""
    return built_in.alert(tx, body, status=Status.open if to else Status.fyi, to=to, data=data)


def withdraw(tx: Tx, alert: Alert, why: str) -> None:
    """Seals its row, unless that asked for nothing or somebody has sealed it already."""
    thread = threads.get(tx, alert.message)
    if thread.row.is_question and not thread.standing.sealed:
        log.announce(tx, thread.row.channel, why, status=Status.resolved, parent=thread.row)
    alerts.deactivate(tx, alert)


def seat_readers(tx: Tx) -> int:
    """An operator who was registered since the last alert gets to read the earlier ones."""
    built_in.reseat_alert_readers(tx)
    return 0


def signature(parts: Iterable[object]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()[:16]
