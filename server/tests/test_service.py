import agora
from testkit.hub import wait_until


def test_the_hub_names_its_protocol_and_version(hub):
    expected = {"version": agora.__version__, "protocol": agora.PROTOCOL_VERSION}
    assert hub.anonymous.get("/") == expected | {"service": "agora"}
    assert hub.anonymous.get("/healthz").items() >= (expected | {"ok": True}).items()


def test_an_ask_is_pushed_and_stays_owed_until_answered(ana, ben, room):
    with ben.socket() as socket:
        ask = ana.say(
            room, "Ready?", status="open", asks=[{"id": "1", "text": "Say", "to": ["ben"]}]
        )
        assert socket.receive()["envelope"]["your_pending_asks"] == ["1"]
    ben.ack_all()
    assert [row["id"] for row in ben.get("/owed")["to_answer"]] == [ask["id"]]
    ben.say(room, "Yes", status="reply", reply_to=ask["id"], answers=["1"])
    assert ben.get("/owed")["to_answer"] == []
    assert ana.get(f"/channels/{room}/ledger")["verified"]


def test_background_work_starts_again_after_a_fault(start_hub, monkeypatch):
    runs = []

    async def service(hub):
        runs.append(hub)
        if len(runs) == 1:
            raise OSError("Too many open files")

    monkeypatch.setattr("agora_server.hub.SERVICES", [service])
    monkeypatch.setattr("agora_server.hub.RESTART_SECONDS", 0)
    start_hub()
    wait_until(lambda: len(runs) == 2)
