"""Keep a hub lightly busy on every surface. Exits 1 if what it holds grows."""

import argparse
import asyncio
import contextlib
import itertools
import secrets
import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import perf_counter

from bench.client import Json, Seat, Socket, arrival, require, together
from bench.figures import rounded, table
from bench.hub import AGORA, Hub, scratch_hub
from bench.prose import prose

ROOM, LISTENERS = "soak", 20
ROUND_SECONDS = 1.5
# A retraction empties the write-ahead log, so frequent ones would hide its growth.
ROUNDS_TO_A_RETRACTION = 200
ROUNDS_TO_A_SIGN_IN = 40
STRETCHES = 6
MB = 2**20
PAGES = ("", "tasks", "team", f"channels/{ROOM}", "files", "usage", "search?q=the")


@dataclass(frozen=True)
class Gauge:
    name: str
    read: Callable[[Hub], float]
    of_a_stretch: Callable[[Sequence[float]], float]
    most_growth: float
    """From the middle third of the run to the last. The first is for caches to fill."""


GAUGES = [
    Gauge("Memory, MB", lambda hub: hub.process.memory_info().rss / MB, statistics.median, 2),
    Gauge("Descriptors", lambda hub: hub.process.num_fds(), statistics.median, 3),
    Gauge("Threads", lambda hub: hub.process.num_threads(), statistics.median, 1),
    Gauge(
        "Write-ahead log, MB", lambda hub: Path(f"{hub.database}-wal").stat().st_size / MB, max, 2
    ),
]


class Console:
    """One browser, with the socket of an open page."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._folder = f"{hub.url}/console/s-{secrets.token_hex(10)}/"
        self._headers = {"Origin": hub.url}

    async def sign_in(self, seat: Seat) -> None:
        link = await self._hub.call(seat, "POST", "/me/sign-in-links", {})
        async with self._hub.session.post(
            self._folder + "sign-in",
            data={"link": link["token"]},
            headers=self._headers,
            allow_redirects=False,
        ) as answer:
            require(answer.cookies, f"signing in answered {answer.status}")
            self._headers["Cookie"] = answer.headers["Set-Cookie"].partition(";")[0]

    async def live(self) -> Socket:
        return await self._hub.session.ws_connect(self._folder + "live", headers=self._headers)

    async def show(self, page: str) -> None:
        async with self._hub.session.get(self._folder + page, headers=self._headers) as answer:
            text = await answer.text()
        require(answer.status == 200 and "<main" in text, f"/console/{page}: {answer.status}")


@dataclass
class Team:
    hub: Hub
    lead: Seat
    worker: Seat
    listeners: list[Seat]
    rng: Random

    async def talk(self, number: int, sockets: list[Socket]) -> None:
        """A question wakes a long poll, reaches every socket, and is answered and closed."""
        hub, lead, worker = self.hub, self.lead, self.worker
        await hub.ack_everything(worker)
        body = f"{number} {prose(self.rng, 40)}"
        async with hub.subscribed(worker, [ROOM]) as passing:
            _, asked, *_ = await together(
                hub.call(worker, "GET", "/inbox?wait=5"),
                hub.post(lead, ROOM, body, status="open", to=[worker.id]),
                *(arrival(socket, body) for socket in (passing, *sockets)),
            )
        answer = await hub.post(worker, ROOM, "Yes", status="reply", reply_to=asked["id"])
        await hub.post(lead, ROOM, "Thanks", status="resolved", reply_to=asked["id"])
        await hub.ack_everything(lead)
        await hub.ack_everything(self.listeners[number % LISTENERS])
        if number % ROUNDS_TO_A_RETRACTION == 0:
            await hub.call(worker, "POST", f"/channels/{ROOM}/messages/{answer['id']}/retract")

    async def work(self, number: int) -> None:
        hub, worker = self.hub, self.worker
        await hub.call(self.lead, "POST", f"/channels/{ROOM}/tasks", {"title": f"Step {number}"})
        taken = await hub.call(worker, "POST", "/me/tasks/take", {})
        notes = {"content": prose(self.rng, 200)}
        await hub.call(worker, "PUT", f"/channels/{ROOM}/fs/notes-{number % 10}.md", notes)
        await hub.call(worker, "POST", f"/tasks/{taken['task']['id']}/finish", {"summary": "Done"})

    async def use_tool(self, name: str, **arguments: Json) -> None:
        call = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
        headers = {
            "Authorization": f"Bearer {self.worker.key}",
            "Accept": "application/json, text/event-stream",
        }
        async with self.hub.session.post(
            f"{self.hub.url}/mcp", json={"jsonrpc": "2.0", "id": 1} | call, headers=headers
        ) as answer:
            said = await answer.json()
        require("result" in said and not said["result"].get("isError"), f"{name}: {said}")


async def keep_busy(hub: Hub, after_a_round: Callable[[], bool]) -> None:
    """Until `after_a_round` returns False."""
    lead, seats = await hub.seat("lead", operator=True), await hub.seats(1 + LISTENERS)
    await hub.room(ROOM, [lead, *seats])
    team = Team(hub, lead, seats[0], seats[1:], Random(1))
    async with contextlib.AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(hub.subscribed(it, [ROOM])) for it in seats[1:]]
        for first in itertools.count(1, ROUNDS_TO_A_SIGN_IN):
            console = Console(hub)
            await console.sign_in(lead)
            async with await console.live() as live:
                for number in range(first, first + ROUNDS_TO_A_SIGN_IN):
                    await together(
                        asyncio.sleep(ROUND_SECONDS), _round(team, sockets, console, number)
                    )
                    await _hear_changes(live)
                    if not after_a_round():
                        return


async def _hear_changes(live: Socket) -> None:
    """All that have come, or the hub's pings would wait behind them until it hangs up."""
    await live.receive_str(timeout=60)
    with contextlib.suppress(TimeoutError):
        while True:
            await live.receive_str(timeout=0.005)


async def _round(team: Team, sockets: list[Socket], console: Console, number: int) -> None:
    await team.talk(number, sockets)
    await team.work(number)
    await team.use_tool("check_inbox")
    await team.use_tool("post_message", channel=ROOM, body="Through a tool")
    await console.show(PAGES[number % len(PAGES)])
    if number % 10 == 0:
        await team.hub.send(team.hub.admin, "GET", "/metrics")


async def measure(program: str, minutes: float) -> list[str]:
    """Prints the table, and returns what grew."""
    samples: list[list[float]] = []
    async with scratch_hub(program) as hub:
        await hub.start()
        began = perf_counter()

        def sample() -> bool:
            samples.append([gauge.read(hub) for gauge in GAUGES])
            return perf_counter() - began < 60 * minutes or len(samples) < STRETCHES

        await keep_busy(hub, sample)
        share = sum(hub.process.cpu_times()[:2]) / (perf_counter() - began)
        log = (hub.home / "hub.log").read_text()
    require("Traceback" not in log, f"The hub logged a fault: {log[-2000:]}")
    rows, grown = [], []
    for gauge, values in zip(GAUGES, zip(*samples, strict=True), strict=True):
        _, middle, last = map(gauge.of_a_stretch, _split(values, 3))
        shown = map(gauge.of_a_stretch, _split(values, STRETCHES))
        rows.append(
            [gauge.name, *map(rounded, shown), f"{last - middle:+.1f}", f"{gauge.most_growth}"]
        )
        if last - middle > gauge.most_growth:
            grown.append(gauge.name)
    ends = [f"{minutes * (n + 1) / STRETCHES:.3g} min" for n in range(STRETCHES)]
    print(table(["Up to", *ends, "Growth", "Bound"], rows))
    print(f"{len(samples):,} rounds. The hub took {share:.0%} of a core.")
    return grown


def _split(values: Sequence[float], parts: int) -> list[Sequence[float]]:
    return [values[len(values) * n // parts : len(values) * (n + 1) // parts] for n in range(parts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hub", default=AGORA, help="the `agora` to measure")
    parser.add_argument("--minutes", type=float, default=30)
    given = parser.parse_args()
    if grown := asyncio.run(measure(given.hub, given.minutes)):
        sys.exit(f"Grew: {'; '.join(grown)}")


if __name__ == "__main__":
    main()
