"""Since when a condition has held, pass after pass."""

from collections.abc import Collection

from agora_server.core.portable import NOT_AMONG, among
from agora_server.core.tx import Tx


def observe(tx: Tx, topic: str, subjects: Collection[str]) -> dict[str, float]:
    """Note that it now holds for exactly these subjects. Returns since when, for each."""
    tx.run(f"DELETE FROM episodes WHERE topic = ? AND subject {NOT_AMONG}", topic, among(subjects))
    sql = "INSERT INTO episodes (topic, subject, since) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    tx.run_many(sql, [(topic, subject, tx.now) for subject in subjects])
    return dict(tx.all("SELECT subject, since FROM episodes WHERE topic = ?", topic))


def since(tx: Tx, topic: str, subject: str = "") -> float | None:
    sql = "SELECT since FROM episodes WHERE topic = ? AND subject = ?"
    moment: float | None = tx.value(sql, topic, subject)
    return moment
