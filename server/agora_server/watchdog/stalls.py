"""Keeps one alert standing for idle claims, and one for idle phases."""

from collections.abc import Iterable
from dataclasses import dataclass

from agora_server.channels import rooms
from agora_server.delegation import grants
from agora_server.identity import seats
from agora_server.moderation.pause import Ages
from agora_server.storage.tx import Tx
from agora_server.store import claims, phases
from agora_server.store.entries import Entry
from agora_server.views import tags
from agora_server.watchdog import alerts

KEYS_NAMED = 10


@dataclass(frozen=True)
class Stall:
    topic: str
    """Also the prefix of the keys of its `data`."""
    noun: str
    remedy: str


_CLAIMS = Stall("steward", "Claims", "Ask each holder where it stands, or reassign it.")
_PHASES = Stall("phase", "Open phases", "Complete each, or write it again with where it stands.")


def stale_claims(tx: Tx) -> list[Entry]:
    return _idle_past_sla(tx, (claim.entry for claim in claims.live(tx) if not claim.is_parked))


def sweep_claims(tx: Tx) -> int:
    reporters = grants.reporters(tx)
    stale = [e for e in stale_claims(tx) if any(grant.reaches(e.channel) for grant in reporters)]
    to = {grant.seat for grant in reporters if any(grant.reaches(e.channel) for e in stale)}
    return _keep_standing(tx, _CLAIMS, stale, to)


def sweep_phases(tx: Tx) -> int:
    stale = _idle_past_sla(tx, tags.everywhere(tx, tags.OPEN_PHASE))
    stewards = {phases.as_phase(entry).steward for entry in stale}
    return _keep_standing(tx, _PHASES, stale, {s for s in stewards if seats.is_active(tx, s)})


def _idle_past_sla(tx: Tx, candidates: Iterable[Entry]) -> list[Entry]:
    """Nobody can write in an archived channel, so nothing there counts."""
    ages = Ages(tx)
    return [
        entry
        for entry in candidates
        if not (room := rooms.get(tx, entry.channel)).is_archived
        and ages.since(entry.updated_at) > 60 * room.meta.sla_minutes
    ]


def _keep_standing(tx: Tx, stall: Stall, stale: list[Entry], to: set[str]) -> int:
    keys = [f"{entry.channel}/{entry.key}" for entry in stale]
    alert = next(iter(alerts.standing(tx, stall.topic)), None)
    if alert and keys and set(keys) <= set(alert.about):
        # Forget those that moved, so that they are news if they stall again.
        alerts.record(tx, stall.topic, "", alert.row(tx), keys)
        return 0
    if alert:
        alerts.withdraw(tx, alert, "A newer list follows." if keys else "Nothing is idle any more.")
    if keys:
        shown = [f"{alerts.public_name(tx, entry.channel)}/{entry.key}" for entry in stale]
        body = (
            f"{stall.noun} untouched past their channel's response time: {len(shown)} "
            f"({', '.join(map(repr, shown[:KEYS_NAMED]))}). {stall.remedy}"
        )
        data = {f"{stall.topic}_sig": alerts.signature(shown), f"{stall.topic}_keys": shown}
        alerts.record(tx, stall.topic, "", alerts.post(tx, body, sorted(to), data), keys)
    return bool(alert) + bool(keys)
