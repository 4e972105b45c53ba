import json
import stat

import pytest

from testkit.agorahub_file import PeerFile, key_of
from testkit.cli import agora, agora_here
from testkit.ports import free_port
from testkit.process import HubProcess


@pytest.fixture
def peer(home):
    file = PeerFile(home / "agora.db")
    file.say("ana", "Which port?", status="open", to=["ben"])
    file.db.close()
    return file


def saved(home):
    return json.loads((home / "config.json").read_text())


def test_in_agorahubs_own_home_import_and_up_are_all_it_takes(peer, home):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    theirs = {"url": url, "admin_key": "a" * 32, "db_path": str(peer.path)}
    (home / "config.json").write_text(json.dumps(theirs))
    (home / "keys.json").write_text(json.dumps({f"{url}::ben": key_of("ben")}))
    before = peer.path.read_bytes()

    ran = agora("import", "~/.agora/agora.db")

    target = home / "imported.db"
    assert f"{target}: 1 message, 4 seats" in ran.out
    assert f"agora up --port {port}" in ran.err
    assert saved(home) == theirs | {"db_path": str(target), "dialect": "agorahub"}
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    with HubProcess("--port", port):
        assert "Which port?" in agora_here("inbox", "--as", "ben").out
        assert "A hub is running" in agora_here("import", peer.path, code=1).err
    assert "already holds data" in agora_here("import", peer.path, code=1).err
    assert peer.path.read_bytes() == before


def test_a_named_target_and_a_chosen_dialect_are_respected(peer, home):
    (home / "config.json").write_text('{"dialect": "agora"}')
    assert "already holds data" in agora_here("import", peer.path, "--db", peer.path, code=1).err
    agora_here("import", peer.path, "--db", home / "new.db")
    assert saved(home) == {"dialect": "agora", "db_path": str(home / "new.db")}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda whole: b"", "not an agorahub database"),
        (lambda whole: b"plain text\n" * 100, "not a database"),
        (lambda whole: whole[: len(whole) // 2], "malformed"),
        (None, "There is no file"),
    ],
)
def test_what_cannot_be_imported_changes_nothing(peer, home, tmp_path, damage, words):
    if damage:
        (tmp_path / "bad.db").write_bytes(damage(peer.path.read_bytes()))
    assert words in agora_here("import", tmp_path / "bad.db", code=1).err
    assert [file.name for file in home.iterdir() if file.suffix != ".lock"] == ["agora.db"]
