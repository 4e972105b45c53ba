"""Tells the holder of a waiting or parked claim when there is something to do about it."""

from agora.protocol.names import HUB
from agora_generated.models.messages import Status
from agora_server.actions import claiming
from agora_server.core.tx import Tx
from agora_server.records import agenda, entries, entry_tags, log, members, posted_once
from agora_server.records.agenda import Subject, Topic
from agora_server.records.claims import Claim
from agora_server.watchdog import alerting
from agora_server.watchdog.rule import Rule, Verdict


def _examine(tx: Tx, subject: Subject) -> Verdict:
    claim = Claim(entries.get(tx, subject.channel, subject.name))
    if claim.is_done:
        return Verdict()
    told = int(_check_target(tx, claim))
    if claim.is_parked and not claim.is_of_task:
        told += _chase_blocker(tx, claim) if claim.needs_from else _ask_for_a_name(tx, claim)
    return Verdict(told)


def _pass_on(tx: Tx, seat: Subject) -> Verdict:
    """A seat's reply or move marks the seat alone, so that it costs the same with any claims."""
    depending = entry_tags.places(tx, entry_tags.depending_on(seat.name))
    agenda.mark(tx, Topic.dependency, map(Subject._make, depending))
    return Verdict()


SEATS = Rule(Topic.dependent, _pass_on)
CLAIMS = Rule(Topic.dependency, _examine, waits_out_a_pause=True)


def _check_target(tx: Tx, claim: Claim) -> bool:
    if claim.waiting_on is None:
        return False
    channel, key, seen = claim.waiting_on
    # The members of the claim's channel need not be members of the target's.
    named = repr(key) if channel == claim.entry.channel else "the row in its `waiting_on`"
    if not members.is_member(tx, channel, claim.holder):
        news = f"waits for {named}, which you can no longer read. Rejoin, or change the claim"
        return _tell_once(tx, claim, news, "unreadable", channel, key)
    target = entries.find(tx, channel, key)
    if target is None or target.version <= seen:
        return False
    news = f"waits for {named}, which has changed. Read it, and take the work up again"
    return _tell_once(tx, claim, news, "moved", channel, key, target.version)


def _chase_blocker(tx: Tx, claim: Claim) -> bool:
    if claim.needs_from == claim.holder:
        return False
    request = claiming.request_for(tx, claim)
    if request is None:
        return claiming.ask_for_need(tx, claim) is not None
    replies = [
        reply
        for reply in log.replies_to(tx, request)
        if reply.sender == claim.needs_from and not reply.is_retracted
    ]
    if not replies:
        return False
    news = (
        f"is parked on {claim.needs_from}, who has replied in {replies[-1].reference}. Read that, "
        "then unpark the claim or say what it still needs"
    )
    return _tell_once(tx, claim, news, "replied", replies[-1].id)


def _ask_for_a_name(tx: Tx, claim: Claim) -> bool:
    if claim.blocked_on != "seat":
        return False
    news = "is parked on a seat but names none, so nobody was told. Set its `needs_from`"
    return _tell_once(tx, claim, news, "unnamed", claim.needs)


def _tell_once(tx: Tx, claim: Claim, news: str, *occasion: object) -> bool:
    channel, key = claim.entry.channel, claim.entry.key
    once_key = "watchdog:" + alerting.signature([key, *occasion])
    if not members.is_member(tx, channel, claim.holder) or posted_once.find(
        tx, channel, once_key, HUB
    ):
        return False
    row = log.announce(tx, channel, f"Your {key!r} {news}.", status=Status.open, to=[claim.holder])
    posted_once.take(tx, once_key, row)
    return True
