"""`up`, `migrate`, `backup`, `restore` and `new-epoch`, where PostgreSQL comes into it."""

import contextlib
import json
import shutil
import socket
import sqlite3
from pathlib import Path

import pytest

from agora import config
from agora_server.core import sqlite
from agora_server.core.postgres_address import Address
from testkit import furnishing, postgres
from testkit.cli import agora, agora_here
from testkit.hub import Caller, RunningHub
from testkit.process import HubProcess
from testkit.stored_home import HOMES

SECRET = "s3cr3t"


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://u:{secret}@127.0.0.1:{port}/hub", "that the server is running"),
        ("postgres://127.0.0.1:{port}/hub?password={secret}&user=u", "hub?user=u cannot be used"),
        ("postgresql://u:x@{secret}@127.0.0.1:{port}/hub", "percent-encoded"),
        ("postgresql://u:{secret}/x@127.0.0.1:{port}/hub", "percent-encoded"),
        ("postgresql://u:{secret}%zz@127.0.0.1:{port}/hub", "percent-encoded"),
        ("postgresql://u:{secret}@127.0.0.1:{port}/hub?tls=on", "malformed"),
        ("postgresql:/u:{secret}@127.0.0.1:{port}/hub", "not PostgreSQL's"),
        ("mysql://u:{secret}@127.0.0.1:{port}/hub", "not PostgreSQL's"),
    ],
)
@pytest.mark.parametrize("verb", [["up", "--port", "0"], ["backup"], ["new-epoch"]])
def test_a_wrong_url_gets_one_line_without_the_password(verb, url, words, closed_port):
    ran = agora_here(*verb, "--db", url.format(secret=SECRET, port=closed_port), code=None)
    assert ran.code and words in ran.err and len(ran.err.splitlines()) == 1
    assert SECRET not in ran.err + ran.out


def test_a_missing_extra_is_named(monkeypatch, closed_port):
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    ran = agora_here("up", "--db", f"postgresql://127.0.0.1:{closed_port}/hub", code=3)
    assert "[postgres]" in ran.err


@pytest.mark.sqlite
def test_a_new_epoch_for_a_file_needs_its_hub_stopped(hub, ana):
    token = hub.anonymous.post("/sessions", token=ana.post("/me/sign-in-links")["token"])["token"]
    before = hub.anonymous.get("/healthz")["epoch"]
    assert "Stop it first" in agora_here("new-epoch", code=1).err
    hub.stop()
    said = agora("new-epoch").out
    hub.start()
    assert before != (epoch := hub.anonymous.get("/healthz")["epoch"]) and epoch in said
    assert Caller(hub, token).send("GET", "/whoami").status_code == 401


@pytest.mark.named
def test_what_the_server_refuses_comes_with_its_remedy(databases):
    url = databases.new().url
    for wrong, words in [
        (url.replace(postgres.PASSWORD, SECRET), "PGPASSWORD"),
        (f"{url}_not", "createdb"),
        (f"{url}?options=-cdefault_transaction_read_only%3Don", "not a replica"),
    ]:
        ran = agora_here("up", "--port", "0", "--db", wrong, code=3)
        assert words in ran.err and SECRET not in ran.err and postgres.PASSWORD not in ran.err
    assert "holds no hub" in agora_here("backup", "--db", url, code=1).err
    postgres.run(url, "CREATE SCHEMA agora CREATE TABLE theirs ()")
    assert "not a hub's" in agora_here("up", "--port", "0", "--db", url, code=3).err


@pytest.mark.named
def test_up_keeps_the_password_to_itself_and_writes_no_notify_files(home, monkeypatch, databases):
    (leftover := home / "ana-inbox.log").touch()
    with HubProcess() as first, HubProcess() as second:
        ana, ben = first.seat("ana"), second.seat("ben")
        ben.say(first.room("room", ana, ben), "Hello")
        assert not leftover.exists()
        assert config.load_config()["url"] == first.url
        written = first.log.read_text() + (home / "config.json").read_text()
        assert "postgresql://agora@" in written and postgres.PASSWORD not in written
        assert "PGPASSWORD" in agora_here("backup", code=1).err
        monkeypatch.setenv("PGPASSWORD", postgres.PASSWORD)
        assert "2 seats" in agora_here("backup").out
        assert "already running" in agora_here("up").err
        assert "no notify files" in agora_here("up", "--notify-dir", home, code=3).err


def rows_of(file):
    """Of every table but the word index's, in which the same words may lie differently."""
    listed = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'search_*'"
    with contextlib.closing(sqlite3.connect(file)) as database:
        tables = [name for (name,) in database.execute(listed)] + ["search_documents"]
        return {name: set(database.execute(f"SELECT * FROM {name}")) for name in tables}


@pytest.mark.named
@pytest.mark.parametrize("made_in", [1, sqlite.FORMAT])
def test_a_hub_goes_to_postgres_and_back_with_every_answer_the_same(
    made_in, home, databases, start_hub, monkeypatch
):
    shutil.copytree(HOMES / f"format-{made_in}", home, dirs_exist_ok=True)
    stored = json.loads((home / "expected.json").read_text())
    monkeypatch.setattr(RunningHub, "now", lambda _: stored["made_at"])
    names, url = ("ana", "ben", "cleo", "boss", "dora"), config.load_config()["url"]

    def served(database):
        hub = start_hub(database=database)
        return hub, [Caller(hub, config.get_cached_key(url, name), name) for name in names]

    def answers(database):
        hub, seats = served(database)
        views = {
            path: seats[3].get(path)
            for path in ("/board", "/desk", "/search?q=port+ship", "/work/pkg-12")
        }
        found = furnishing.everything(hub, seats) | views, hub.anonymous.get("/healthz")["epoch"]
        hub.stop()
        return found

    file, server, again = home / "agora.db", databases.new(), home / "again.db"
    hub, seats = served(file)
    seats[0].say("ship", "a\0b\1\1")
    assert "Stop it first" in agora_here("migrate", server.url, code=1).err
    hub.stop()
    answers(file)  # the first reading leaves receipts
    expected = answers(file)
    assert postgres.PASSWORD not in str(agora_here("migrate", server.url))
    assert config.load_config()["db_path"] == str(server)
    agora("migrate", again, "--db", server.url)
    assert rows_of(again) == rows_of(file)
    assert answers(server) == answers(again) == expected
    assert "already holds" in agora_here("migrate", server.url, code=1).err
    assert "already holds" in agora_here("migrate", file, "--db", server.url, code=1).err
    for database in server, again:
        furnishing.check_what_reads_do_not_show(*served(database), stored["secrets"])


@pytest.mark.named
def test_a_move_that_fails_leaves_nothing(home, databases):
    shutil.copytree(HOMES / f"format-{sqlite.FORMAT}", home, dirs_exist_ok=True)
    with contextlib.closing(sqlite3.connect(home / "agora.db")) as file, file:
        file.execute("UPDATE turns SET seconds = 'damaged'")
    server = databases.new()
    agora_here("migrate", server.url, code=1)
    assert postgres.run(server.url, "SELECT to_regnamespace('agora')") == [(None,)]
    assert "db_path" not in config.load_config()


@pytest.mark.named
def test_a_restore_carries_over_keeps_what_it_replaces_and_begins_an_epoch(
    hub, ana, ben, room, tmp_path, monkeypatch, start_hub, databases
):
    monkeypatch.setenv("AGORA_DB", hub.settings.database.url)
    early, late = ana.say(room, "zebrafinch"), ana.say(room, "kelp and quagga")
    ana.post(f"/channels/{room}/messages/{early['id']}/retract")
    epoch, snapshot = hub.anonymous.get("/healthz")["epoch"], tmp_path / "snapshot.db"
    agora_here("backup", snapshot)
    assert b"zebrafinch" not in snapshot.read_bytes() and b"quagga" in snapshot.read_bytes()
    ana.post(f"/channels/{room}/messages/{late['id']}/retract")
    old_key, ben.key = ben.key, ben.post("/me/rotate-key")["api_key"]
    ana.say(room, "afterwards")
    assert "Stop its process first" in agora_here("restore", snapshot, code=1).err

    hub.stop()
    restored = agora_here("restore", snapshot, "--json").json
    hub.start()
    assert len(restored["carried_over"]) == 2
    assert b"afterwards" in Path(restored["kept"]).read_bytes()
    ledger = ben.get(f"/channels/{room}/ledger")
    assert ledger["verified"] and ledger["count"] == late["seq"] and "quagga" not in str(ledger)
    assert Caller(hub, old_key).send("GET", "/whoami").status_code == 401
    assert hub.anonymous.get("/healthz")["epoch"] != epoch

    for empty in databases.new(), tmp_path / "file.db":
        agora_here("restore", snapshot, "--db", empty.url if isinstance(empty, Address) else empty)
        hits = Caller(start_hub(database=empty), ana.key).get("/search", q="quagga")["messages"]
        assert hits["total"] == 1
