"""A fleet whose history grows while what it has open stays the same."""

import hashlib
from random import Random

from bench.client import Json, Seat, together
from bench.hub import Hub
from bench.prose import prose, title_and_body

SEATS = 20
ROOM = "room0"
WORK_ITEM = "pkg-1"


class Fleet:
    """Twenty seats and a silent operator in five rooms. Twenty questions stay open."""

    def __init__(self, hub: Hub, seats: list[Seat], operator: Seat) -> None:
        self.hub, self.seats, self.operator = hub, seats, operator
        self.reader, self.delegate = seats[0], seats[-1]
        self.questions: list[Json] = []
        self.places: dict[str, object] = {}
        """A value for each path parameter of a read."""
        self._rooms = {ROOM: seats} | {
            f"room{n}": [self.reader, *Random(n).sample(seats[1:], 7)] for n in range(1, 5)
        }
        self._rngs = {room: Random(room) for room in self._rooms}
        self._written = dict.fromkeys(self._rooms, 0)

    @classmethod
    async def aged(cls, hub: Hub, messages: int) -> "Fleet":
        fleet = cls(hub, await hub.seats(SEATS), await hub.seat("boss", operator=True))
        for room, members in fleet._rooms.items():
            await hub.room(room, [*members, fleet.operator])
            for debtor in (fleet.reader, fleet.operator, members[2], members[3]):
                fleet.questions.append(await fleet._ask(room, members[1], debtor))
        await fleet._furnish()
        each = messages // len(fleet._rooms)
        await together(*(fleet._converse(room, each) for room in fleet._rooms))
        for seat in (*fleet.seats, fleet.operator):
            await hub.ack_everything(seat)
        await hub.settle()
        return fleet

    def owed_by(self, seat: Seat) -> set[str]:
        return {question["id"] for question in self.questions if seat.id in question["to"]}

    async def say(self, room: str, seat: Seat, **fields: Json) -> Json:
        self._written[room] += 1
        return await self.hub.post(seat, room, **title_and_body(self._rngs[room]), **fields)

    async def _ask(self, room: str, asker: Seat, debtor: Seat) -> Json:
        asks = [{"id": "1", "text": prose(self._rngs[room], 10), "to": [debtor.id]}]
        return await self.say(room, asker, status="open", to=[debtor.id], asks=asks)

    async def _converse(self, room: str, until: int) -> None:
        """Of the messages, 20% are questions, 20% answers, 10% adoptions and 50% chatter."""
        rng = self._rngs[room]
        while self._written[room] < until:
            speaker, other = rng.sample(self._rooms[room], 2)
            if rng.random() >= 2 / 7:
                await self.say(room, speaker)
                continue
            asked = await self._ask(room, speaker, other)
            answer = await self.say(
                room, other, status="reply", reply_to=asked["id"], answers=["1"]
            )
            if rng.random() < 0.5:
                await self.say(room, speaker, consumes=[answer["id"]])
            else:
                await self.hub.send(speaker, "GET", f"/channels/{room}/messages/{answer['id']}")

    async def _furnish(self) -> None:
        """One of each other kind of record, so that every read has something to show."""
        hub, author, room = self.hub, self.seats[1], f"/channels/{ROOM}"
        cited = await hub.post(author, ROOM, f"Starting on {WORK_ITEM}")
        grant = {"agent_id": self.delegate.id, "powers": ["reporting"], "mission": "Report"}
        await hub.send(hub.admin, "PUT", "/admin/delegation", grant)
        await hub.send(hub.admin, "PUT", "/admin/charter", {"text": "# Charter\nBe brief.\n"})
        await hub.send(author, "PUT", f"{room}/fs/plan.md", {"content": "The plan"})
        await hub.send(author, "PUT", f"{room}/store/decision:port", {"value": {"summary": "80"}})
        await hub.send(author, "POST", f"{room}/attachments?filename=log.json", {})
        await hub.send(self.reader, "PUT", f"{room}/messages/{cited['id']}/rating", {"value": 1})
        vote = {"axis": "trust", "value": 1}
        await hub.send(self.reader, "PUT", f"{room}/reputation/{author.id}", vote)
        self.places = {
            "agent_id": author.id,
            "blob_id": hashlib.sha256(b"{}").hexdigest(),
            "channel": ROOM,
            "item_id": WORK_ITEM,
            "key": "decision:port",
            "message_id": cited["id"],
            "path": "plan.md",
            "seq": cited["seq"],
            "target": author.id,
            "version": 1,
        }
