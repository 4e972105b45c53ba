"""Posts, pushes, long polls and start-up, each on a new hub."""

import asyncio
import contextlib
import json
from collections.abc import Sequence
from random import Random
from time import perf_counter

from bench.client import Json, Seat, arrival, require, together
from bench.figures import Figures, Measure, median_ms
from bench.hub import Hub, scratch_hub
from bench.prose import prose

WRITERS, POSTS_EACH = 16, 150
LISTENERS, PUSHES = 50, 200
SLEEPERS = 100
REPEATS = 5


async def posts(program: str) -> Figures:
    async with scratch_hub(program) as hub:
        await hub.start()
        seats = await hub.seats(WRITERS)
        await hub.room("room", seats)
        await together(*(hub.post(seat, "room", "warm-up") for seat in seats))
        cpu = await hub.settle()
        posted, seconds = await flood(hub, seats, "room")
        cpu = await hub.settle() - cpu
        await _check_delivery(hub, seats, posted)
    return {
        Measure("Posts", "a second"): len(posted) / seconds,
        Measure("CPU for a post"): 1000 * cpu / len(posted),
    }


async def flood(hub: Hub, seats: Sequence[Seat], room: str) -> tuple[list[Json], float]:
    """Each seat posts as fast as it is answered. Returns the posts, and the seconds taken."""
    rng = Random(1)
    scripts = [[prose(rng, 40) for _ in range(POSTS_EACH)] for _ in seats]

    async def write(seat: Seat, script: list[str]) -> list[Json]:
        return [await hub.post(seat, room, body, title="progress") for body in script]

    began = perf_counter()
    written = await together(*map(write, seats, scripts))
    return [message for some in written for message in some], perf_counter() - began


async def _check_delivery(hub: Hub, seats: list[Seat], posted: list[Json]) -> None:
    stored: dict[int, str] = {}
    path = "/channels/room/messages?limit=200&since="
    while page := await hub.call(seats[0], "GET", f"{path}{max(stored, default=0)}"):
        stored |= {row["seq"]: row["id"] for row in page}
    require(all(stored.get(it["seq"]) == it["id"] for it in posted), "the history lacks a post")
    for seat in seats:
        lines = (hub.home / f"{seat.id}-inbox.log").read_text().splitlines()
        due = {it["id"] for it in posted if it["sender"] != seat.id}
        require(due <= {json.loads(line).get("id") for line in lines}, "a notify file lacks a post")


async def pushes(program: str) -> Figures:
    async with scratch_hub(program) as hub, contextlib.AsyncExitStack() as stack:
        await hub.start()
        poster, *listeners = await hub.seats(LISTENERS + 1)
        await hub.room("room", [poster, *listeners])
        sockets = [await stack.enter_async_context(hub.subscribed(s, ["room"])) for s in listeners]
        await hub.settle()
        rng, waits = Random(2), []
        for _ in range(PUSHES):
            body, sent = prose(rng, 40), perf_counter()
            arrivals = [arrival(socket, body) for socket in sockets]
            *times, _ = await together(*arrivals, hub.post(poster, "room", body))
            waits += [arrived - sent for arrived in times]
    return {Measure(f"Push to {LISTENERS} sockets"): median_ms(waits)}


async def long_polls(program: str) -> Figures:
    async def wake(seat: Seat, body: str) -> float:
        inbox = await hub.call(seat, "GET", "/inbox?wait=50")
        require([row["body"] for row in inbox] == [body], "a long poll woke without the post")
        return perf_counter()

    async def post_once_parked(body: str) -> float:
        await asyncio.sleep(0.5)
        await hub.settle()
        sent = perf_counter()
        await hub.post(poster, "room", body)
        return sent

    async with scratch_hub(program) as hub:
        await hub.start()
        poster, *sleepers = await hub.seats(SLEEPERS + 1)
        await hub.room("room", [poster, *sleepers])
        waits = []
        for turn in range(REPEATS):
            for seat in sleepers:
                await hub.ack_everything(seat)
            body = f"wake up {turn}"
            sent, *woke = await together(post_once_parked(body), *(wake(s, body) for s in sleepers))
            waits.append(max(woke) - sent)
    return {Measure(f"Wake {SLEEPERS} long polls"): median_ms(waits)}


async def processes(program: str) -> Figures:
    starts, whoamis = [], []
    for _ in range(REPEATS):
        async with scratch_hub(program) as hub:
            starts.append(await hub.start())
            seat = await hub.seat("ana")
            async with hub.command("seed-key", "ana", "--key", seat.key, prints="ana"):
                await hub.settle()
            began = perf_counter()
            async with hub.command("whoami", "--as", "ana", prints="ana"):
                pass
            whoamis.append(perf_counter() - began)
    return {Measure("`agora whoami`"): median_ms(whoamis), Measure("Hub ready"): median_ms(starts)}
