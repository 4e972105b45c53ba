"""Both sides of four of the five dialect rules. The fifth is with the reputation tests."""

import pytest

NOTICE = {"kind": "job", "key": "build-1"}


@pytest.fixture(params=["agora", "agorahub"])
def strict(request):
    return request.param == "agora"


@pytest.fixture
def hub(start_hub, strict):
    return start_hub(dialect="agora" if strict else "agorahub")


@pytest.fixture
def board(ana, room):
    ana.put(f"/channels/{room}/store/channel:meta", value={"traffic_policy": "noticeboard"})
    return f"/channels/{room}/messages"


def test_blocked_without_an_ask_or_an_addressee(ana, room, strict):
    ask = {"id": "1", "text": "Access, please"}
    for fields in {}, {"to": ["ben"]}, {"asks": [ask]}:
        answer = ana.send("POST", f"/channels/{room}/messages", json={"status": "blocked"} | fields)
        assert answer.status_code == (400 if strict else 200)
    assert ana.say(room, status="blocked", asks=[ask | {"to": ["ben"]}])["status"] == "blocked"


def test_a_plain_root_on_a_noticeboard(ben, boss, board, room, strict):
    answer = ben.send("POST", board, json={"body": "hello"})
    assert answer.status_code == (400 if strict else 200)
    assert ("notice=" in answer.text) == strict
    boss.post(f"/channels/{room}/join")
    assert ben.post(board, reply_to=boss.post(board, body="An operator may")["id"])


def test_a_notice_key_from_another_sender(ana, ben, board, strict, refused):
    first = ana.post(board, notice=NOTICE)
    with refused("already_posted", first["id"]):
        ana.post(board, notice=NOTICE)
    assert ben.send("POST", board, json={"notice": NOTICE}).status_code == (409 if strict else 200)
    ana.post(f"{board}/{first['id']}/retract")
    assert ana.post(board, notice=NOTICE)


def test_how_commons_is_born(ana, strict):
    info = ana.get("/channels/commons/info")
    assert info["meta"] == ({"traffic_policy": "noticeboard"} if strict else None)
    assert (info["charter"] is not None) == strict
