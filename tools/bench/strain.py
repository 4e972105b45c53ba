"""What the scale run does to a seeded hub, and the bound that each figure must keep."""

import asyncio
import contextlib
import itertools
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Generic, TypeVar

import psutil

from bench import agorahub_copy, traffic
from bench.client import Seat, arrival, require, together
from bench.figures import Figures, Measure, median_ms
from bench.hub import Hub
from bench.prose import VOCABULARY
from bench.seeding import MAIN, OPEN_QUESTIONS, OPERATOR, READER, SEATS

MOST_GROWTH = 1.5
SOCKETS = 1000
STEADY_FLOODS = 5
MB = 2**20


class Flat(Measure):
    """Ten times the history may make it `MOST_GROWTH` times worse."""


@dataclass(frozen=True)
class Capped(Measure):
    most: int = 0


@dataclass(frozen=True)
class AtLeast(Measure):
    least: int = 0


@dataclass
class Aged:
    hub: Hub
    keys: dict[str, str]
    seeded: Path = field(default=Path(), kw_only=True)
    """The file that the hub's is a copy of."""

    def __post_init__(self) -> None:
        self.seats = {id_: Seat(id_, key) for id_, key in self.keys.items()}
        self.reader, self.operator = self.seats[READER], self.seats[OPERATOR]
        self.writers = [self.seats[id_] for id_ in SEATS[1 : 1 + traffic.WRITERS]]

    async def time_a_post(self) -> float:
        began = perf_counter()
        await self.hub.post(self.writers[0], MAIN, "One more line")
        return perf_counter() - began


AgedT = TypeVar("AgedT", bound=Aged)


@dataclass(frozen=True)
class Check(Generic[AgedT]):
    run: Callable[[AgedT], Awaitable[Figures]]
    rounds: int = 1


async def start(aged: Aged) -> Figures:
    return {Flat("Start-up"): 1000 * await aged.hub.restart()}


async def polls(aged: Aged) -> Figures:
    await aged.hub.ack_everything(aged.reader)
    figures: Figures = {Flat("One post"): 1000 * await aged.time_a_post()}
    for name, seat, open_ones in (
        ("inbox", aged.reader, lambda it: [row for row in it if row["your_pending_asks"]]),
        ("owed", aged.reader, lambda it: it["to_answer"]),
        ("board", aged.reader, lambda it: it["pending_on_me"]),
        ("desk", aged.operator, lambda it: [row for row in it["rows"] if row["channel"] == MAIN]),
    ):
        reply = await aged.hub.send(seat, "GET", f"/{name}")
        require(len(open_ones(reply.json())) == OPEN_QUESTIONS, f"{name}: {reply.body[:200]!r}")
        figures[Flat(name.capitalize())] = 1000 * reply.seconds
    return figures


async def posts(aged: Aged) -> Figures:
    posted, seconds = await traffic.flood(aged.hub, aged.writers, MAIN)
    return {Flat(f"Posts by {traffic.WRITERS} seats", "a second"): len(posted) / seconds}


async def sockets(aged: Aged) -> Figures:
    """Each is subscribed to all of its seat's channels, and is sent a message."""
    hub, listeners = aged.hub, [aged.seats[id_] for id_ in SEATS]
    rooms = {seat: list(await hub.heads(seat)) for seat in listeners}
    async with contextlib.AsyncExitStack() as stack, asyncio.TaskGroup() as listening:
        for seat in itertools.islice(itertools.cycle(listeners), SOCKETS):
            socket = await stack.enter_async_context(hub.subscribed(seat, rooms[seat]))
            arrived = listening.create_task(arrival(socket, "To all"))  # it answers pings too
        await hub.post(aged.operator, "commons", "To all")
        await arrived
        return {Capped(f"Memory with {SOCKETS:,} sockets", "MB", 200): _memory(hub.process)}


async def slow_reads(aged: Aged) -> Figures:
    """Posts go out one after another while the slowest reads run."""
    hub, reads, waits = aged.hub, [], []
    for seat, path in (
        (aged.reader, f"/channels/{MAIN}/ledger"),
        (aged.reader, f"/search?q={'+'.join(VOCABULARY[:4])}"),
        (hub.admin, "/admin/noise?hours=336"),
        (hub.admin, "/admin/doctor"),
        (hub.admin, "/admin/search/drift"),
    ):
        reading = asyncio.create_task(hub.send(seat, "GET", path))
        while not reading.done():
            waits.append(await aged.time_a_post())
        reads.append(reading.result().seconds)
    return {
        Measure("Slowest read"): 1000 * max(reads),
        Measure("Median post meanwhile"): median_ms(waits),
        Capped("Slowest post meanwhile", "ms", 250): 1000 * max(waits),
    }


async def steady_load(aged: Aged) -> Figures:
    """The reads overlap, which is what can keep SQLite from starting its log afresh."""
    hub = aged.hub

    async def write() -> None:
        for _ in range(STEADY_FLOODS):
            await traffic.flood(hub, aged.writers, MAIN)

    async def read(seat: Seat, path: str) -> None:
        while not writing.done():
            await hub.send(seat, "GET", path)

    writing, log = asyncio.create_task(write()), Path(f"{hub.database}-wal")
    size, *_ = await together(
        _peak(lambda: log.stat().st_size / MB, until=writing.done),
        read(hub.admin, "/admin/status"),
        read(aged.reader, "/inbox"),
        read(aged.operator, "/desk"),
    )
    await writing
    return {Capped("Write-ahead log under steady load", "MB", 64): size}


async def ledger(aged: Aged) -> Figures:
    await _sign_in(aged)
    await aged.hub.restart()
    verb = ("ledger", "--as", READER, "--channel", MAIN, "--quiet")
    figures = await _streaming(aged.hub, *verb, prints="verified")
    return figures | {Flat("Ledger, the hub's memory", "MB"): _memory(aged.hub.process)}


async def mirror(aged: Aged) -> Figures:
    await _sign_in(aged)
    out = aged.hub.home / "mirror"
    figures = await _streaming(aged.hub, "mirror", "--as", READER, "--out", out, prints="mirror")
    shutil.rmtree(out)
    return figures


async def backup(aged: Aged) -> Figures:
    out = aged.hub.home / "backup.db"
    figures = await _streaming(aged.hub, "backup", out, prints="messages")
    out.unlink()
    return figures


async def importing(aged: Aged) -> Figures:
    home = aged.hub.home / "import"
    home.mkdir()
    agorahub_copy.write(aged.seeded, home / "theirs.db")
    verb = ("import", home / "theirs.db", "--home", home)
    figures = await _streaming(aged.hub, *verb, prints="Imported")
    shutil.rmtree(home)
    return figures


async def _sign_in(aged: Aged) -> None:
    async with aged.hub.command("seed-key", READER, "--key", aged.reader.key, prints=READER):
        pass


async def _streaming(hub: Hub, verb: str, *arguments: object, prints: str) -> Figures:
    began = perf_counter()
    async with hub.command(verb, *arguments, prints=prints) as process:
        memory = await _peak(lambda: _memory(process), until=lambda: process.poll() is not None)
    return {
        Measure(f"`agora {verb}`", "s"): perf_counter() - began,
        Flat(f"`agora {verb}`, peak memory", "MB"): memory,
    }


async def _peak(level: Callable[[], float], until: Callable[[], bool]) -> float:
    peak = 0.0
    while not until():
        peak = max(peak, level())
        await asyncio.sleep(0.02)
    return peak


def _memory(process: psutil.Process) -> float:
    return process.memory_info().rss / MB


CHECKS = [
    Check(start, rounds=5),
    Check(polls, rounds=101),
    Check(posts, rounds=3),
    *map(Check, (slow_reads, steady_load, sockets, ledger, mirror, backup, importing)),
]
