"""Since when a condition has held, pass after pass."""

from agora_server.core.tx import Tx


def observe(tx: Tx, topic: str, subject: str, *, holds: bool) -> float | None:
    """Note whether it holds now. Returns since when it has."""
    began = since(tx, topic, subject)
    if holds and began is None:
        sql = "INSERT INTO episodes (topic, subject, since) VALUES (?, ?, ?)"
        tx.run(sql, topic, subject, began := tx.now)
    elif began is not None and not holds:
        tx.run("DELETE FROM episodes WHERE topic = ? AND subject = ?", topic, subject)
    return began if holds else None


def since(tx: Tx, topic: str, subject: str = "") -> float | None:
    sql = "SELECT since FROM episodes WHERE topic = ? AND subject = ?"
    moment: float | None = tx.value(sql, topic, subject)
    return moment
