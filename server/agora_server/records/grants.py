"""The grants in force."""

import json
from dataclasses import dataclass
from typing import Any

from agora_generated.models.standing import Delegation
from agora_server.core.tx import Tx

POWERS = ("moderation", "operational", "proxy", "reporting", "ruling")

_COLUMNS = "seat, powers, granted_at, expires_at, note, scope, reporting_since"
_ALL = f"SELECT {_COLUMNS} FROM delegations"
_LIVE = f"{_ALL} WHERE expires_at > ?"


@dataclass(frozen=True)
class Grant:
    seat: str
    powers: list[str]
    granted_at: float
    expires_at: float
    note: str
    scope: str
    reporting_since: float | None
    """None without `reporting`. A renewal keeps it, so that it keeps the seat's debts."""

    @property
    def is_hub_wide(self) -> bool:
        return self.scope in ("", "*")

    def reaches(self, channel: str) -> bool:
        return self.is_hub_wide or self.scope == channel

    def reports_in(self, channel: str) -> bool:
        return self.reporting_since is not None and self.reaches(channel)

    def as_delegation(self) -> Delegation:
        return Delegation(
            agent_id=self.seat,
            powers=self.powers,
            granted_at=self.granted_at,
            expires_at=self.expires_at,
            note=self.note,
            scope=self.scope,
        )


def find(tx: Tx, seat_id: str) -> Grant | None:
    row = tx.one(f"{_LIVE} AND seat = ?", tx.now, seat_id)
    return _grant(row) if row else None


def all_live(tx: Tx) -> list[Grant]:
    """Newest first."""
    return [_grant(row) for row in tx.all(f"{_LIVE} ORDER BY granted_at DESC", tx.now)]


def all_expired(tx: Tx) -> list[Grant]:
    """Those that have run out and are still stored."""
    return [_grant(row) for row in tx.all(f"{_ALL} WHERE expires_at <= ?", tx.now)]


def reporters(tx: Tx) -> list[Grant]:
    return [grant for grant in all_live(tx) if grant.reporting_since is not None]


def reports_in(tx: Tx, seat_id: str, channel: str) -> bool:
    grant = find(tx, seat_id)
    return grant is not None and grant.reports_in(channel)


def has_power(tx: Tx, seat_id: str, channel: str, *any_of: str) -> bool:
    grant = find(tx, seat_id)
    return grant is not None and grant.reaches(channel) and not set(any_of).isdisjoint(grant.powers)


def find_stored(tx: Tx, seat_id: str) -> Grant | None:
    """Even if it has run out."""
    row = tx.one(f"{_ALL} WHERE seat = ?", seat_id)
    return _grant(row) if row else None


def put(tx: Tx, grant: Grant) -> None:
    """In place of the seat's earlier grant."""
    remove(tx, grant.seat)
    tx.run(
        f"INSERT INTO delegations ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(grant.seat, json.dumps(grant.powers), grant.granted_at, grant.expires_at),
        *(grant.note, grant.scope, grant.reporting_since),
    )


def remove(tx: Tx, seat_id: str) -> None:
    tx.run("DELETE FROM delegations WHERE seat = ?", seat_id)


def pull_back_reporting(tx: Tx) -> None:
    """After a step of the clock, the rows to come must not seem older than `reporting_since`."""
    tx.run("UPDATE delegations SET reporting_since = ?1 WHERE reporting_since > ?1", tx.now)


def _grant(row: Any) -> Grant:
    seat, powers, granted_at, expires_at, note, scope, reporting_since = row
    return Grant(seat, json.loads(powers), granted_at, expires_at, note, scope, reporting_since)
