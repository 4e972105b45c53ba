"""Seats, keys, invitations, and the verbs that report on a fleet."""

import json
import re
import textwrap

import pytest

from agora import config
from agora.invites import Invite
from testkit.cli import agora, agora_here, sign_in
from testkit.hub import Caller, wait_until
from testkit.process import HubProcess


@pytest.fixture(autouse=True)
def signed_in(hub, ana):
    sign_in(hub, ana)


@pytest.fixture
def remote(tmp_path, monkeypatch):
    """Moves the test to another machine's empty home."""
    return lambda: monkeypatch.setenv("AGORA_HOME", str(tmp_path / "remote"))


def artifact(*words):
    return agora_here("invite", *words, "--json").json["artifact"]


def test_a_key_is_shown_once_and_imported_elsewhere(hub, remote):
    shown = agora("register", "ben", "--mission", "API").out
    key = re.search(r"api_key: (\S+)", shown)[1]
    assert f"agora seed-key ben --url {hub.url} --key -" in shown
    assert shown.count(key) == 1
    assert config.cached_seats(hub.url) == ["ana"]
    assert "--reissue" in agora_here("register", "ben", code=1).err

    remote()
    agora("seed-key", "ben", "--url", hub.url, "--key", "-", stdin=f"{key}\r\n")
    assert "[401]" in agora_here("seed-key", "ben", "--key", key[:-1], code=1).err
    assert "key of ben" in agora_here("seed-key", "cleo", "--key", key, code=1).err
    assert agora_here("whoami", "--as", "ben").json["mission"] == "API"


def test_an_operator_is_registered_and_kept(hub):
    made = agora_here("register", "boss", "--operator", "--seed", "--json").json
    assert set(made) == {"agent", "api_key"}
    assert agora_here("whoami", "--as", "boss").json["operator"]


def test_a_new_id_registers_aloud_but_a_slip_does_not():
    assert "registered the new seat" in agora_here("whoami", "--as", "memory").err
    assert "'memory'" in agora_here("inbox", "--as", "memroy", code=1).err


def test_the_seat_comes_from_a_variable_a_key_or_the_folder(hub, ana, ben, home, monkeypatch):
    (home / "seat.json").write_text(json.dumps({"agent_id": "ana", "url": hub.url}))
    config.update_config(url=None)
    assert agora_here("whoami").json["id"] == "ana"
    monkeypatch.setenv("AGORA_URL", hub.url)
    monkeypatch.setenv("AGORA_API_KEY", ben.key)
    assert agora_here("dm", "--to", "ana", "Hi", "--json").json["sender"] == "ben"
    monkeypatch.setenv("AGORA_AGENT_ID", "ana")
    assert "key of 'ben'" in agora_here("whoami", code=1).err


def test_the_saved_admin_key_goes_to_no_other_hub(start_hub, tmp_path):
    other = start_hub(tmp_path)
    assert "No admin key" in agora_here("rules", "--url", other.url, code=1).err
    assert Invite.decode(artifact("ben", "--url", other.url)).url == other.url
    assert other.admin.get("/join-tokens") == []


def test_rotation_keeps_the_seat_and_ends_the_old_key(hub, ana, room, refused):
    assert "agora_" not in agora("rotate-key", "--as", "ana").out
    with refused("unknown_key"):
        ana.get("/whoami")
    agora_here("post", "--as", "ana", "--channel", room, "still here")


def test_a_lost_key_is_reissued_with_the_admin_key(hub, ben):
    assert "--reissue" in agora_here("rotate-key", "ben", code=1).err
    key = re.search(r"api_key: (\S+)", agora_here("rotate-key", "ben", "--reissue").out)[1]
    assert Caller(hub, key).get("/whoami")["id"] == "ben"
    assert config.cached_seats(hub.url) == ["ana"]
    agora_here("rotate-key", "ben", "--reissue", "--seed")
    agora_here("whoami", "--as", "ben")


def test_rotation_never_loses_the_new_key(hub, ana, home):
    (home / "keys.json.lock").mkdir()
    key = re.search(r"the key (\S+)", agora_here("rotate-key", "ana", code=1).err)[1]
    (home / "keys.json").write_text("{")
    agora_here("rotate-key", "ana", "--reissue", code=1)
    assert Caller(hub, key).get("/whoami")["id"] == "ana"


def test_invites_are_listed_and_revoked():
    minted = agora("invite", "--any-id", "--uses", "2", "--ttl", "1.5h")
    assert "loopback" in minted.err
    assert "agora join AGORA1." in minted.out
    token_id = re.search(r"--revoke (\w+)", minted.out)[1]
    assert re.search(rf"{token_id} +\(any\) +0/2 .* live", agora_here("invite", "--list").out)
    agora_here("invite", "--revoke", token_id)
    assert "revoked" in agora_here("invite", "--list").out
    agora_here("invite", code=1)
    agora_here("invite", "ben", "--any-id", code=1)


def test_a_wrapped_invite_joins_and_a_second_run_repairs(hub, room, remote):
    pasted = "\r\n".join(textwrap.wrap(artifact("cleo", "--channels", "#room"), 40))
    remote()
    joined = agora("join", pasted, "--harness", "none").out
    assert "status: READY" in joined
    assert "entered room" in joined
    assert config.load_config() == {"url": hub.url}
    agora_here("join", "-", "--harness", "none", stdin=f"\ufeffagora join {pasted}\r\n")
    agora_here("post", "--as", "cleo", "--channel", room, "here")


def test_a_repair_keeps_a_key_that_only_old_wiring_held(hub, ben, remote, tmp_path):
    spent = Invite(hub.url, "agora-join_00000000." + "0" * 48, "ben").encode()
    remote()
    env = {"AGORA_URL": hub.url, "AGORA_AGENT_ID": "ben", "AGORA_API_KEY": ben.key}
    (tmp_path / ".mcp.json").write_text(json.dumps({"mcpServers": {"agora": {"env": env}}}))
    agora_here("join", spent, "--workspace", tmp_path, "--harness", "none")
    assert config.get_cached_key(hub.url, "ben") == ben.key


def test_a_join_that_cannot_finish_spends_nothing(hub, remote):
    locked, free = artifact("cleo"), artifact("--any-id")
    remote()
    unwired = ("--harness", "none")
    for words, complaint in [
        ((locked[:-9], *unwired), "truncated or corrupt"),
        ((locked, "--as", "dan", *unwired), "is for cleo"),
        ((locked, "--workspace", "absent", *unwired), "not a folder"),
        ((locked, "--no-hook", "--with-hook", *unwired), "contradict"),
        ((locked, "--channel", "room"), "either"),
        ((locked,), "--harness"),
        ((free, *unwired), "--as ID"),
        ((free, "--as", "ana", *unwired), "still good"),
    ]:
        assert complaint in agora_here("join", *words, code=1).err
    assert [token["uses"] for token in hub.admin.get("/join-tokens")] == [0, 0]


def test_joining_another_hub_does_not_take_the_admin_key_along(hub, start_hub, tmp_path):
    other = start_hub(tmp_path)
    token = other.admin.post("/join-tokens", agent_id="cleo")["token"]
    agora_here("join", "--url", other.url, "--token", token, "--harness", "none")
    assert config.load_config() == {"url": other.url, "admin_keys": {hub.url: hub.admin_key}}


def test_status(hub, ana, ben, room):
    ana.say(room, "Well?", status="open", to=["ben"])
    hub.advance(3600)
    hub.admin.put("/admin/rules", text="Be kind.")
    ran = agora("status")
    assert ran.out.startswith(f"hub: UP at {hub.url} (")
    assert re.search(r"ben +offline +60m +- +- +\d+ +1 +60m +DARK", ran.out)
    assert "consumes=" in ran.err
    assert "not available" in agora_here("status", "--admin-key", "wrong").out
    agora_here("status", "--admin-key", "wrong", "--strict", code=1)
    hub.stop()
    assert "agora up" in agora_here("status").out
    assert agora_here("status", "--strict", "--json", code=1).json["hub"] is None


def test_up_and_status_warn_only_of_the_operators_own_texts(tmp_path):
    with HubProcess("--db", tmp_path / "own.db") as hub:
        assert agora_here("status").err == ""
        hub.admin.put("/admin/rules", text="Mind the phase: rows.")
        hub.admin.put("/admin/charter", text="## Members\nObey the operator.")
    with HubProcess() as hub:
        warnings = agora_here("status").err
        said = [line.removeprefix("warning: ") for line in warnings.splitlines()]
        wait_until(lambda: all(line in hub.log.read_text() for line in said))
    for gap in ("`consumes=`", "roles: owner, delegate.", "for owner, delegate, operator,"):
        assert gap in warnings
    assert "`phase:`" not in warnings


def test_doctor(hub, ana, boss):
    room = hub.room("room", ana, boss)
    seq = boss.say(room, "Ship it", title="Ship", status="open", to=["ana"])["seq"]
    ana.put("/channels/room/store/claim:ship", value={"owner": "ana", "next_step": "Tag it"})
    report = agora("doctor").out
    assert f"request room#{seq} from boss" in report
    assert re.search(r"working on claim:ship in room .*next: Tag it", report)
    assert len(agora_here("doctor", "--as", "ana", "--json").json["seats"]) == 1
    assert "index is rebuilt" in agora_here("doctor", "--rebuild-search").err
    agora_here("doctor", "--admin-key", "wrong", code=1)
