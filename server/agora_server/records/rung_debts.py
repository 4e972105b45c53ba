"""How late each overdue debt was when its seat was last reminded of it."""

from collections.abc import Mapping

from agora_server.core.tx import Tx


def through(tx: Tx, seat_id: str) -> int:
    """The seat's debts up to this position have had all their reminders."""
    return int(tx.value("SELECT message FROM rung_through WHERE seat = ?", seat_id) or 0)


def advance(tx: Tx, seat_id: str, passed: Mapping[int, int], now_through: int) -> list[int]:
    """Takes, by position, the number of thresholds that each later overdue row has passed.

    Returns the positions of those that have passed a new one. Any other row is forgotten, as is
    each up to `now_through`, which is 0 if that has not moved.
    """
    before = dict(tx.all("SELECT message, thresholds FROM rung_debts WHERE seat = ?", seat_id))
    kept = {pos: thresholds for pos, thresholds in passed.items() if pos > now_through}
    sql = "DELETE FROM rung_debts WHERE seat = ? AND message = ?"
    tx.run_many(sql, [(seat_id, pos) for pos in before.keys() - kept.keys()])
    later = [pos for pos, thresholds in passed.items() if thresholds > before.get(pos, 0)]
    tx.run_many(
        "INSERT INTO rung_debts (seat, message, thresholds) VALUES (?, ?, ?)"
        " ON CONFLICT (seat, message) DO UPDATE SET thresholds = excluded.thresholds",
        [(seat_id, pos, kept[pos]) for pos in later if pos in kept],
    )
    if now_through:
        sql = """INSERT INTO rung_through (seat, message) VALUES (?, ?)
            ON CONFLICT (seat) DO UPDATE SET message = excluded.message"""
        tx.run(sql, seat_id, now_through)
    return later
