"""Why work is not moving: the hub's own health, then each seat, then each operator's request."""

from functools import partial

from agora.protocol.names import HUB, HUB_ALERTS
from agora_generated.models.oversight import (
    DoctorHub,
    DoctorPause,
    DoctorReport,
    DoctorSweep,
    DoctorSweeps,
)
from agora_server.core import properties
from agora_server.core.paging import Page, note_cut
from agora_server.core.tx import Tx
from agora_server.records import alerts, pauses, seats, threads, votes
from agora_server.views.ages import seconds_since
from agora_server.watchdog import doctor_requests, doctor_seats, fleet, silence, stalls
from agora_server.watchdog.doctor_seats import LOOKBACK_SECONDS
from agora_server.watchdog.doctor_waits import Waits

_FIRST_START = "first_start"

_BLIND_SPOTS = [
    "Whether a seat's driver will start another turn, and when.",
    "How a turn ended, if it sent nothing to the hub.",
    "Back-off, quotas and errors on the seat's own machine.",
    "Why a seat is offline: that word means only that the hub has not heard from it lately.",
]


def note_first_start(tx: Tx) -> None:
    properties.get_or_put(tx, _FIRST_START, repr(tx.now))


def report(tx: Tx, only: str, page: Page) -> DoctorReport:
    if only:
        examined = page.of("seats", [seats.get(tx, only)], lambda it: (it.id,))
    else:
        examined = page.by_name("seats", partial(seats.all_active, tx), lambda it: it.id)
    found = DoctorReport(
        now=tx.now,
        scope=only or "all seats",
        lookback_seconds=LOOKBACK_SECONDS,
        hub=_hub(tx, page),
        seats=doctor_seats.examine(tx, examined, page),
        requests=doctor_requests.open_ones(tx, only, page),
        hub_cannot_see=_BLIND_SPOTS,
    )
    if page.is_first:
        waits = Waits(tx, page.most)
        found.circles, found.best_answer = waits.circles(), waits.best_answer()
        if waits.is_cut:
            note_cut(found, "circles", "best_answer")
    return found


def _hub(tx: Tx, page: Page) -> DoctorHub:
    health = fleet.health(tx, page)
    unclosed, unclosed_is_cut = alerts.count_questions(tx, silence.KINDS, page.most)
    stale, stale_is_cut = stalls.count_stale_claims(tx, page.most)
    found = DoctorHub(
        paused=_pause(tx),
        sweeps=DoctorSweeps(dark=_sweep(tx, "dark"), vote=_sweep(tx, "vote")),
        votes_past_deadline=votes.count_past_deadline(tx),
        open_hub_alerts=threads.count_open_from(tx, HUB_ALERTS, HUB, page.most),
        unclosed_silence_alerts=unclosed,
        stale_claims=stale,
        live_claims=health.open_claims,
        fleet=health,
        notify_files=tx.settings.notify_dir is not None,
        directive_epoch=float(properties.get(tx, _FIRST_START) or tx.now),
        damage=tx.memory.index_health.advice,
    )
    if unclosed_is_cut:
        note_cut(found, "unclosed_silence_alerts")
    if stale_is_cut:
        note_cut(found, "stale_claims")
    return page.marked(found, "open_hub_alerts", "live_claims")


def _pause(tx: Tx) -> DoctorPause | None:
    paused = pauses.current(tx)
    return DoctorPause(since=paused.since, reason=paused.reason, by="operator") if paused else None


def _sweep(tx: Tx, name: str) -> DoctorSweep:
    run = tx.memory.sweeps.get(name)
    if run is None:
        return DoctorSweep(last_run_seconds=None, took_seconds=None, actions=None)
    return DoctorSweep(
        last_run_seconds=seconds_since(run.at, tx.steady),
        took_seconds=round(run.took_seconds, 3),
        actions=run.actions,
    )
