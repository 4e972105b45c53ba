"""The row that tells a seat that a parked claim waits for it."""

import hashlib
import json

from agora.protocol.names import HUB
from agora.protocol.text import elide, one_line
from agora_generated.models.messages import Status
from agora_server.channels import members
from agora_server.messages import log, once
from agora_server.messages.rows import Row
from agora_server.storage.tx import Tx
from agora_server.store.claims import Claim

NEEDS_SHOWN = 400


def find(tx: Tx, claim: Claim) -> Row | None:
    """The row that was sent for what the claim needs now."""
    return once.find(tx, claim.entry.channel, _once_key(claim), HUB)


def ring(tx: Tx, claim: Claim) -> Row | None:
    """Append the row if the claim calls for one that was never sent. Returns only a new row."""
    entry, needed = claim.entry, claim.needs_from
    waits = claim.is_parked and not claim.is_done and needed
    if not waits or not members.is_member(tx, entry.channel, needed) or find(tx, claim):
        return None
    needs = elide(one_line(claim.needs), NEEDS_SHOWN)
    body = (
        f"{entry.updated_by} has parked {entry.key!r} until you act. In its words, it needs: "
        f"{needs!r}. Reply here when that is done, or say why it cannot be."
    )
    row = log.announce(tx, entry.channel, body, status=Status.open, to=[needed])
    once.take(tx, _once_key(claim), row)
    return row


def _once_key(claim: Claim) -> str:
    need = json.dumps([claim.entry.key, claim.needs_from, claim.needs])
    return "blocker:" + hashlib.sha256(need.encode()).hexdigest()
