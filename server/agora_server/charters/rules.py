"""The operator's instructions to every seat."""

from agora.protocol import texts
from agora_generated.models.standing import HubRules
from agora_server.storage.tx import Tx


def in_force(tx: Tx) -> HubRules:
    row = tx.one("SELECT version, text FROM hub_rules ORDER BY version DESC LIMIT 1")
    version, text = row or (0, texts.hub_rules())
    return HubRules(version=version, text=text)
