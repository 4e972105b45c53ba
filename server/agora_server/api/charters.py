from agora.protocol import texts
from agora_generated.models import charters as wire
from agora_generated.models.standing import HubRules
from agora_server.actions import channel_charter, hub_charter
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import channels, charter_receipts, hub_charters, hub_rules
from agora_server.records.seats import Seat


def get_hub_rules(tx: Tx, /) -> HubRules:
    return hub_rules.in_force(tx)


def set_hub_rules(tx: Tx, /, *, body: wire.PublishText) -> wire.PublishedRules:
    return wire.PublishedRules(version=hub_rules.publish(tx, body.text))


def read_hub_charter(tx: Tx, seat: Seat, /, *, full: bool) -> wire.HubCharterView:
    served = hub_charter.serve(tx, seat, full=full)
    if served.powers:
        served.delegate_brief = texts.delegate_brief()
    return served


def list_hub_charter_versions(tx: Tx, seat: Seat, /, *, limit: int) -> list[wire.HubCharterEdition]:
    return hub_charters.history(tx, limit)


def get_hub_charter_version(tx: Tx, seat: Seat, /, *, version: int) -> wire.HubCharterVersion:
    return hub_charters.get(tx, version)


def get_hub_charter(tx: Tx, /) -> wire.HubCharter:
    return hub_charters.in_force(tx)


def set_hub_charter(tx: Tx, /, *, body: wire.PublishText) -> wire.PublishedCharter:
    return hub_charter.publish(tx, body.text)


def admin_list_hub_charter_versions(tx: Tx, /, *, limit: int) -> list[wire.HubCharterEdition]:
    return hub_charters.history(tx, limit)


def admin_get_hub_charter_version(tx: Tx, /, *, version: int) -> wire.HubCharterVersion:
    return hub_charters.get(tx, version)


def list_hub_charter_receipts(tx: Tx, /, *, page: Page) -> wire.HubCharterReceipts:
    return charter_receipts.of_hub(tx, page)


def read_channel_charter(
    tx: Tx, seat: Seat, /, *, channel: str, version: int | None, full: bool
) -> wire.ChannelCharter:
    return channel_charter.serve(tx, seat, channels.enter(tx, seat, channel), version, full=full)


def list_channel_charter_receipts(
    tx: Tx, seat: Seat, /, *, channel: str, page: Page
) -> wire.ChannelCharterReceipts:
    return channel_charter.readers(tx, channels.enter(tx, seat, channel), page)
