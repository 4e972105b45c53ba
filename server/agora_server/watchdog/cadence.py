"""Asks a holder for news of the claims whose `cadence_minutes` have passed."""

from agora_generated.models.messages import Status
from agora_server.core.tx import Tx
from agora_server.records import alerts, channels, entries, entry_tags, log, members
from agora_server.records.agenda import Subject, Topic
from agora_server.records.alerts import Alert
from agora_server.records.claims import Claim
from agora_server.records.pauses import Ages
from agora_server.watchdog import alerting
from agora_server.watchdog.rule import Rule, Verdict

TOPIC = "cadence"
REMINDER_DAYS = 3
DAY_SECONDS = 86400


def subject_of(alert: Alert) -> Subject:
    channel, _, holder = alert.subject.rpartition("/")
    return Subject(holder, channel)


def _examine(tx: Tx, subject: Subject) -> Verdict:
    holder, channel = subject
    due, again_in = _due(tx, channel, holder)
    alert, actions = alerts.latest(tx, TOPIC, f"{channel}/{holder}"), 0
    if alert and alert.is_active:
        if due and alert.about == [alerting.signature(due.items())]:
            return Verdict(0, again_in)
        if channels.get(tx, channel).is_archived:
            return Verdict(0, DAY_SECONDS)
        why = "A newer reminder follows." if due else "Nothing is due any more."
        alerting.withdraw(tx, alert, why)
        actions += 1
    if due:
        _remind(tx, channel, holder, due)
    return Verdict(actions + bool(due), again_in)


RULE = Rule(Topic.cadence, _examine, waits_out_a_pause=True)


def _due(tx: Tx, channel: str, holder: str) -> tuple[dict[str, int], float | None]:
    """The whole days for which each due claim has been idle, and the seconds until that changes."""
    held = entries.tagged_in(tx, entry_tags.cadence_of(holder), channel)
    if not held or not members.is_member(tx, channel, holder):
        return {}, None
    ages, due, waits = Ages(tx), {}, []
    for entry in held:
        idle, period = ages.since(entry.updated_at), Claim(entry).period_seconds or 0
        if idle <= period:
            waits.append(period - idle)
            continue
        due[entry.key] = days = min(int(idle // DAY_SECONDS), REMINDER_DAYS)
        if days < REMINDER_DAYS:
            waits.append((days + 1) * DAY_SECONDS - idle)
    return due, min(waits, default=None)


def _remind(tx: Tx, channel: str, holder: str, idle_days: dict[str, int]) -> None:
    listed = alerting.Listing(list(idle_days), len(idle_days))
    signature = alerting.signature(idle_days.items())
    body = (
        f"Claims of yours that are due for a check-in: {listed.text}. Write each again with where "
        "it stands, mark it done, or set its `cadence_minutes` to 0."
    )
    data = {"claim_due": {"sig": signature, "owner": holder} | listed.data("claims", "left_out")}
    row = log.announce(tx, channel, body, status=Status.open, to=[holder], data=data)
    alerts.record(tx, TOPIC, f"{channel}/{holder}", row, [signature])
