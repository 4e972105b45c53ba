"""Writes a hub on which nothing was ever settled, through the hub's own operations.

`size` is the number of open questions, and of files, claims, tasks, ratings and turns. There are
ten times as many unread messages, a fifth as many seats, and a channel of a twentieth.
"""

import contextlib
import itertools
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from agora_generated.models.channels import CreateChannel, JoinChannel
from agora_generated.models.delegation import SetDelegation
from agora_generated.models.files import FsWrite
from agora_generated.models.identity import RegisterAgent
from agora_generated.models.messages import Message, PostMessage
from agora_generated.models.reputation import CastRating
from agora_generated.models.store import StoreSet
from agora_generated.models.tasks import NewTask
from agora_generated.models.usage import RecordTurn
from agora_server.api.channels import create_channel, join_channel
from agora_server.api.delegation import set_delegation
from agora_server.api.files import fs_write
from agora_server.api.identity import register_agent
from agora_server.api.messages import post_message
from agora_server.api.reputation import rate_message
from agora_server.api.store import store_set
from agora_server.api.tasks import add_task
from agora_server.api.usage import record_turn
from agora_server.core.settings import Settings
from agora_server.core.tx import Tx
from agora_server.offline.transactions import Offline
from agora_server.records import seats
from bench.prose import prose
from bench.seeding import CACHE_KB

READER, DELEGATE, OPERATOR = "ana", "ben", "boss"
"""They are in the big channel and in the rooms, and have read and settled nothing."""

BIG = "big"
ROOMS = ("room0", "room1", "room2")
ROOM_SEATS = 5
SECONDS_APART = 5
STEPS_A_ROUND = 20
IDLE_SECONDS = 4 * 86400
"""Since the last of it, so that every reminder has fallen due."""


def seed(database: Path, size: int) -> dict[str, str]:
    """Returns each seat's key."""
    writing = _Neglect(size)
    settings = Settings(database, admin_key="", version="", posts_per_minute=1e9)
    with contextlib.closing(Offline(settings, lambda: writing.now)) as hub:
        hub.prepare()
        with hub.transaction() as tx:
            tx.run(f"PRAGMA cache_size = -{CACHE_KB}")
            keys = writing.found(tx)
            for number in range(size):
                writing.add_one_of_each(tx, number)
                tx.events.clear()
        writing.now = time.time()
        with hub.transaction() as tx:
            set_delegation(tx, body=SetDelegation(agent_id=DELEGATE, powers=["reporting"]))
    return keys


class _Neglect:
    def __init__(self, size: int) -> None:
        self.now = time.time() - IDLE_SECONDS - (size + 10) * STEPS_A_ROUND * SECONDS_APART
        self._rng = Random(0)
        self._named = (READER, DELEGATE, OPERATOR)
        self._crowd = [f"seat{number:04}" for number in range(size // 5)]
        self._shared = {BIG: self._crowd[: size // 20]} | {
            room: self._rng.sample(self._crowd, ROOM_SEATS) for room in ROOMS
        }
        self._others = {
            f"team{start:04}": self._crowd[start : start + 2 * ROOM_SEATS]
            for start in range(0, len(self._crowd), 2 * ROOM_SEATS)
        }
        self._first_claims: dict[str, str] = {}
        self._busy: Iterator[str] = itertools.cycle([BIG, *ROOMS])

    def found(self, tx: Tx) -> dict[str, str]:
        ids = (*self._named, *self._crowd)
        requests = [RegisterAgent(id=id_, mission="Work", operator=id_ == OPERATOR) for id_ in ids]
        keys = {request.id: register_agent(tx, body=request).api_key for request in requests}
        self._seats = {id_: seats.get(tx, id_) for id_ in keys}
        for channel, (owner, *others) in (self._shared | self._others).items():
            creation = CreateChannel(name=channel, private=False)
            create_channel(self._later(tx), self._seats[owner], body=creation)
            for id_ in (*others, *self._named) if channel in self._shared else others:
                join_channel(tx, self._seats[id_], channel=channel, body=JoinChannel())
        return keys

    def add_one_of_each(self, tx: Tx, number: int) -> None:
        """Half of each kind is where the three seats are, and half is spread over the teams."""
        for _ in range(10):
            channel = next(self._busy)
            self._say(tx, channel, self._rng.choice(self._shared[channel]))
        self._ask(tx, number)
        places = self._shared if number % 2 else self._others
        channel = BIG if number % 4 == 1 else self._rng.choice(list(places))
        one, other = self._rng.sample(places[channel], 2)
        seat = self._seats[one]
        file = FsWrite(content=prose(self._rng, 20))
        fs_write(self._later(tx), seat, channel=channel, path=f"notes/{number}.md", body=file)
        self._claim(tx, number, channel, one)
        add_task(self._later(tx), seat, channel=channel, body=NewTask(title=prose(self._rng, 5)))
        rated, rating = self._say(tx, channel, other), CastRating(value=1 if number % 3 else -1)
        rate_message(self._later(tx), seat, channel=channel, message_id=rated.id, body=rating)
        turn = {"cause": "work", "started_at": self.now - 60, "seconds": 30, "outcome": "ok"}
        turn |= {"channel": channel, "task": f"job-{number // 2}", "tokens": {"input": 900}}
        record_turn(tx, seat, turn_id=str(number), body=RecordTurn.model_validate(turn))

    def _ask(self, tx: Tx, number: int) -> None:
        channel = self._rng.choice(list(self._shared))
        one = self._rng.choice(self._shared[channel])
        match number % 10:
            case 0 | 1:
                self._question(tx, channel, one, READER)
            case 2:  # a reply that settles nothing
                asked = self._say(tx, channel, one, status="open", to=[READER])
                self._say(tx, channel, READER, status="reply", reply_to=asked.id)
            case 3:  # one ask is answered, and the answer is never read
                asks = [{"id": "1", "text": "Why?"}, {"id": "2", "text": "When?", "to": [DELEGATE]}]
                asked = self._say(tx, channel, READER, status="open", asks=asks)
                self._say(tx, channel, one, status="reply", reply_to=asked.id, answers=["1"])
            case 4:
                self._question(tx, channel, one, OPERATOR)
            case 5:
                self._question(tx, channel, OPERATOR, one)
            case 6:
                self._say(tx, BIG, self._rng.choice(self._shared[BIG]), status="open")
            case _:
                team = self._rng.choice(list(self._others))
                self._question(tx, team, *self._rng.sample(self._others[team], 2))

    def _question(self, tx: Tx, channel: str, asker: str, debtor: str) -> None:
        asks = [{"id": "1", "text": prose(self._rng, 10), "to": [debtor]}]
        self._say(tx, channel, asker, status="open", to=[debtor], asks=asks)

    def _claim(self, tx: Tx, number: int, channel: str, holder: str) -> None:
        parked = {"status": "parked", "needs": prose(self._rng, 5)}
        kinds: dict[int, dict[str, Any]] = {
            0: parked | {"blocked_on": "operator"},
            1: parked | {"blocked_on": "external"},
            2: {"cadence_minutes": 60},
        }
        if first := self._first_claims.get(channel):
            kinds[3] = {"waiting_on": {"channel": channel, "key": first}}
        value = {"owner": holder} | kinds.get(number % 9, {})
        body, seat = StoreSet(value=value, expect_version=0), self._seats[holder]
        store_set(self._later(tx), seat, channel=channel, key=f"claim:job-{number}", body=body)
        self._first_claims.setdefault(channel, f"claim:job-{number}")

    def _say(self, tx: Tx, channel: str, sender: str, **fields: Any) -> Message:
        request = PostMessage.model_validate({"body": prose(self._rng, 12)} | fields)
        return post_message(self._later(tx), self._seats[sender], channel=channel, body=request)

    def _later(self, tx: Tx) -> Tx:
        tx.now = self.now = self.now + SECONDS_APART
        return tx
