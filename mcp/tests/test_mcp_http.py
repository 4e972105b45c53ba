"""The endpoint on the hub's port."""

import asyncio
import subprocess
import sys

import pytest

from testkit.hub import Caller
from testkit.mcp_clients import connect
from testkit.process import HubProcess

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def ping(caller, path="/mcp", **headers):
    accept = {"Accept": "application/json, text/event-stream"}
    return caller.send("POST", path, accept | headers, json=PING)


async def test_two_seats_of_a_real_hub_process_never_see_each_others_identity():
    with HubProcess() as hub:
        async with connect("http", hub.seat("ana")) as ana, connect("http", hub.seat("ben")) as ben:
            answers = await asyncio.gather(*(seat.whoami() for seat in [ana, ben] * 15))
        assert [answer.json["id"] for answer in answers] == ["ana", "ben"] * 15
        hub.process.terminate()
        hub.process.wait()
        assert "Traceback" not in hub.log.read_text()


def test_only_a_seats_key_gets_in(hub, ana, monkeypatch):
    monkeypatch.setenv("AGORA_API_KEY", ana.key)
    for caller in (hub.anonymous, hub.admin, Caller(hub, "agora_wrong")):
        answer = ping(caller)
        assert (answer.status_code, answer.headers["WWW-Authenticate"][:6]) == (401, "Bearer")
    assert ping(ana).json()["result"] == {}
    ana.post("/me/rotate-key")
    assert ping(ana).status_code == 401


@pytest.mark.parametrize(
    ("origin", "status"),
    [("https://app.example", 200), ("OWN", 200), ("https://other.example", 403), ("null", 403)],
)
def test_a_browser_needs_an_allowed_origin(start_hub, origin, status):
    hub = start_hub(cors_origins=("https://app.example",))
    assert ping(hub.seat("ana"), Origin=origin.replace("OWN", hub.url)).status_code == status


def test_any_host_name_works_but_is_no_reason_to_trust_an_origin(ana):
    assert ping(ana, Host="hub.example").status_code == 200
    assert ping(ana, Host="hub.example", Origin="http://hub.example").status_code == 403


def test_other_methods_and_profiles_are_refused(ana):
    assert ana.send("GET", "/mcp").status_code == 405
    assert "all or core" in ping(ana, "/mcp?profile=tiny").json()["error"]["message"]


async def test_attachments_never_touch_the_hubs_disk(ana, room, home):
    async with connect("http", ana) as seat:
        upload = await seat.refusal("put_attachment", channel=room, file_path=str(home / "x"))
        stored = await seat.put_attachment(channel=room, filename="a.txt", content="héllo\r\n")
        wanted = {"channel": room, "attachment_id": stored.json["id"]}
        download = await seat.refusal("read_attachment", download_path="a.txt", **wanted)
        assert (await seat.read_attachment(**wanted)).fenced[0].endswith("---\nhéllo\r\n")
        bad = {"filename": "a", "content": "not base64!", "encoding": "base64"}
        assert "base64" in (await seat.refusal("put_attachment", channel=room, **bad))["detail"]
    assert "no argument" in upload["detail"] and "no argument" in download["detail"]
    assert not (home / "downloads").exists()


def test_starting_a_hub_imports_nothing_of_mcp():
    check = "import sys, agora_cli.hosting.up; assert not {'mcp', 'agora_mcp'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
