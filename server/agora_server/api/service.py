import asyncio
import contextlib
import importlib

from agora_generated import extensions
from agora_generated.models.service import ClockStretch, Health, HubClock, Ready, Service
from agora_generated.runtime import Blob
from agora_server.api.session import Session
from agora_server.core.clock import Clock
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import pauses

PROTOCOL = "agora/0.4"
CONTENDED_SECONDS = 2


def describe_service(tx: Tx, /) -> Service:
    return Service(service="agora", version=tx.settings.version, protocol=PROTOCOL)


async def check_health(session: Session, /) -> Health:
    try:
        async with asyncio.timeout(CONTENDED_SECONDS):
            db, paused = "ok", await session.read(pauses.current) is not None
    except (TimeoutError, Refusal):  # the process is alive, and restarting it would not help
        db, paused = "contended", False
    damage = session.hub.context.memory.index_health.advice
    return Health(
        ok=True,
        db="damaged" if damage else db,
        damage=damage,
        version=session.hub.settings.version,
        protocol=PROTOCOL,
        paused=paused,
        extensions=extensions.NAMES,
        epoch=session.hub.epoch,
        clock=_reading_of(session.hub.clock),
    )


async def check_readiness(session: Session, /) -> Ready:
    readiness = session.hub.context.memory.readiness
    readiness.is_watched = True
    if readiness.is_draining:
        raise Refusal(Code.not_ready, "This process is stopping. Send requests to another.")
    try:
        async with asyncio.timeout(CONTENDED_SECONDS):
            await session.read(pauses.current)
    except TimeoutError:
        detail = f"The database gave no answer in {CONTENDED_SECONDS} s. Ask again shortly."
        raise Refusal(Code.not_ready, detail) from None
    return Ready(ready=True)


async def get_metrics(session: Session, /) -> Blob:
    # Few hubs are scraped, so neither start-up nor the event loop pays for the import.
    await asyncio.to_thread(importlib.import_module, "prometheus_client")
    from agora_server.watchdog import metrics

    stored = []
    with contextlib.suppress(Refusal):  # an outage is when the other figures matter most
        stored = await session.read(metrics.of_database)
    text = metrics.Exposition(session.hub, stored).text()
    return Blob(text, {"content-type": "text/plain; version=0.0.4; charset=utf-8"})


def _reading_of(clock: Clock) -> HubClock:
    history = clock.history
    stretches = [
        ClockStretch(start=it.start, end=it.end, moved=it.moved) for it in history.stretches
    ]
    return HubClock(now=clock(), last_step=history.last_step, stretches=stretches)
