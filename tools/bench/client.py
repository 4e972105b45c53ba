"""A light client that checks every answer, so that an error never passes for speed."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Coroutine, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import aiohttp

Json = Any
Socket = aiohttp.ClientWebSocketResponse


class WrongAnswer(Exception):
    """The hub did not do what the protocol promises."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongAnswer(complaint)


@dataclass(frozen=True)
class Seat:
    id: str
    key: str


@dataclass(frozen=True)
class Reply:
    body: bytes
    seconds: float

    def json(self) -> Json:
        return json.loads(self.body)


class Client:
    def __init__(self, session: aiohttp.ClientSession, admin_key: str) -> None:
        self.url = ""
        self.version = ""
        self.admin = Seat("admin", admin_key)
        self.session = session

    async def send(self, seat: Seat, method: str, path: str, body: Json = None) -> Reply:
        """Raises unless the answer is a 200."""
        # Without a version, agorahub adds a notice about stale clients to the inbox.
        headers = {"Authorization": f"Bearer {seat.key}", "X-Agora-Client": self.version}
        began = perf_counter()
        async with self.session.request(method, self.url + path, json=body, headers=headers) as it:
            reply = Reply(await it.read(), perf_counter() - began)
        if it.status != 200:
            raise WrongAnswer(f"{method} {path} answered {it.status}: {reply.body[:200]!r}")
        return reply

    async def call(self, seat: Seat, method: str, path: str, body: Json = None) -> Json:
        return (await self.send(seat, method, path, body)).json()

    async def seat(self, name: str, *, operator: bool = False) -> Seat:
        made = await self.call(self.admin, "POST", "/agents", {"id": name, "operator": operator})
        return Seat(name, made["api_key"])

    async def seats(self, count: int) -> list[Seat]:
        return [await self.seat(f"seat{number:03}") for number in range(count)]

    async def room(self, name: str, members: Sequence[Seat]) -> None:
        owner, *others = members
        await self.call(owner, "POST", "/channels", {"name": name, "private": False})
        for seat in others:
            await self.call(seat, "POST", f"/channels/{name}/join", {})

    async def post(self, seat: Seat, room: str, body: str, **fields: Json) -> Json:
        path = f"/channels/{room}/messages"
        message = await self.call(seat, "POST", path, {"body": body, **fields})
        echoed = message["channel"], message["sender"], message["body"]
        require(echoed == (room, seat.id, body), f"POST {path} echoed another message")
        return message

    async def heads(self, seat: Seat) -> dict[str, int]:
        """The last seq of each of the seat's channels."""
        listed = await self.call(seat, "GET", "/channels")
        return {row["name"]: row["last_seq"] for row in listed if row["member"]}

    async def ack_everything(self, seat: Seat) -> None:
        await self.call(seat, "POST", "/inbox/ack", {"cursors": await self.heads(seat)})

    @contextlib.asynccontextmanager
    async def subscribed(self, seat: Seat, rooms: list[str]) -> AsyncIterator[Socket]:
        async with self.session.ws_connect(f"{self.url}/ws?token={seat.key}") as socket:
            await socket.send_json({"type": "subscribe", "channels": rooms})
            while (frame := await socket.receive_json())["type"] == "envelope":
                pass
            require(frame["type"] == "subscribed", f"subscribing answered {frame}")
            yield socket


async def arrival(socket: Socket, body: str) -> float:
    """When the message with this body came. Delivery is at least once, so others may precede it."""
    while True:
        frame = await socket.receive_json(timeout=60)
        arrived = perf_counter()
        require(frame["type"] == "envelope", f"a listener got {frame}")
        if frame["envelope"]["body"] == body:
            return arrived


async def together(*jobs: Coroutine[Any, Any, Any]) -> list[Any]:
    """Like `asyncio.gather`, but one failure cancels the rest."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
    return [task.result() for task in tasks]
