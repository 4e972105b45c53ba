"""The latest alert on each subject, kept so that none is repeated and each is withdrawn."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from agora_server.core.portable import AMONG, among, indexed_by
from agora_server.core.tx import Tx, prefix_bounds
from agora_server.records import log
from agora_server.records.rows import Row


@dataclass(frozen=True)
class Alert:
    topic: str
    subject: str
    message: int
    raised_at: float
    is_active: bool
    about: list[str]

    def row(self, tx: Tx) -> Row:
        return log.at(tx, self.message)


def latest(tx: Tx, topic: str, subject: str = "") -> Alert | None:
    return next(iter(_select(tx, "topic = ? AND subject = ?", topic, subject)), None)


def active(tx: Tx, topic: str, prefix: str = "") -> list[Alert]:
    """Those that have not been withdrawn, and whose subject begins so."""
    where = "topic = ? AND standing AND subject >= ? AND subject < ?"
    return _select(tx, where, topic, *prefix_bounds(prefix))


def count_questions(tx: Tx, topics: Iterable[str], most: int) -> tuple[int, bool]:
    """Among up to that many active ones, and whether those may not be all."""
    sql = f"""SELECT count(*) FILTER (WHERE m.status = 'open'), count(*) FROM (
        SELECT message FROM alerts {indexed_by("standing_alerts")}
        WHERE standing AND topic {AMONG} LIMIT ?) AS a JOIN messages m ON m.pos = a.message"""
    questions, looked_at = tx.one(sql, among(topics), most)
    return questions, looked_at == most


def record(tx: Tx, topic: str, subject: str, row: Row, about: Iterable[str] = ()) -> None:
    tx.run(
        """INSERT INTO alerts (topic, subject, message, raised_at, standing, about)
        VALUES (?, ?, ?, ?, TRUE, ?) ON CONFLICT (topic, subject) DO UPDATE
        SET message = excluded.message, raised_at = excluded.raised_at, standing = TRUE,
            about = excluded.about""",
        *(topic, subject, row.pos, row.created_at, json.dumps(sorted(about))),
    )


def deactivate(tx: Tx, alert: Alert) -> None:
    sql = "UPDATE alerts SET standing = FALSE WHERE topic = ? AND subject = ?"
    tx.run(sql, alert.topic, alert.subject)


def _select(tx: Tx, where: str, *values: object) -> list[Alert]:
    sql = f"SELECT topic, subject, message, raised_at, standing, about FROM alerts WHERE {where}"
    return [
        Alert(topic, subject, message, at, bool(is_active), json.loads(about))
        for topic, subject, message, at, is_active, about in tx.all(sql, *values)
    ]
