"""Measure a neglected hub, and one a tenth as neglected. Exits 1 if some work is not flat.

Each figure is the hub's own CPU time, so the client and the machine's other load are left out.
"""

import argparse
import asyncio
import contextlib
import itertools
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from agora_server.core.settings import Settings
from agora_server.offline.transactions import Offline
from agora_server.reactions import SWEEPS, WATCHDOG_SECONDS
from bench import neglected_hub
from bench.client import Seat, require
from bench.figures import exit_if_out_of_bounds, growth_table
from bench.hub import AGORA, Hub, scratch_hub
from bench.neglected_hub import BIG, DELEGATE, OPERATOR, READER, ROOMS
from bench.seeding import Seeded, cached
from bench.strain import MOST_GROWTH

ROUNDS, CALLS, PASSES = 5, 8, 40
PAGE = 20
"""No more than the small hub's lists hold, so that both give a full page."""

ADMIN = "admin"
IN_BIG = f"/channels/{BIG}"
READS = {
    "Inbox": (READER, "/inbox/page"),
    "Owed": (READER, "/owed"),
    "Owed messages": (READER, "/owed/messages"),
    "Unread counts": (READER, "/unread"),
    "Board": (READER, "/board"),
    "Desk": (OPERATOR, "/desk"),
    "Digest": (READER, f"{IN_BIG}/digest"),
    "Open questions": (READER, f"{IN_BIG}/timeline?only_open=true"),
    "Supervise": (DELEGATE, "/supervise"),
    "Admin status": (ADMIN, "/admin/status"),
    "Doctor": (ADMIN, "/admin/doctor"),
    "The hub's leaderboard": (READER, "/reputation"),
    "A channel's leaderboard": (READER, f"{IN_BIG}/reputation"),
    "Files": (READER, f"{IN_BIG}/fs"),
    "Keys": (READER, f"{IN_BIG}/store"),
    "Channels": (READER, "/channels"),
    "Members": (READER, f"{IN_BIG}/members"),
    "Seats": (READER, "/seats"),
    "Tasks": (READER, "/tasks"),
    "Usage by seat": (ADMIN, "/admin/usage?by=seat"),
    "Usage by task": (ADMIN, "/admin/usage?by=task"),
}
QUIET_PASS = "A quiet watchdog pass"
TO_EVERY_MEMBER = "A post to the big channel"
"""It has no bound, since each member gets a line in its notify file."""


@dataclass
class Neglected:
    hub: Hub
    keys: dict[str, str]

    def seat(self, name: str) -> Seat:
        return self.hub.admin if name == ADMIN else Seat(name, self.keys[name])

    def cpu_seconds(self) -> float:
        """To the nanosecond, where the usual figure moves in steps of 10 ms."""
        threads = Path(f"/proc/{self.hub.process.pid}/task").glob("*/schedstat")
        return sum(int(it.read_text().split()[0]) for it in threads) / 1e9


async def read(who: str, path: str, it: Neglected) -> None:
    page = f"{path}{'&' if '?' in path else '?'}limit={PAGE}"
    require(await it.hub.call(it.seat(who), "GET", page), f"{page} is empty")


async def post(channel: str, it: Neglected, **fields: object) -> None:
    await it.hub.post(it.seat(DELEGATE), channel, "How far is it?", **fields)


async def rate(values: "itertools.cycle[int]", it: Neglected) -> None:
    """So that each round's leaderboards have something new to take in."""
    vote = {"axis": "trust", "value": next(values)}
    await it.hub.call(it.seat(READER), "PUT", f"{IN_BIG}/reputation/{DELEGATE}", vote)


WORK: dict[str, Callable[[Neglected], Awaitable[None]]] = {
    "A post": partial(post, ROOMS[0]),
    "A question": partial(post, ROOMS[0], status="open", to=[READER]),
    "A vote on a seat": partial(rate, itertools.cycle([1, -1])),
    **{name: partial(read, *how) for name, how in READS.items()},
    TO_EVERY_MEMBER: partial(post, BIG),
}


async def requests(homes: list[Seeded]) -> dict[str, list[float]]:
    """The hubs take turns, so that a change in the machine's load falls on both."""
    samples: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in homes])
    async with contextlib.AsyncExitStack() as stack:
        hubs = []
        for home in homes:
            hub = await stack.enter_async_context(scratch_hub(AGORA, home.database))
            await hub.start()
            grant = {"agent_id": DELEGATE, "powers": ["reporting"]}  # a cached one may have ended
            await hub.call(hub.admin, "PUT", "/admin/delegation", grant)
            hubs.append(Neglected(hub, home.keys()))
        for (name, work), (place, it) in itertools.product(
            [*WORK.items()] * (1 + ROUNDS), enumerate(hubs)
        ):
            before = it.cpu_seconds()
            for _ in range(CALLS):
                await work(it)
            await asyncio.sleep(0.05)  # for what follows the last answer
            samples[name][place].append((it.cpu_seconds() - before) / CALLS)
    return {name: [statistics.median(it[1:]) for it in both] for name, both in samples.items()}


def quiet_passes(homes: list[Seeded]) -> list[float]:
    """In this process, whose hubs' clock is moved on to each pass. They take turns too."""
    now = time.time()
    spent: list[list[float]] = [[] for _ in homes]
    with contextlib.ExitStack() as stack:
        folder, hubs = stack.enter_context(tempfile.TemporaryDirectory(prefix="agora-bench-")), []
        for number, home in enumerate(homes):
            database = Path(shutil.copy(home.database, Path(folder, f"{number}.db")))
            hub = Offline(Settings(database, admin_key="", version=""), lambda: now)
            hubs.append(stack.enter_context(contextlib.closing(hub)))
        for _ in range(PASSES):
            now += WATCHDOG_SECONDS
            for hub, times in zip(hubs, spent, strict=True):
                before = time.process_time()
                if not _one_pass(hub):
                    times.append(time.process_time() - before)
    require(all(len(times) > PASSES / 2 for times in spent), "the watchdog never falls quiet")
    return list(map(statistics.median, spent))


def _one_pass(hub: Offline) -> int:
    """Returns how many things it did."""
    actions = 0
    for sweep in (it for it in SWEEPS if it.every_seconds == WATCHDOG_SECONDS):
        has_more = True
        while has_more:
            with hub.transaction() as tx:
                tx.memory.presence.saw_request(READER, tx.now)
                actions, has_more = actions + sweep.run(tx), sweep.has_more(tx)
    return actions


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s neglect --", description=__doc__)
    add = parser.add_argument
    add("--size", type=int, default=10_000, help="open questions on the larger hub (%(default)s)")
    add(
        "--cache", type=Path, default="~/.cache/agora-neglect", help="for seeded hubs (%(default)s)"
    )
    options = parser.parse_args()
    sizes = options.size // 10, options.size
    folders = {size: options.cache.expanduser() / str(size) for size in sizes}
    homes = [cached(folders[size], partial(neglected_hub.seed, size=size)) for size in sizes]
    costs = {QUIET_PASS: quiet_passes(homes)}
    costs |= asyncio.run(requests(homes))
    in_ms = {work: [1000 * it for it in seconds] for work, seconds in costs.items()}
    print(growth_table((f"ms at {size:,}" for size in sizes), in_ms))
    del costs[TO_EVERY_MEMBER]
    exit_if_out_of_bounds(
        work for work, (small, large) in costs.items() if large > MOST_GROWTH * small
    )


if __name__ == "__main__":
    main()
