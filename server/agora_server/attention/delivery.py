"""Hands each new row and each tombstone to the channel's members of that moment."""

from agora_server.attention import envelopes
from agora_server.attention.standing import Standing
from agora_server.attention.threads import Thread
from agora_server.channels import members
from agora_server.delegation import grants
from agora_server.live.events import Deliver
from agora_server.messages.log import RowAppended
from agora_server.messages.retraction import RowRetracted
from agora_server.messages.rows import Row
from agora_server.storage.tx import Tx

_BYSTANDER = ""


def row_appended(tx: Tx, appended: RowAppended) -> None:
    row = appended.row
    _deliver(tx, row, set(members.ids(tx, row.channel)) - {row.sender})


def row_retracted(tx: Tx, retracted: RowRetracted) -> None:
    _deliver(tx, retracted.tombstone, set(members.ids(tx, retracted.tombstone.channel)))


def _deliver(tx: Tx, row: Row, audience: set[str]) -> None:
    """Nobody has read such a row and it cannot be late, so all bystanders see it alike."""
    thread = Thread(row, Standing())
    is_request = row.from_operator and row.is_question
    reporting = {grant.seat: grant for grant in grants.reporters(tx)} if is_request else {}
    concerned = audience.intersection((*thread.awaited, *reporting, row.parent_sender))
    for seat in concerned:
        tx.emit(Deliver(envelopes.render(thread, seat, reporting.get(seat)), [seat]))
    if bystanders := audience - concerned:
        tx.emit(Deliver(envelopes.render(thread, _BYSTANDER), bystanders))
