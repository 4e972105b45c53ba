"""Writes a long history through the hub's own operations, with no HTTP in between."""

import contextlib
import json
import re
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from agora_generated.models.attention import AckInbox
from agora_generated.models.channels import CreateChannel, JoinChannel
from agora_generated.models.identity import RegisterAgent
from agora_generated.models.messages import PostMessage
from agora_generated.models.store import StoreSet
from agora_server.api.attention import ack_inbox
from agora_server.api.channels import create_channel, join_channel
from agora_server.api.identity import register_agent
from agora_server.api.messages import post_message
from agora_server.api.store import store_set
from agora_server.core import sqlite
from agora_server.core.settings import Settings
from agora_server.core.tx import Tx
from agora_server.offline.transactions import Offline
from agora_server.records import members, seats
from bench.prose import prose, title_and_body

SEATS = [f"seat{number:03}" for number in range(199)]
READER, OPERATOR = SEATS[0], "boss"
MAIN = "main"
"""The channel with a fifth of the traffic. The reader and the operator are both in it."""

CHANNELS = 500
OPEN_QUESTIONS = 5
SECONDS_APART = 10
MESSAGES_PER_COMMIT = 10_000
CACHE_KB = 500_000


@dataclass(frozen=True)
class Seeded:
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "agora.db"

    @property
    def keys_file(self) -> Path:
        """Written last, so it marks a seeding that was finished."""
        return self.folder / "seat-keys.json"

    def keys(self) -> dict[str, str]:
        return dict(json.loads(self.keys_file.read_text()))


def seeded(cache: Path, messages: int) -> Seeded:
    return cached(cache / str(messages), lambda database: _seed(database, messages))


def cached(folder: Path, seed: Callable[[Path], dict[str, str]]) -> Seeded:
    """Seeds only if the folder holds no hub in today's format. `seed` returns the seats' keys."""
    home = Seeded(folder)
    if not home.keys_file.exists() or _schema(home.database) != _todays_schema():
        home.folder.mkdir(parents=True, exist_ok=True)
        for stale in home.folder.iterdir():
            stale.unlink()
        home.keys_file.write_text(json.dumps(seed(home.database)))
    return home


def _schema(database: Path) -> set[str]:
    """Without its comments and spacing."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        statements = connection.execute("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL")
        return {re.sub(r"--.*|\s", "", sql) for (sql,) in statements}


def _todays_schema() -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        sqlite.connect_writer(Path(folder, "empty.db")).close()
        return _schema(Path(folder, "empty.db"))


def _seed(database: Path, messages: int) -> dict[str, str]:
    history = _History(time.time() - messages * SECONDS_APART)
    settings = Settings(database, admin_key="", version="", posts_per_minute=1e9)
    with contextlib.closing(Offline(settings, lambda: history.now)) as hub:
        hub.prepare()
        with hub.transaction() as tx:
            tx.run(f"PRAGMA cache_size = -{CACHE_KB}")
            keys = history.found(tx)
        for written in range(0, messages, MESSAGES_PER_COMMIT):
            print(f"\rSeeding {written:,} of {messages:,}", end="", file=sys.stderr)
            with hub.transaction() as tx:
                history.converse(tx, until=min(written + MESSAGES_PER_COMMIT, messages))
        with hub.transaction() as tx:
            history.leave_open_questions(tx)
            history.ack_everything(tx)
    print(f"\rSeeded {history.written:,} messages in {database}", file=sys.stderr)
    return keys


class _History:
    """Half is chatter. The rest is questions, each answered and then resolved by its asker."""

    def __init__(self, start: float) -> None:
        self.now = start
        self.written = 0
        self._rng = Random(0)
        self._rooms = {MAIN: SEATS[:20]} | {
            f"room{number:03}": self._rng.sample(SEATS, 8) for number in range(1, CHANNELS)
        }

    def found(self, tx: Tx) -> dict[str, str]:
        requests = [RegisterAgent(id=id_, operator=id_ == OPERATOR) for id_ in (*SEATS, OPERATOR)]
        keys = {request.id: register_agent(tx, body=request).api_key for request in requests}
        self._seats = {id_: seats.get(tx, id_) for id_ in keys}
        for room, (owner, *others) in self._rooms.items():
            create_channel(tx, self._seats[owner], body=CreateChannel(name=room, private=False))
            for id_ in (*others, OPERATOR) if room == MAIN else others:
                join_channel(tx, self._seats[id_], channel=room, body=JoinChannel())
        return keys

    def converse(self, tx: Tx, until: int) -> None:
        rng, names = self._rng, list(self._rooms)
        while self.written < until:
            room = MAIN if rng.random() < 0.2 else rng.choice(names)
            speaker, other = rng.sample(self._rooms[room], 2)
            if rng.random() < 0.75:
                self._say(tx, room, speaker)
            else:
                self._settle_a_question(tx, room, speaker, other)
            tx.events.clear()

    def leave_open_questions(self, tx: Tx) -> None:
        for debtor in (READER, OPERATOR) * OPEN_QUESTIONS:
            self._ask(tx, MAIN, SEATS[1], debtor)

    def ack_everything(self, tx: Tx) -> None:
        for id_, seat in self._seats.items():
            heads = {room: it.head for room, it in members.memberships_of(tx, id_).items()}
            ack_inbox(tx, seat, body=AckInbox(cursors=heads))

    def _settle_a_question(self, tx: Tx, room: str, asker: str, debtor: str) -> None:
        """One in ten also leaves a finished claim and a decision in the store."""
        question = self._ask(tx, room, asker, debtor)
        self._say(tx, room, debtor, status="reply", reply_to=question, answers=["1"])
        self._say(tx, room, asker, status="resolved", reply_to=question)
        if self._rng.random() < 0.1:
            records = {
                f"claim:task-{self.written}": {"owner": debtor, "done": True},
                f"decision:task-{self.written}": {"summary": prose(self._rng, 10)},
            }
            for key, value in records.items():
                body = StoreSet(value=value, expect_version=0)
                store_set(tx, self._seats[debtor], channel=room, key=key, body=body)

    def _ask(self, tx: Tx, room: str, asker: str, debtor: str) -> str:
        asks = [{"id": "1", "text": prose(self._rng, 10), "to": [debtor]}]
        return self._say(tx, room, asker, status="open", to=[debtor], asks=asks)

    def _say(self, tx: Tx, room: str, sender: str, **fields: Any) -> str:
        self.written += 1
        tx.now = self.now = self.now + SECONDS_APART
        request = PostMessage.model_validate(title_and_body(self._rng) | fields)
        return post_message(tx, self._seats[sender], channel=room, body=request).id
