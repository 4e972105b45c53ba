"""Time a bystander's posts and reads while one seat misbehaves. Exits 1 if a p99 is too high."""

import argparse
import asyncio
import base64
import contextlib
import itertools
import json
import os
import statistics
import sys
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from random import Random

from bench.client import Seat, require, together
from bench.figures import rounded, table
from bench.hub import AGORA, Hub, scratch_hub
from bench.prose import prose

MOST_P99_MS = 100
SECONDS = 8
PAUSE_SECONDS = 0.01
MIB = 2**20
CROWD, OPEN_QUESTIONS, OLD_LINES = 500, 1000, 1000


@dataclass
class Neighbour:
    """It speaks raw HTTP, so that it can hang up, and so that it costs the machine little."""

    port: int
    seat: Seat
    statuses: Counter[int] = field(default_factory=Counter)

    @contextlib.asynccontextmanager
    async def asking(self, call: str, *body: bytes) -> AsyncIterator[asyncio.StreamReader]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = (
            f"{call} HTTP/1.1\r\nAuthorization: Bearer {self.seat.key}\r\n"
            f"Idempotency-Key: {os.urandom(8).hex()}\r\n"
            f"Content-Length: {sum(map(len, body))}\r\n\r\n"
        )
        try:
            writer.write(head.encode())
            for part in body:
                for start in range(0, len(part), MIB // 4):
                    writer.write(part[start : start + MIB // 4])
                    await writer.drain()
            yield reader
        finally:
            writer.transport.abort()

    async def ask(self, call: str, *body: bytes) -> bytes:
        async with self.asking(call, *body) as reader:
            head = await reader.readuntil(b"\r\n\r\n")
            self.statuses[int(head.split()[1])] += 1
            length = head.partition(b"content-length: ")[2].split()[0]
            return await reader.readexactly(int(length))

    async def post(self, room: str, **fields: object) -> bytes:
        return await self.ask(f"POST /channels/{room}/messages", json.dumps(fields).encode())


Act = Callable[[Neighbour], Awaitable[object]]
_NOISE = Random(1).randbytes(16 * MIB - 8)
_FILE = base64.b64encode(_NOISE[: 4 * MIB - 6])


async def nothing(_: Neighbour) -> None:
    await asyncio.sleep(1)


async def read(bad: Neighbour) -> None:
    await bad.ask("GET /inbox")


async def read_and_hang_up(bad: Neighbour) -> None:
    async with bad.asking("GET /inbox"):
        await asyncio.sleep(0.5)


async def post(bad: Neighbour) -> None:
    await bad.post("crowd", body="Look at me")


async def upload(bad: Neighbour, room: str = "crowd") -> bytes:
    return await bad.ask(f"POST /channels/{room}/attachments", os.urandom(8), _NOISE)


async def upload_refused(bad: Neighbour) -> None:
    await upload(bad, "calm")


async def write_file(bad: Neighbour) -> None:
    fresh = base64.b64encode(os.urandom(6))
    await bad.ask("PUT /channels/asks/fs/big.bin", b'{"content_b64": "', fresh, _FILE, b'"}')


async def retract(bad: Neighbour, **fields: object) -> None:
    posted = json.loads(await bad.post("crowd", body="Take it back", **fields))
    await bad.ask(f"POST /channels/crowd/messages/{posted['id']}/retract")


async def retract_upload(bad: Neighbour) -> None:
    await retract(bad, attachments=[{"id": json.loads(await upload(bad))["id"]}])


@dataclass(frozen=True)
class Misdeed:
    name: str
    act: Act
    at_once: int
    status: int | None = 200
    """What all its answers must be, or None if it waits for none."""


MISDEEDS = [
    Misdeed("Nothing", nothing, 1, None),
    Misdeed("Reads a full inbox", read, 100),
    Misdeed("The same, and hangs up", read_and_hang_up, 100, None),
    Misdeed(f"Posts to {CROWD} members", post, 100),
    Misdeed("Retracts there", retract, 8),
    Misdeed("Uploads 16 MiB, refused", upload_refused, 30, 403),
    Misdeed("Uploads 16 MiB", upload, 30),
    Misdeed("Writes files of 4 MiB", write_file, 30),
    Misdeed("Uploads 16 MiB and retracts it", retract_upload, 2),
]


async def stage(hub: Hub) -> tuple[Seat, Seat]:
    """Returns the neighbour, who has a full inbox and a crowded room, and the bystander."""
    await hub.start("--max-channel-attachment-mb", 10**5, "--max-channel-file-mb", 10**5)
    bad, bystander, friend = [await hub.seat(name) for name in ("bad", "bystander", "friend")]
    await hub.room("calm", [bystander, friend])
    await hub.room("asks", [friend, bad])
    await hub.room("crowd", [bad, *await hub.seats(CROWD - 1)])
    rng = Random(1)
    for _ in range(OPEN_QUESTIONS):
        await hub.post(friend, "asks", prose(rng, 40), status="open", to=[bad.id])
    await hub.post(bad, "crowd", prose(rng, 40))
    for file in hub.home.glob("seat*-inbox.log"):  # as if the room had been busy for long
        lines = file.read_bytes().splitlines(keepends=True)
        file.write_bytes(b"".join(lines[-1:] * OLD_LINES + lines))
    os.sync()
    await hub.ack_everything(bystander)
    return bad, bystander


def misbehave(port: int, seat: Seat, misdeed: Misdeed) -> Counter[int]:
    """In a process of its own, and below the hub, as if on another machine. Counts its answers."""
    bad = Neighbour(port, seat)

    async def repeat() -> None:
        while True:
            await misdeed.act(bad)

    async def run() -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await together(*(repeat() for _ in range(misdeed.at_once)))

    asyncio.run(run())
    return bad.statuses


async def stand_by(hub: Hub, bystander: Seat, until: asyncio.Future[Counter[int]]) -> list[float]:
    """The p99 of its posts and of its reads in ms, and the hub's peak memory in MB."""
    posts, reads, memory = [], [], 0
    paths = itertools.cycle(["/inbox", "/channels/calm/messages?limit=20", "/board"])
    while not until.done():
        posted = await hub.send(bystander, "POST", "/channels/calm/messages", {"body": "Hello"})
        posts.append(posted.seconds)
        await asyncio.sleep(PAUSE_SECONDS)
        reads.append((await hub.send(bystander, "GET", next(paths))).seconds)
        await asyncio.sleep(PAUSE_SECONDS)
        memory = max(memory, hub.process.memory_info().rss)
    return [_p99_ms(posts), _p99_ms(reads), memory / MIB]


def _p99_ms(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[-1]


async def measure(program: str, misdeeds: list[Misdeed]) -> list[str]:
    """Prints the table, and returns the misdeeds that were felt too much."""
    rows, felt = [], []
    async with scratch_hub(program) as hub, contextlib.AsyncExitStack() as stack:
        elsewhere = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), os.nice, (5,)))
        await asyncio.wrap_future(elsewhere.submit(_p99_ms, [0, 0]))  # so that it has started
        seat, bystander = await stage(hub)
        for misdeed in misdeeds:
            await hub.settle()
            answered = asyncio.wrap_future(elsewhere.submit(misbehave, hub.port, seat, misdeed))
            figures, statuses = await stand_by(hub, bystander, answered), await answered
            wanted = {misdeed.status} - {None}
            require(set(statuses) == wanted, f"{misdeed.name}: the answers were {dict(statuses)}")
            counts = f"{misdeed.at_once}", f"{statuses.total():,}"
            rows.append([misdeed.name, *counts, *map(rounded, figures)])
            if max(figures[:2]) > MOST_P99_MS:
                felt.append(misdeed.name)
    heading = ["One seat", "At once", "Answered", "Post p99, ms", "Read p99, ms", "Memory, MB"]
    print(table(heading, rows))
    return felt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hub", default=AGORA, help="the `agora` to measure")
    parser.add_argument("words", nargs="*", help="only the rows whose name has one of these")
    given = parser.parse_args()
    chosen = [it for it in MISDEEDS if any(word in it.name for word in given.words or [""])]
    if felt := asyncio.run(measure(given.hub, chosen)):
        sys.exit(f"Over {MOST_P99_MS} ms: {'; '.join(felt)}")


if __name__ == "__main__":
    main()
