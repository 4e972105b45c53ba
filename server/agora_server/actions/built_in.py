"""The channels that belong to the hub: `commons`, `hub-alerts` and its DMs with seats."""

from collections.abc import Sequence
from typing import Any

from agora.protocol import texts
from agora.protocol.names import CHARTER_PATH, COMMONS, HUB, HUB_ALERTS, dm_channel_name
from agora_generated.models.messages import Status
from agora_server.core.tx import Tx
from agora_server.records import channels, entries, files, grants, log, members, seats
from agora_server.records.meta import META_KEY
from agora_server.records.rows import Row


def ensure_commons(tx: Tx) -> None:
    is_new = channels.insert(tx, COMMONS, private=False, created_by=HUB)
    if is_new and tx.settings.dialect.commons_is_a_noticeboard:
        entries.put(tx, COMMONS, META_KEY, {"traffic_policy": "noticeboard"}, HUB)
        charter = files.Content(texts.commons_charter().encode(), description="Its charter")
        files.write(tx, COMMONS, CHARTER_PATH, charter, HUB, audited=False)


def _seat_alert_readers(tx: Tx) -> None:
    """Make `hub-alerts` hold exactly the operators and the live reporting delegates."""
    readers = {*seats.operator_ids(tx), *(grant.seat for grant in grants.reporters(tx))}
    present = set(members.ids(tx, HUB_ALERTS))
    for seat_id in sorted(readers - present):
        members.add(tx, HUB_ALERTS, seat_id)
    for seat_id in sorted(present - readers):
        members.remove(tx, HUB_ALERTS, seat_id)


def reseat_alert_readers(tx: Tx) -> None:
    if channels.find(tx, HUB_ALERTS):
        _seat_alert_readers(tx)


def open_alerts(tx: Tx) -> str:
    channels.insert(tx, HUB_ALERTS, private=True, created_by=HUB)
    _seat_alert_readers(tx)
    return HUB_ALERTS


def alert(
    tx: Tx,
    body: str,
    *,
    status: Status = Status.fyi,
    to: Sequence[str] = (),
    data: dict[str, Any] | None = None,
) -> Row:
    """Append a system row to `hub-alerts`. An addressee who cannot read it there gets a DM.

    Any future delegate will read it, so it must tell of no private channel.
    """
    row = log.announce(tx, open_alerts(tx), body, status=status, to=to, data=data)
    for seat_id in to:
        if not members.is_member(tx, HUB_ALERTS, seat_id):
            tell(tx, seat_id, body)
    return row


def open_dm(tx: Tx, seat_id: str) -> str:
    channel = dm_channel_name(HUB, seat_id)
    channels.insert(tx, channel, private=True, created_by=HUB)
    members.add(tx, channel, seat_id)
    return channel


def tell(tx: Tx, seat_id: str, body: str) -> Row:
    return log.announce(tx, open_dm(tx, seat_id), body, to=[seat_id])
