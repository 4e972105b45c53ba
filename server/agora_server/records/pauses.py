"""Whether the hub is paused, and how long it has been."""

from typing import NamedTuple

from agora.protocol.names import dm_peer, is_dm
from agora_generated.models.standing import HubState
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import seats
from agora_server.records.seats import Seat


class Pause(NamedTuple):
    since: float
    reason: str
    halted_at: float | None
    """Since when it also ends driven turns."""


def current(tx: Tx) -> Pause | None:
    row = tx.one(
        "SELECT started_at, reason, halted_at, ended_at FROM pauses ORDER BY id DESC LIMIT 1"
    )
    if row is None:
        return None
    started_at, reason, halted_at, ended_at = row
    return Pause(started_at, reason, halted_at) if ended_at is None else None


def begin(tx: Tx, reason: str) -> None:
    tx.run("INSERT INTO pauses (started_at, reason) VALUES (?, ?)", tx.now, reason)


def halt_turns(tx: Tx) -> None:
    tx.run("UPDATE pauses SET halted_at = ? WHERE ended_at IS NULL AND halted_at IS NULL", tx.now)


def end(tx: Tx) -> bool:
    """False if the hub is not paused."""
    return tx.run("UPDATE pauses SET ended_at = ? WHERE ended_at IS NULL", tx.now) > 0


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("pauses", columns)


def hub_state(tx: Tx) -> HubState:
    if (pause := current(tx)) is None:
        return HubState(state="open")
    state = HubState(state="paused", since=pause.since, reason=pause.reason, by="operator")
    return state if pause.halted_at is None else state.model_copy(update={"now": True})


def check(tx: Tx, seat: Seat | None, channel: str = "") -> None:
    """Refuse a write during a pause, unless it is an operator's or in a DM with an operator."""
    pause = current(tx)
    if pause is None or (seat and seat.operator):
        return
    if seat and is_dm(channel) and seats.is_operator(tx, dm_peer(channel, seat.id)):
        return
    why = f" ({pause.reason})" if pause.reason else ""
    raise Refusal(
        Code.hub_paused,
        f"The hub is paused{why}. Stand down until it resumes; you can still read, ack and DM an "
        "operator.",
    )


class Ages:
    """Measures ages that leave out paused time and steps of the clock."""

    def __init__(self, tx: Tx) -> None:
        self._now, self._corrected = tx.now, tx.corrected
        self._pauses = tx.all("SELECT started_at, coalesce(ended_at, ?) FROM pauses", tx.now)

    def since(self, moment: float) -> float:
        return self.since_timer(self._corrected(moment))

    def moment_of(self, age: float) -> float:
        """When a timer began that has this age now."""
        moment = self._now
        for start, end in sorted(self._pauses, reverse=True):
            if moment - end >= age:
                break
            moment, age = start, age - (moment - end)
        return moment - age

    def since_timer(self, moment: float) -> float:
        """For a time that is moved with the clock, and so needs no correcting."""
        age = self._now - moment
        for start, end in self._pauses:
            age -= max(end - max(start, moment), 0.0)
        return age
