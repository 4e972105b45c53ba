"""The models that a hub has vectors of: the active one, a pending one, and spare ones."""

from dataclasses import dataclass
from typing import Literal

from agora_server.core import properties
from agora_server.core.embedding import similarity
from agora_server.core.embedding.similarity import Vector
from agora_server.core.tx import Tx

Role = Literal["active", "pending"]

_DISABLED_URL = "embedding_disabled_url"


@dataclass(frozen=True)
class Model:
    id: int
    role: Role | None
    url: str
    name: str
    fingerprint: Vector | None
    was_filled: bool
    documents: int

    def has_weights_of(self, fingerprint: Vector) -> bool:
        return self.fingerprint is None or similarity.is_same(self.fingerprint, fingerprint)


def every(tx: Tx) -> list[Model]:
    sql = "SELECT id, role, url, name, fingerprint, was_filled, documents FROM embedding_models"
    return [Model(*row) for row in tx.all(sql)]


def in_role(tx: Tx, role: Role | None) -> Model | None:
    return next((model for model in every(tx) if model.role == role), None)


def adopt(tx: Tx, url: str, name: str, fingerprint: Vector | None) -> Model:
    """Vectors already made with these weights serve on, wherever the model now runs."""
    known = [
        m for m in every(tx) if m.name == name and fingerprint and m.has_weights_of(fingerprint)
    ]
    active = in_role(tx, "active")
    role: Role = "active" if active is None or active in known else "pending"
    _set_aside(tx, "pending")
    if kept := next((m for m in (active, *known) if m and m in known), None):
        sql = "UPDATE embedding_models SET role = ?, url = ?, fingerprint = ? WHERE id = ?"
        tx.run(sql, role, url, kept.fingerprint or fingerprint, kept.id)
    else:
        sql = "INSERT INTO embedding_models (role, url, name, fingerprint) VALUES (?, ?, ?, ?)"
        tx.run(sql, role, url, name, fingerprint)
    properties.delete(tx, _DISABLED_URL)
    return next(model for model in every(tx) if model.role == role)


def adopt_seed(tx: Tx) -> None:
    seed = tx.settings.embedding_seed
    if seed and not in_role(tx, "active") and disabled_url(tx) is None:
        adopt(tx, seed.url.rstrip("/"), seed.model, None)


def note_fingerprint(tx: Tx, model: Model, fingerprint: Vector) -> None:
    sql = "UPDATE embedding_models SET fingerprint = ? WHERE id = ? AND fingerprint IS NULL"
    tx.run(sql, fingerprint, model.id)


def note_filled(tx: Tx, model: Model) -> None:
    """A pending model takes over now, unless it was dropped meanwhile."""
    if tx.one("SELECT 1 FROM embedding_models WHERE id = ? AND role = 'pending'", model.id):
        _set_aside(tx, "active")
        tx.run("UPDATE embedding_models SET role = 'active' WHERE id = ?", model.id)
    tx.run("UPDATE embedding_models SET was_filled = role IS NOT NULL WHERE id = ?", model.id)


def disable(tx: Tx) -> None:
    if active := in_role(tx, "active"):
        properties.put(tx, _DISABLED_URL, active.url)
    _set_aside(tx, "active")
    _set_aside(tx, "pending")


def disabled_url(tx: Tx) -> str | None:
    """None unless an operator has turned a model off."""
    return properties.get(tx, _DISABLED_URL)


def has_role(tx: Tx, model: Model) -> bool:
    """False once it has been replaced or turned off."""
    return bool(tx.value("SELECT role FROM embedding_models WHERE id = ?", model.id))


def forget_emptied_spares(tx: Tx) -> None:
    tx.run("DELETE FROM embedding_models WHERE role IS NULL AND documents = 0")


def forget_all(tx: Tx) -> None:
    tx.run("DELETE FROM embedding_models")


def _set_aside(tx: Tx, role: Role) -> None:
    tx.run("UPDATE embedding_models SET role = NULL, was_filled = FALSE WHERE role = ?", role)
