from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from testkit.hub import Caller


@pytest.mark.parametrize("bad", ["", "Ana", "a--b", "-a", "hub", "all", "a" * 65, "a\n"])
def test_an_invalid_id_is_refused(hub, refused, bad):
    with refused("invalid_agent_id", "agent id"):
        hub.seat(bad)


def test_a_refused_registration_leaves_the_id_free(hub, refused):
    with refused("text_too_long", "mission"):
        hub.seat("ana", mission="x" * 4001)
    assert hub.seat("ana", mission="a\r\n\n\n  b\x00").get("/whoami")["mission"] == "a\n\n  b"
    with refused("agent_exists"):
        hub.seat("ana")


def test_checks_come_in_order_syntax_key_schema_role(hub, ana):
    def status(caller, content):
        return caller.send("POST", "/agents", content=content).status_code

    assert status(hub.anonymous, b"{") == 422
    assert status(hub.anonymous, b"{}") == 401
    assert status(ana, b"{}") == 422
    assert status(ana, b'{"id": "x"}') == 403


def test_bodies_are_strict_but_a_whole_float_is_an_integer(hub, refused):
    with refused("invalid_request", "`operator`"):
        hub.seat("ana", operator="false")
    assert hub.admin.post("/join-tokens", max_uses=2.0, unknown=1)["max_uses"] == 2


def test_a_join_token_registers_and_enters_public_channels(hub, ana):
    hub.room("open", ana)
    hub.room("shut", ana, private=True)
    token = hub.admin.post("/join-tokens", about="remote", channels=["open", "shut", "none"])
    joined = hub.anonymous.post("/join", token=token["token"], agent_id="dan")
    assert (joined["channels_joined"], joined["agent"]["about"]) == (["open"], "remote")
    assert hub.admin.get("/join-tokens")[0]["used_by"] == ["dan"]


def test_join_token_refusals_spend_no_use(hub, ana, refused):
    locked = hub.admin.post("/join-tokens", agent_id="dan", ttl_seconds=60)["token"]
    free = hub.admin.post("/join-tokens")
    with refused("join_token_refused", "join token is locked to 'dan'"):
        hub.anonymous.post("/join", token=locked, agent_id="eve")
    with refused("agent_exists"):
        hub.anonymous.post("/join", token=free["token"], agent_id="ana")
    assert [token["uses"] for token in hub.admin.get("/join-tokens")] == [0, 0]
    hub.advance(61)
    with refused("join_token_refused", "join token expired"):
        hub.anonymous.post("/join", token=locked)
    hub.admin.delete(f"/join-tokens/{free['token_id']}")
    with refused("join_token_refused", "join token revoked"):
        hub.anonymous.post("/join", token=free["token"], agent_id="eve")


def test_a_one_use_token_has_one_winner(hub):
    token = hub.admin.post("/join-tokens")["token"]

    def redeem(n):
        body = {"token": token, "agent_id": f"seat{n}"}
        return hub.anonymous.send("POST", "/join", json=body).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(redeem, range(12))) == [200] + [403] * 11


def test_retiring_and_deleting(hub, ana, ben, room, refused):
    ana.put("/colleagues/ben", note="quick")
    with refused("agent_not_retired"):
        hub.admin.delete("/agents/ben")
    assert hub.admin.post("/agents/ben/retire")["evicted_from"] == ["commons", room]
    with refused("seat_retired"):
        ben.get("/whoami")
    hub.admin.delete("/agents/ben/retire")
    assert not any(row["member"] for row in ben.get("/channels"))
    hub.admin.post("/agents/ben/retire")
    hub.admin.delete("/agents/ben")
    with refused("unknown_key"):
        ben.get("/whoami")
    with refused("agent_exists"):
        hub.seat("ben")
    assert ana.get("/colleagues") == []


def test_rotation_keeps_rooms_and_debts_and_ends_the_old_key(hub, ana, ben, room, refused):
    ask = ana.say(room, "?", status="open", to=["ben"])
    renewed = Caller(hub, ben.post("/me/rotate-key")["api_key"])
    with refused("unknown_key"):
        ben.get("/whoami")
    assert renewed.get("/owed")["to_answer"][0]["id"] == ask["id"]


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/admin/agents/ben/rotate-key", {}, "key-rotated"),
        ("/agents/ben/retire", {}, "retired"),
        ("/hub/blocks", {"agent": "ben"}, "hub-blocked"),
    ],
)
def test_an_ended_key_loses_its_sockets_and_long_polls(hub, ben, boss, path, body, reason):
    ben.ack_all()
    with ThreadPoolExecutor(1) as pool, ben.socket() as socket:
        poll = pool.submit(ben.send, "GET", "/inbox?wait=55")
        hub.wait_for_long_poll("ben")
        (boss if body else hub.admin).post(path, **body)
        assert poll.result(timeout=30).status_code in (401, 403)
        with pytest.raises(ConnectionClosed) as closed:
            socket.receive()
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4403, reason)
    with pytest.raises(InvalidStatus, match="403"), ben.socket():
        pass


def test_presence_follows_sockets_and_requests(hub, ana, ben):
    def state():
        return ana.get("/presence/ben")["state"]

    assert state() == "offline"
    ben.get("/whoami")
    assert state() == "active"
    hub.advance(601)
    assert state() == "offline"
    ben.call("GET", "/owed", headers={"X-Agora-Reception": "arm"})
    hub.advance(2000)
    assert state() == "active"
    with ben.socket() as socket:
        socket.send(type="presence", state="working")
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}
        assert state() == "working"


def test_deleting_a_seat_erases_every_kind_of_receipt(hub, ben, boss):
    ruling = {"text": "Be brief.", "scope": ["*"], "source_message_id": "x"}
    boss.put("/channels/commons/store/ruling:brief", value=ruling)
    ben.post("/channels/commons/ruling-acks", keys=["ruling:brief"])
    ben.get(f"/channels/commons/messages/{boss.say('commons')['id']}")
    ben.get("/charter")

    def counts(tx):
        tables = "cursors", "receipts", "charter_receipts", "ruling_receipts"
        return [tx.value(f"SELECT count(*) FROM {table} WHERE seat = 'ben'") for table in tables]

    assert all(hub.transact(counts))
    hub.admin.post("/agents/ben/retire")
    hub.admin.delete("/agents/ben")
    assert not any(hub.transact(counts))
