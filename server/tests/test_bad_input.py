import json
import resource
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from testkit.hub import Socket
from testkit.process import HubProcess

MIB = 2**20

POISON = {
    "surrogate": '"cut \\ud83d"',
    "nan": "NaN",
    "infinite": "1e309",
    "deep": "[" * 40 + "]" * 40,
    "deeper": "[" * 256 + "]" * 256,
    "bottomless": "[" * 200_000 + "]" * 200_000,
    "endless-integer": "9" * 50_000,
}
ODD = [
    '"a\\u0000b"',
    '"\\ud83d\\ude00\\u2028"',
    str(2**64),
    str(-(10**300)),
    "1e-07",
    "-0.0",
    '{"": []}',
]


@pytest.mark.parametrize("kind", POISON)
def test_a_value_that_could_not_be_read_back_is_refused_by_name(ana, ben, room, kind):
    before = ben.get("/inbox")
    for method, path, field in ("POST", "messages", "data"), ("PUT", "store/decision:x", "value"):
        content = f'{{"{field}": {{"note": {POISON[kind]}}}}}'
        answer = ana.send(method, f"/channels/{room}/{path}", content=content)
        assert answer.status_code in (400, 422)
        assert field in answer.json()["detail"] or kind in ("bottomless", "endless-integer")
    assert ben.get("/inbox") == before
    assert ben.get(f"/channels/{room}/store") == []


def test_settings_and_text_that_cannot_be_stored_are_refused(ana, room):
    sla = b'{"value": {"response_sla_minutes": %s}}'
    for method, path, content in [
        ("PUT", "store/channel:meta", sla % b"1e309"),
        ("PUT", "store/channel:meta", sla % (b"9" * 400)),
        ("POST", "messages", b'{"body": "\xff\xfe"}'),
        ("PUT", "fs/a.md", b'{"content": "\\ud83d"}'),
        ("GET", f"messages?since={2**70}", None),
        ("GET", f"messages/by-seq/{2**70}", None),
    ]:
        assert ana.send(method, f"/channels/{room}/{path}", content=content).status_code in (
            400,
            422,
        )
    assert ana.get(f"/channels/{room}/info")["meta"] is None


@pytest.mark.parametrize("text", ODD, ids=lambda text: text[:12])
def test_odd_but_valid_json_round_trips_exactly(ana, ben, room, text):
    sent = {"v": json.loads(text)}
    ana.say(room, "nul \x00 inside", data=sent)
    ana.put(f"/channels/{room}/store/k", value=sent)
    envelope, ledger = ben.get("/inbox")[-1], ben.get(f"/channels/{room}/ledger")
    copies = [
        envelope["data"],
        ledger["turns"][-1]["data"],
        ben.get(f"/channels/{room}/store/k")["value"],
    ]
    assert list(map(repr, copies)) == [repr(sent)] * 3
    assert (envelope["body"], ledger["verified"]) == ("nul \x00 inside", True)


def test_a_flood_of_faults_is_counted_and_not_described(ana, refused):
    with refused("invalid_request", "20000 places"):
        ana.post("/inbox/ack", cursors={str(n): "" for n in range(20_000)})


def test_a_parameter_with_two_values_is_refused_and_not_guessed(ana, room, refused):
    file = f"/channels/{room}/fs/plan.md"
    ana.put(file, content="A plan")
    with refused("invalid_request", "`expect_version` is given several values"):
        ana.delete(f"{file}?expect_version=7&expect_version=1")
    assert ana.delete(f"{file}?expect_version=1&expect_version=1")["deleted"]


def test_huge_bodies_and_frames_are_refused_in_bounded_memory_and_no_key_is_logged():
    with HubProcess() as hub:
        ana = hub.seat("ana")
        room = hub.room("room", ana)
        token = hub.admin.post("/join-tokens")["token"]
        process = psutil.Process(hub.process.pid)
        # Far less than one of the bodies below.
        cap = process.memory_info().data + 80 * MIB
        process.rlimit(resource.RLIMIT_DATA, (cap, cap))

        for method, path in ("POST", "messages"), ("POST", "attachments"), ("PUT", "fs/big"):
            for content in b"x" * 100 * MIB, (b"x" * MIB for _ in range(100)):
                answer = ana.send(method, f"/channels/{room}/{path}", content=content)
                assert answer.json()["code"] == "request_too_large"

        with socket.create_connection(("127.0.0.1", hub.port)) as raw:
            raw.sendall(b"GET /healthz HTTP/1.1\r\nEndless: ")
            with pytest.raises(ConnectionError):
                raw.sendall(b"x" * 100 * MIB)

        url = f"ws://127.0.0.1:{hub.port}/ws?token="
        with Socket(url + ana.key, "") as ws, pytest.raises(ConnectionClosed):
            ws.raw.send("x" * 100 * MIB)
            ws.receive()
        for secret in hub.admin_key, token:
            with pytest.raises(InvalidStatus), Socket(url + secret, ""):
                pass
        for request in (
            f"GET /ws?token={ana.key} HTTP/1.1\r\nUpgrade: websocket\r\n",
            f"GE\0T /{token}",
        ):
            with socket.create_connection(("127.0.0.1", hub.port)) as raw:
                raw.sendall(f"{request}Connection: Upgrade\r\n\r\n".encode())
                assert raw.recv(12).endswith((b" 400", b" 422"))
        assert ana.send("GET", f"/{ana.key}").status_code == 404

        assert isinstance(ana.get("/inbox"), list)
        hub.process.terminate()
        hub.process.wait()
    log = hub.log.read_text()
    assert not any(secret in log for secret in (ana.key, hub.admin_key, token, "Traceback"))
