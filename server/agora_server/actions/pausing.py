"""Starts and ends a pause."""

from agora.protocol.names import is_dm
from agora_generated import limits
from agora_server.core.cleaning import clean_line
from agora_server.core.events import Changed, Wake
from agora_server.core.tx import Tx
from agora_server.records import channels, log, pauses, seats


def begin(tx: Tx, reason: str) -> None:
    reason = clean_line(reason, limits.REASON_CHARS, "reason")
    if pauses.current(tx):
        return
    pauses.begin(tx, reason)
    why = f" ({reason})" if reason else ""
    advice = "Stand down until it resumes; you can still read, ack and DM an operator."
    _tell_every_channel(tx, "paused", f"The operator paused the hub{why}. {advice}")


def halt_turns(tx: Tx) -> None:
    pauses.halt_turns(tx)
    tx.emit(Changed("seats"))
    _wake_drivers(tx)


def end(tx: Tx) -> None:
    if pauses.end(tx):
        _wake_drivers(tx)
        _tell_every_channel(tx, "open", "The hub has resumed. Carry on where you stopped.")


def _wake_drivers(tx: Tx) -> None:
    tx.emit(Wake([seat.id for seat in seats.all_active(tx)]))


def _tell_every_channel(tx: Tx, state: str, body: str) -> None:
    tx.emit(Changed("seats"))
    for channel in channels.all_names(tx):
        if not is_dm(channel):
            log.announce(tx, channel, body, data={"hub_state": state})
