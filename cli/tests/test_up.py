import json
import signal
import socket
import sqlite3
import stat
from contextlib import closing

import pytest

from testkit.cli import agora, agora_here
from testkit.process import HubProcess


def test_it_remembers_its_settings_keeps_its_files_private_and_ends_on_sigterm(home):
    with HubProcess("--dialect", "agorahub") as hub:
        ana = hub.seat("ana")
        modes = {stat.S_IMODE(file.stat().st_mode) for file in home.iterdir()}
        hub.process.terminate()
        assert hub.process.wait() == -signal.SIGTERM
    assert modes == {0o600}
    assert json.loads((home / "config.json").read_text())["url"].startswith("http://127.0.0.1:")
    with HubProcess() as again:
        ana.hub = again
        assert again.admin_key == hub.admin_key
        assert ana.say("commons", "a plain root, which only that dialect takes")


def test_a_second_hub_is_refused_on_the_same_database_or_port_and_force_replaces(home, tmp_path):
    with HubProcess() as hub:
        saved = (home / "config.json").read_text()
        assert "A hub is running on" in agora("up", "--port", 0, code=3).err
        assert "already running" in agora("up", "--port", hub.port).err
        other = agora("up", "--port", hub.port, "--db", tmp_path / "other.db", code=3)
        assert "--force" in other.err
        assert (home / "config.json").read_text() == saved
        with HubProcess("--port", hub.port, "--force") as successor:
            assert hub.process.poll() == -signal.SIGTERM
            assert successor.anonymous.get("/healthz")["ok"]


def test_force_never_signals_a_program_that_is_not_a_hub():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        ran = agora("up", "--port", holder.getsockname()[1], "--force", code=3)
    assert "Another program" in ran.err and "--port" in ran.err


def test_a_remembered_path_without_a_database_does_not_start_empty(tmp_path):
    ran = agora("up", "--port", 0, env={"AGORA_DB": str(tmp_path / "gone.db")}, code=3)
    assert "unset AGORA_DB" in ran.err
    assert not (tmp_path / "gone.db").exists()


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        (
            "".join(f"CREATE TABLE {t} (x);" for t in ("agents", "channels", "messages", "store")),
            "agora import",
        ),
        ("CREATE TABLE other (x)", "not an Agora database"),
        (
            f"PRAGMA application_id = {int.from_bytes(b'AGRA')}; PRAGMA user_version = 999",
            "Upgrade",
        ),
    ],
    ids=["agorahub", "foreign", "newer"],
)
def test_a_database_that_is_not_ours_to_serve_is_refused_untouched(tmp_path, script, remedy):
    path = tmp_path / "their.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    assert remedy in agora("up", "--port", 0, "--db", path, code=3).err
    assert path.read_bytes() == before


def test_a_hub_at_a_new_port_keeps_its_seats_and_the_next_start_keeps_the_port():
    with HubProcess() as first:
        agora_here("whoami", "--as", "ana")
        spare = socket.create_server(("127.0.0.1", 0))
    with spare:
        port = spare.getsockname()[1]
    with HubProcess("--port", port) as moved:
        assert agora_here("whoami", "--as", "ana").json["id"] == "ana"
        assert agora_here("whoami", "--as", "ana", "--url", first.url).json["id"] == "ana"
        assert f"already running at {moved.url}" in agora("up").err


def test_any_origin_can_be_allowed():
    with HubProcess("--cors-origin", "*") as hub:
        answer = hub.http.get("/healthz", headers={"Origin": "https://app.example"})
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    # Or its script could not read a page's cursor, or an attachment's type.
    assert answer.headers["Access-Control-Expose-Headers"] == "*"
