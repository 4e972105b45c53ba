"""Each seat's own brake: an operator's stop, and the loop breaker's count."""

from dataclasses import asdict, dataclass

from agora_server.core.events import Wake
from agora_server.core.tx import Tx
from agora_server.records.seats import SeatDeleted

_COLUMNS = "seat, stopped_at, stop_reason, unmoved_turns, looping_since"


@dataclass(frozen=True)
class Brake:
    seat: str
    stopped_at: float | None = None
    stop_reason: str = ""
    unmoved_turns: int = 0
    looping_since: float | None = None


@dataclass(frozen=True)
class BrakeChanged:
    """A fact, whose reactions `reactions.py` lists."""

    brake: Brake


def of(tx: Tx, seat_id: str) -> Brake:
    row = tx.one(f"SELECT {_COLUMNS} FROM brakes WHERE seat = ?", seat_id)
    return Brake(*row) if row else Brake(seat_id)


def seats_held(tx: Tx) -> list[str]:
    sql = "SELECT seat FROM brakes WHERE stopped_at IS NOT NULL OR looping_since IS NOT NULL"
    return tx.column(sql)


def put(tx: Tx, brake: Brake) -> None:
    if brake == of(tx, brake.seat):
        return
    tx.run("DELETE FROM brakes WHERE seat = ?", brake.seat)
    if brake != Brake(brake.seat):
        tx.add_row("brakes", asdict(brake))
    tx.emit(Wake([brake.seat]))
    tx.signal(BrakeChanged(brake))


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    put(tx, Brake(deleted.seat))
