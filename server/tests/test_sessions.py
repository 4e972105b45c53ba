import pytest
from websockets.exceptions import ConnectionClosed

from agora_generated import limits
from testkit.hub import Caller

ACCESS = {
    "create_sign_in_link list_sessions end_sessions": "seats",
    "open_session": {"who": "anyone", "status": 403},
}


def sign_in(seat, **wanted):
    link = seat.post("/me/sign-in-links", **wanted)["token"]
    return Caller(seat.hub, seat.hub.anonymous.post("/sessions", token=link)["token"], seat.id)


def test_a_link_and_a_session_expire(hub, ana, refused):
    link, session = ana.post("/me/sign-in-links"), sign_in(ana, session_seconds=3600)
    hub.advance(limits.SIGN_IN_LINK_SECONDS)
    with refused("sign_in_refused"):
        hub.anonymous.post("/sessions", token=link["token"])
    with session.socket() as socket:
        hub.advance(3600)
        with pytest.raises(ConnectionClosed, match="session-ended"):
            socket.receive()
    with refused("unknown_key", "agora console"):
        session.get("/whoami")


def test_a_session_is_no_link(hub, ana, refused):
    with refused("sign_in_refused"):
        hub.anonymous.post("/sessions", token=sign_in(ana).key)


@pytest.mark.parametrize("ending", ["rotation", "ban", "retirement", "all"])
def test_what_shuts_a_seat_out_ends_its_sessions_and_links(hub, ana, boss, refused, ending):
    session, link, others = sign_in(ana), ana.post("/me/sign-in-links"), sign_in(boss)
    if ending == "rotation":
        ana.post("/me/rotate-key")
    elif ending == "ban":
        boss.post("/hub/blocks", agent="ana")
        boss.delete("/hub/blocks/ana")
    elif ending == "retirement":
        boss.post("/agents/ana/retire")
        boss.delete("/agents/ana/retire")
    else:
        assert ana.delete("/me/sessions") == {"ended": 1}
    with refused("unknown_key"):
        session.get("/whoami")
    with refused("sign_in_refused"):
        hub.anonymous.post("/sessions", token=link["token"])
    assert others.get("/whoami")["id"] == "boss"


def test_ending_one_session_leaves_the_seats_other_sockets(ana, ben):
    first, second = sign_in(ana), sign_in(ana)
    ended = next(it["id"] for it in first.get("/me/sessions") if it["current"])
    assert ben.delete("/me/sessions", session_id=ended) == {"ended": 0}
    with second.socket() as kept, ana.socket() as own:
        ana.delete("/me/sessions", session_id=ended)
        for socket in kept, own:
            socket.send(type="ping")
            assert socket.receive() == {"type": "pong"}


def test_a_session_outlasts_a_restart_and_its_socket_is_no_presence(hub, ana, boss, refused):
    session = sign_in(ana)
    hub.restart()
    with session.socket() as socket:
        socket.send(type="watch")
        socket.receive()
        assert boss.get("/presence/ana")["state"] == "offline"
    with refused("operator_required"):
        session.get("/admin/missions")
    assert sign_in(boss).get("/admin/missions")


def test_one_session_too_many_ends_the_oldest(ana, monkeypatch, refused):
    monkeypatch.setattr(limits, "SESSIONS_PER_SEAT", 2)
    oldest, kept, _ = (sign_in(ana) for _ in range(3))
    assert len(kept.get("/me/sessions")) == 2
    with refused("unknown_key"):
        oldest.get("/whoami")
