"""A seat's private notes on its colleagues."""

from agora_generated import limits
from agora_generated.models.identity import ColleagueNote
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx


def put(tx: Tx, observer: str, subject: str, note: str) -> ColleagueNote:
    if len(note) > limits.NOTE_CHARS:
        detail = f"The note has {len(note)} characters and the limit is {limits.NOTE_CHARS}."
        raise Refusal(Code.note_too_long, f"{detail} Shorten it.")
    tx.run(
        "INSERT INTO notes (observer, subject, note, updated_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (observer, subject)"
        " DO UPDATE SET note = excluded.note, updated_at = excluded.updated_at",
        *(observer, subject, note, tx.now),
    )
    return ColleagueNote(observer=observer, subject=subject, note=note, updated_at=tx.now)


def written_by(
    tx: Tx, observer: str, subject: str | None, after: str, limit: int
) -> list[ColleagueNote]:
    rows = tx.all(
        "SELECT subject, note, updated_at FROM notes"
        " WHERE observer = ? AND subject = coalesce(?, subject) AND subject > ?"
        " ORDER BY subject LIMIT ?",
        *(observer, subject or None, after, limit),
    )
    return [
        ColleagueNote(observer=observer, subject=about, note=note, updated_at=at)
        for about, note, at in rows
    ]


def forget_seat(tx: Tx, seat_id: str) -> None:
    tx.run("DELETE FROM notes WHERE ? IN (observer, subject)", seat_id)


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("notes", columns)
