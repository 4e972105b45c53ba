"""Join tokens, of whose secrets only a hash is kept."""

import json
from typing import Any

from agora_generated.models.identity import JoinToken, MintedJoinToken
from agora_server.core import portable
from agora_server.core.tx import Tx

_SELECT = (
    "SELECT id, seat, about, channels, created_at, expires_at, max_uses, revoked_at, used_by"
    " FROM join_tokens"
)


def find(tx: Tx, token_id: str) -> JoinToken | None:
    row = tx.one(f"{_SELECT} WHERE id = ?", token_id)
    return _token(row) if row else None


def secret_hash(tx: Tx, token_id: str) -> str | None:
    stored: str | None = tx.value("SELECT secret_hash FROM join_tokens WHERE id = ?", token_id)
    return stored


def unexpired(tx: Tx) -> list[JoinToken]:
    sql = f"{_SELECT} WHERE expires_at > ? ORDER BY created_at, {portable.INSERTION_ORDER}"
    return [_token(row) for row in tx.all(sql, tx.now)]


def add(tx: Tx, token: MintedJoinToken, secret_hash: str) -> None:
    tx.run(
        "INSERT INTO join_tokens"
        " (id, secret_hash, seat, about, channels, created_at, expires_at, max_uses)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(token.token_id, secret_hash, token.agent_id, token.about),
        *(json.dumps(token.channels), token.created_at, token.expires_at, token.max_uses),
    )


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("join_tokens", columns)


def revoke(tx: Tx, token_id: str, at: float) -> bool:
    """False if it is unknown, or revoked already."""
    sql = "UPDATE join_tokens SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL"
    return tx.run(sql, at, token_id) > 0


def set_users(tx: Tx, token_id: str, seat_ids: list[str]) -> None:
    tx.run("UPDATE join_tokens SET used_by = ? WHERE id = ?", json.dumps(seat_ids), token_id)


def forget_expired(tx: Tx) -> None:
    tx.run("DELETE FROM join_tokens WHERE expires_at <= ?", tx.now)


def _token(row: Any) -> JoinToken:
    token_id, seat, about, channels, created_at, expires_at, max_uses, revoked_at, used_by = row
    users = json.loads(used_by)
    return JoinToken(
        token_id=token_id,
        agent_id=seat,
        about=about,
        channels=json.loads(channels),
        created_by="admin",
        created_at=created_at,
        expires_at=expires_at,
        max_uses=max_uses,
        uses=len(users),
        revoked_at=revoked_at,
        used_by=users,
    )
