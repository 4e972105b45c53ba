"""Measure two processes on PostgreSQL, on a long history and on one a tenth as long.

It makes two databases on the server, and keeps them for the next run. Exits 1 if a bound is broken.
"""

import argparse
import asyncio
import contextlib
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass
from random import Random
from time import perf_counter

from bench import scale, strain, traffic
from bench.client import arrival, require, together
from bench.figures import Figures, Measure, median_ms
from bench.hub import AGORA, Hub, scratch_hub
from bench.postgres_seeding import seeded_on
from bench.prose import VOCABULARY, prose
from bench.seeding import MAIN, SEATS
from bench.strain import Aged, AtLeast, Capped, Check, Flat


@dataclass
class Pair(Aged):
    other: Hub


@contextlib.asynccontextmanager
async def _serving(url: str, keys: dict[str, str]) -> AsyncIterator[Pair]:
    async with scratch_hub(AGORA) as one, scratch_hub(AGORA) as other:
        for hub in one, other:
            hub.admin, hub.database_url = one.admin, url
            await hub.start()
        yield Pair(one, keys, other)


async def reads(pair: Pair) -> Figures:
    hub, figures = pair.hub, await strain.polls(pair)
    head = (await hub.heads(pair.reader))[MAIN]
    for measure, path in (
        (Flat("A page of history"), f"/channels/{MAIN}/messages?since={head // 2}&limit=50"),
        (Flat("Channels"), "/channels"),
    ):
        figures[measure] = 1000 * (await hub.send(pair.reader, "GET", path)).seconds
    return figures


async def search(pair: Pair) -> Figures:
    reply = await pair.hub.send(pair.reader, "GET", f"/search?q={VOCABULARY[20]}+{VOCABULARY[60]}")
    require(reply.json()["messages"]["hits"], "the search found nothing")
    return {Measure("Search"): 1000 * reply.seconds}


async def posts(pair: Pair) -> Figures:
    alone, seconds = await traffic.flood(pair.hub, pair.writers, MAIN)
    halves = ((pair.hub, pair.writers[::2]), (pair.other, pair.writers[1::2]))
    floods = await together(*(traffic.flood(hub, seats, MAIN) for hub, seats in halves))
    seqs = {message["seq"] for posted, _ in floods for message in posted}
    require(len(seqs) == len(alone), "two posts got one seq")
    return {
        Measure("Posts, one process", "a second"): len(alone) / seconds,
        AtLeast("Posts, two processes", "a second", 300): len(seqs) / max(s for _, s in floods),
    }


async def pushes(pair: Pair) -> Figures:
    listeners = [pair.seats[id_] for id_ in SEATS[1 : 1 + traffic.LISTENERS]]
    async with contextlib.AsyncExitStack() as stack:
        subscriptions = (pair.other.subscribed(seat, ["commons"]) for seat in listeners)
        sockets = [await stack.enter_async_context(it) for it in subscriptions]
        rng, waits = Random(2), []
        for _ in range(traffic.PUSHES):
            body, sent = prose(rng, 40), perf_counter()
            arrivals = [arrival(socket, body) for socket in sockets]
            *times, _ = await together(*arrivals, pair.hub.post(pair.operator, "commons", body))
            waits += [arrived - sent for arrived in times]
    return {Capped(f"Push to {len(sockets)} sockets at the other", "ms", 25): median_ms(waits)}


CHECKS = [Check(reads, rounds=31), Check(search, rounds=5), Check(pushes), Check(posts, rounds=3)]


async def measure(
    hubs: list[tuple[str, dict[str, str]]], checks: list[Check[Pair]]
) -> list[Figures]:
    async with contextlib.AsyncExitStack() as stack:
        pairs = [await stack.enter_async_context(_serving(*hub)) for hub in hubs]
        return await scale.in_turns(pairs, checks)


def main() -> None:
    checks = {check.run.__name__: check for check in CHECKS}
    parser = argparse.ArgumentParser(prog="nox -s bench-postgres --", description=__doc__)
    add = parser.add_argument
    add("--server", default=os.environ.get("AGORA_TEST_POSTGRES"), help="a scratch server's URL")
    add("--messages", type=int, default=1_000_000, help="in the long history (%(default)s)")
    add("--only", nargs="+", choices=checks, default=list(checks))
    options = parser.parse_args()
    sizes = options.messages // 10, options.messages
    hubs = [seeded_on(options.server, size) for size in sizes]
    scale.report(sizes, *asyncio.run(measure(hubs, [checks[name] for name in options.only])))


if __name__ == "__main__":
    main()
