"""Tells the operators when most seats fall silent together, and when they are back."""

from agora_generated.models.oversight import FleetHealth
from agora_server.actions import built_in
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import alerts, claims, episodes, seats
from agora_server.watchdog import alerting

TOPIC = "fleet"
MIN_ELIGIBLE = 3
GRACE_SECONDS = 300


def health(tx: Tx, page: Page) -> FleetHealth:
    tracker = tx.memory.presence
    eligible = seats.workers_among(tx, tracker.heard_lately(tx.now))
    live = sum(not tracker.is_offline(seat_id, tx.now) for seat_id in eligible)
    collapsed = 2 * live < len(eligible)
    since = episodes.since(tx, TOPIC) if collapsed else None
    figures = FleetHealth(
        eligible=len(eligible),
        live=live,
        live_fraction=round(live / len(eligible), 3) if eligible else 1.0,
        collapsed=collapsed,
        dark_episode=bool(alerts.active(tx, TOPIC)),
        dark_seconds=int(tx.now - since) if since else 0,
        open_claims=claims.count_live(tx, page.most),
        min_eligible=MIN_ELIGIBLE,
    )
    return page.marked(figures, "open_claims")


def sweep(tx: Tx) -> int:
    now = health(tx, Page(limit=1))
    began = episodes.observe(tx, TOPIC, "", holds=now.collapsed)
    count = f"{now.live} of the {now.eligible} seats heard from in six hours are live"
    if now.dark_episode:
        # With nobody eligible, as after a restart, nothing has collapsed but nobody is back.
        return _recover(tx, count) if now.live and not now.collapsed else 0
    lasted = began is not None and tx.now - began >= GRACE_SECONDS
    return _raise(tx, count) if lasted and now.eligible >= MIN_ELIGIBLE else 0


def _raise(tx: Tx, count: str) -> int:
    operators = seats.operator_ids(tx)
    if not operators:
        return 0
    body = f"The fleet has gone dark: {count}. Check the machines and quotas that they share."
    alerts.record(tx, TOPIC, "", alerting.post(tx, body, operators, {"fleet_alert": "dark"}))
    for operator in operators:
        built_in.tell(tx, operator, body)
    return 1


def _recover(tx: Tx, count: str) -> int:
    operators, body = seats.operator_ids(tx), f"The fleet is back: {count}."
    built_in.alert(tx, body, to=operators)
    for operator in operators:
        built_in.tell(tx, operator, body)
    for alert in alerts.active(tx, TOPIC):
        alerting.withdraw(tx, alert, "The fleet's dark episode is over.")
    return 1
