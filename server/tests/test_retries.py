from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.hub import Caller

KEY = {"Idempotency-Key": "0d9f6c1e"}


def stored_bytes(hub):
    return b"".join(file.read_bytes() for file in hub.home.glob("agora.db*"))


def test_racing_copies_post_once_and_get_the_same_answer_also_after_a_restart(hub, ana, room):
    def post(_=None):
        return ana.call("POST", f"/channels/{room}/messages", {"body": "once"}, KEY)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(post, range(8)))
    hub.restart()
    assert answers == [post()] * 8
    assert [row["body"] for row in ana.get(f"/channels/{room}/messages")].count("once") == 1


def test_a_key_belongs_to_one_caller_one_request_and_one_day(hub, ana, ben, room, refused):
    path = f"/channels/{room}/messages"
    first = ana.call("POST", path, {"body": "a"}, KEY)
    assert ben.call("POST", path, {"body": "a"}, KEY)["sender"] == "ben"
    with refused("idempotency_key_reused"):
        ana.call("POST", path, {"body": "b"}, KEY)
    hub.advance(86401)
    assert hub.transact(lambda tx: tx.value("SELECT count(*) FROM first_answers")) == 0
    assert ana.call("POST", path, {"body": "a"}, KEY)["id"] != first["id"]


def test_a_refusal_is_not_remembered(hub, ana, cleo, room, refused):
    with refused("not_a_member"):
        cleo.call("POST", f"/channels/{room}/messages", {}, KEY)
    cleo.post(f"/channels/{room}/join")
    assert cleo.call("POST", f"/channels/{room}/messages", {}, KEY)["sender"] == "cleo"


def test_a_repeat_does_not_bring_back_retracted_words(ana, room):
    path = f"/channels/{room}/messages"
    first = ana.call("POST", path, {"body": "oops"}, KEY)
    tombstone = ana.post(f"{path}/{first['id']}/retract")
    assert ana.call("POST", path, {"body": "oops"}, KEY) == tombstone


@pytest.mark.sqlite
def test_a_repeat_shows_a_new_key_again_yet_the_database_does_not_hold_it(hub):
    token = hub.admin.call("POST", "/join-tokens", {"agent_id": "dan"}, KEY)
    assert hub.admin.call("POST", "/join-tokens", {"agent_id": "dan"}, KEY) == token
    joined = hub.anonymous.call("POST", "/join", {"token": token["token"]}, KEY)
    assert hub.anonymous.call("POST", "/join", {"token": token["token"]}, KEY) == joined
    for secret in token["token"].partition(".")[2], joined["api_key"], hub.admin_key:
        assert secret.encode() not in stored_bytes(hub)


def test_a_lost_answer_to_a_rotation_loses_neither_the_seat_nor_exactly_once(
    hub, ana, room, refused
):
    path, post_key = f"/channels/{room}/messages", {"Idempotency-Key": "post"}
    posted = ana.call("POST", path, {}, post_key)
    rotated = ana.call("POST", "/me/rotate-key", headers=KEY)
    assert ana.call("POST", "/me/rotate-key", headers=KEY) == rotated
    with refused("unknown_key"):
        ana.call("POST", path, {}, post_key)
    assert Caller(hub, rotated["api_key"]).call("POST", path, {}, post_key) == posted
