"""How late each overdue debt was when its seat was last reminded of it."""

from collections.abc import Iterable, Mapping

from agora_server.core.portable import NOT_AMONG, among
from agora_server.core.tx import Tx


def advance(tx: Tx, seat_id: str, passed: Mapping[int, int]) -> set[int]:
    """Takes the number of thresholds that each of the seat's overdue rows has passed, by position.

    Returns the positions of those that have passed a new one. Any other row is forgotten.
    """
    tx.run(f"DELETE FROM rung_debts WHERE seat = ? AND message {NOT_AMONG}", seat_id, among(passed))
    before = dict(tx.all("SELECT message, thresholds FROM rung_debts WHERE seat = ?", seat_id))
    later = {pos for pos, thresholds in passed.items() if thresholds > before.get(pos, 0)}
    tx.run_many(
        "INSERT INTO rung_debts (seat, message, thresholds) VALUES (?, ?, ?)"
        " ON CONFLICT (seat, message) DO UPDATE SET thresholds = excluded.thresholds",
        [(seat_id, pos, passed[pos]) for pos in later],
    )
    return later


def keep_only(tx: Tx, seat_ids: Iterable[str]) -> None:
    tx.run(f"DELETE FROM rung_debts WHERE seat {NOT_AMONG}", among(seat_ids))
