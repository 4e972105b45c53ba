"""Measure this hub on a long history and on one a tenth as long. Exits 1 if a bound is broken."""

import argparse
import asyncio
import contextlib
import resource
import sys
from collections import defaultdict
from pathlib import Path

from bench import strain
from bench.figures import Figures, Measure, exit_if_out_of_bounds, medians, table
from bench.hub import AGORA, scratch_hub
from bench.seeding import Seeded, seeded
from bench.strain import Aged, AgedT, Check


async def measure(homes: list[Seeded], checks: list[Check[Aged]]) -> list[Figures]:
    async with contextlib.AsyncExitStack() as stack:
        hubs = []
        for home in homes:
            hub = await stack.enter_async_context(scratch_hub(AGORA, home.database))
            await hub.start()
            hubs.append(Aged(hub, home.keys(), seeded=home.database))
        return await in_turns(hubs, checks)


async def in_turns(hubs: list[AgedT], checks: list[Check[AgedT]]) -> list[Figures]:
    """So that a change in the machine's load falls on all."""
    results: list[Figures] = [{} for _ in hubs]
    for check in checks:
        print(f"Measuring {check.run.__name__}", file=sys.stderr)
        samples = defaultdict(list)
        for _ in range(check.rounds):
            for place, aged in enumerate(hubs):
                samples[place].append(await check.run(aged))
        for place, result in enumerate(results):
            result |= medians(samples[place])
    return results


def report(sizes: tuple[int, int], small: Figures, large: Figures) -> None:
    rows = [[it.work, it.show(small[it]), it.show(large[it]), _bound(it)] for it in small]
    print(table(["Work", *(f"{size:,} messages" for size in sizes), "Bound"], rows))
    exit_if_out_of_bounds(it.work for it in small if not _holds(it, small[it], large[it]))


def _holds(it: Measure, small: float, large: float) -> bool:
    if isinstance(it, strain.Capped):
        return max(small, large) <= it.most
    if isinstance(it, strain.AtLeast):
        return min(small, large) >= it.least
    return not isinstance(it, strain.Flat) or it.times_better(small, large) <= strain.MOST_GROWTH


def _bound(it: Measure) -> str:
    if isinstance(it, strain.Capped):
        return f"{it.most} {it.unit}"
    if isinstance(it, strain.AtLeast):
        return f"{it.least} {it.unit}"
    return f"{strain.MOST_GROWTH} times" if isinstance(it, strain.Flat) else ""


def main() -> None:
    checks = {check.run.__name__: check for check in strain.CHECKS}
    parser = argparse.ArgumentParser(prog="nox -s scale --", description=__doc__)
    add = parser.add_argument
    add("--messages", type=int, default=1_000_000, help="in the long history (%(default)s)")
    add("--cache", type=Path, default="~/.cache/agora-scale", help="for seeded hubs (%(default)s)")
    add("--only", nargs="+", choices=checks, default=list(checks))
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * strain.SOCKETS), most_files))
    sizes = options.messages // 10, options.messages
    homes = [seeded(options.cache.expanduser(), size) for size in sizes]
    report(sizes, *asyncio.run(measure(homes, [checks[name] for name in options.only])))


if __name__ == "__main__":
    main()
