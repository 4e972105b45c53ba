"""What any release stored keeps opening, whole."""

import contextlib
import hashlib
import json
import shutil
import sqlite3

import pytest

from agora import config
from agora_server.core import sqlite
from testkit import furnishing
from testkit.hub import Caller, RunningHub
from testkit.stored_home import HOMES, IN_PIECES, RETRIED

FORMATS = range(1, sqlite.FORMAT + 1)


@pytest.fixture(params=FORMATS)
def stored(request, home):
    shutil.copytree(HOMES / f"format-{request.param}", home, dirs_exist_ok=True)
    return home / "agora.db"


def test_it_answers_as_when_it_was_made(stored, home, start_hub, monkeypatch):
    expected = json.loads((home / "expected.json").read_text())
    made_at, secrets = expected.pop("made_at"), expected.pop("secrets")
    with contextlib.closing(sqlite3.connect(stored)) as database:
        made_in = sqlite.stated_format(database)
    monkeypatch.setattr(RunningHub, "now", lambda _: made_at)
    hub, url = start_hub(), config.load_config()["url"]
    names = ("ana", "ben", "cleo", "boss", "dora")
    seats = [Caller(hub, config.get_cached_key(url, name), name) for name in names]

    answers = furnishing.everything(hub, seats)

    assert furnishing.changes(expected, answers) == []
    assert all(answer["verified"] for name, answer in answers.items() if name.endswith("/ledger"))
    first = next(it for it in answers["ana /channels/ship/messages"] if it["body"] == "Only once")
    assert seats[0].send("POST", "/channels/ship/messages", **RETRIED).json()["id"] == first["id"]
    if made_in >= 6:
        path = f"/channels/ship/attachments/{hashlib.sha256(IN_PIECES).hexdigest()}"
        assert seats[0].send("GET", path).content == IN_PIECES
    furnishing.check_what_reads_do_not_show(hub, seats, secrets)


def test_it_has_every_kind_of_record(stored):
    with contextlib.closing(sqlite3.connect(stored)) as database:
        tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        empty = [it for (it,) in tables if not database.execute(f"SELECT 1 FROM {it}").fetchone()]
    assert empty == []


def test_it_migrates_to_the_schema_of_a_new_database(stored, tmp_path):
    def schema(path):
        with contextlib.closing(sqlite.connect_writer(path)) as database:
            return dict(database.execute("SELECT name, sql FROM sqlite_schema"))

    assert schema(stored) == schema(tmp_path / "new.db"), (
        "A released format was edited. Put the change in a new folder of core/formats."
    )
