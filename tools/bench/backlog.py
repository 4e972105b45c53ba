"""Time taking and listing tasks at two sizes of backlog. Exits 1 if either is not flat."""

import asyncio
import contextlib
from collections import defaultdict

from bench.client import Seat, require
from bench.figures import exit_if_out_of_bounds, growth_table, median_ms
from bench.hub import AGORA, Hub, scratch_hub
from bench.strain import MOST_GROWTH

SIZES = (1_000, 10_000)
BATCH, ROUNDS, PAGE = 1000, 200, 100


async def fill(hub: Hub, size: int) -> Seat:
    """A third of the tasks wait for the one before, and each has paths of its own."""
    await hub.start()
    lead, worker = await hub.seats(2)
    await hub.room("ship", [lead, worker])
    tasks = [
        {"title": f"Task {n}", "key": f"k{n}", "priority": n % 5, "paths": [f"src/{n}/**"]}
        | {"needs": [f"k{n - 1}"] if n % 3 == 2 else []}
        for n in range(size)
    ]
    for start in range(0, size, BATCH):
        batch = {"tasks": tasks[start : start + BATCH]}
        await hub.call(lead, "POST", "/channels/ship/task-imports", batch)
    await hub.settle()
    return worker


async def one_round(hub: Hub, worker: Seat) -> dict[str, float]:
    taken = await hub.send(worker, "POST", "/me/tasks/take", {})
    await hub.call(
        worker, "POST", f"/tasks/{taken.json()['task']['id']}/finish", {"summary": "Done"}
    )
    page = await hub.send(worker, "GET", f"/tasks?limit={PAGE}")
    require(len(page.json()["tasks"]) == PAGE, "a page of tasks is short")
    board = await hub.send(worker, "GET", "/board")
    return {"Take": taken.seconds, f"A page of {PAGE}": page.seconds, "Board": board.seconds}


async def measure() -> dict[str, list[float]]:
    """The hubs take turns, so that a change in the machine's load falls on both."""
    samples: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in SIZES])
    async with contextlib.AsyncExitStack() as stack:
        hubs = [await stack.enter_async_context(scratch_hub(AGORA)) for _ in SIZES]
        workers = [await fill(hub, size) for hub, size in zip(hubs, SIZES, strict=True)]
        for _ in range(ROUNDS):
            for place, hub in enumerate(hubs):
                for work, seconds in (await one_round(hub, workers[place])).items():
                    samples[work][place].append(seconds)
    return {work: list(map(median_ms, by_size)) for work, by_size in samples.items()}


def main() -> None:
    times = asyncio.run(measure())
    print(growth_table((f"ms at {size:,} tasks" for size in SIZES), times))
    exit_if_out_of_bounds(work for work, (a, b) in times.items() if b > MOST_GROWTH * a)


if __name__ == "__main__":
    main()
