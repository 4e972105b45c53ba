"""The endpoint on the hub's port."""

import asyncio
import base64
import errno
import socket
import subprocess
import sys
import time

import pytest

from agora_generated import limits
from agora_server.transport import decoding
from testkit.hub import Caller, wait_until
from testkit.mcp_clients import connect, raw_http
from testkit.process import HubProcess


def ping(caller, **options):
    return raw_http(caller, "ping", **options)


async def test_two_seats_of_a_real_hub_process_never_see_each_others_identity():
    with HubProcess() as hub:
        async with connect("http", hub.seat("ana")) as ana, connect("http", hub.seat("ben")) as ben:
            answers = await asyncio.gather(*(seat.whoami() for seat in [ana, ben] * 15))
        assert [answer.json["id"] for answer in answers] == ["ana", "ben"] * 15
        hub.process.terminate()
        hub.process.wait()
        assert "Traceback" not in hub.log.read_text()


@pytest.mark.parametrize(
    ("step", "status"), [("RemoteSeats", 503), ("StreamableHTTPSessionManager.run", 500)]
)
def test_it_recovers_from_a_fault_at_the_first_request(ana, monkeypatch, step, status):
    def short_of_descriptors(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    with monkeypatch.context() as patch:
        patch.setattr(f"agora_mcp.endpoint.{step}", short_of_descriptors)
        assert ping(ana, Connection="close").status_code == status
    assert ping(ana).json()["result"] == {}


def test_a_seats_large_requests_take_turns_and_one_that_stalls_loses_its_turn(
    hub, ana, monkeypatch
):
    turns, seconds_for = [], decoding.seconds_for

    def brief_for_the_first(size):
        turns.append(time.monotonic())
        return 0.5 if len(turns) == 1 else seconds_for(size)

    monkeypatch.setattr(decoding, "seconds_for", brief_for_the_first)
    head = (
        f"POST /mcp HTTP/1.1\r\nAuthorization: Bearer {ana.key}\r\nContent-Length: 900000\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", hub.port)) as stalled:
        stalled.sendall(head.encode() + b" " * 100_000)
        wait_until(lambda: turns)
        assert ping(ana, params={"_meta": {"padding": "x" * 900_000}}).json()["result"] == {}
    assert turns[1] >= turns[0] + 0.49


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
    assert "all or core" in ping(ana, path="/mcp?profile=tiny").json()["error"]["message"]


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


async def test_a_voter_is_told_of_an_unreadable_ballot_while_the_chair_is_away(
    ana, ben, room, monkeypatch
):
    monkeypatch.setattr("agora_mcp.remote_seats.TALLY_SECONDS", 0.05)
    async with connect("http", ana) as chair:
        opened = (await chair.open_vote(channel=room, topic="Day?", options=["Mon", "Fri"])).json
    ballot = ben.post("/dms/ana/messages", body=f"vote {opened['tag']}: Sun")
    direct = f"/channels/{ballot['channel']}/messages"
    (receipt,) = await asyncio.to_thread(wait_until, lambda: ben.get(direct, since=ballot["seq"]))
    assert receipt["body"].startswith("BALLOT NOT COUNTED")


async def test_a_chairs_first_request_after_a_restart_resumes_its_votes(
    hub, ana, ben, room, monkeypatch
):
    async with connect("http", ana) as chair:
        opened = (await chair.open_vote(channel=room, topic="Day?", options=["Mon", "Fri"])).json
    await asyncio.to_thread(hub.restart)
    monkeypatch.setattr("agora_mcp.remote_seats.TALLY_SECONDS", 0.05)
    ballot = ben.post("/dms/ana/messages", body=f"vote {opened['tag']}: Sun")
    raw_http(ana, "tools/list")
    direct = f"/channels/{ballot['channel']}/messages"
    (receipt,) = await asyncio.to_thread(wait_until, lambda: ben.get(direct, since=ballot["seq"]))
    assert receipt["body"].startswith("BALLOT NOT COUNTED")


def test_a_request_has_room_for_the_largest_attachment_and_little_more(ana, room):
    def upload(size):
        content = base64.b64encode(bytes(size)).decode()
        file = {"channel": room, "filename": "a", "content": content, "encoding": "base64"}
        return raw_http(ana, "tools/call", {"name": "put_attachment", "arguments": file})

    assert not upload(limits.ATTACHMENT_BYTES).json()["result"]["isError"]
    assert upload(limits.ATTACHMENT_BYTES * 5 // 4).status_code == 413


def test_starting_a_hub_imports_nothing_of_mcp():
    check = "import sys, agora_cli.hosting.up; assert not {'mcp', 'agora_mcp'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
