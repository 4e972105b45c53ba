import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from testkit.hub import wait_until


def seqs(socket, count):
    return [socket.receive()["envelope"]["seq"] for _ in range(count)]


def test_live_rows_equal_the_backlog_and_the_inbox(hub, ana, ben, room):
    ben.ack_all()
    with ben.socket() as socket:
        socket.send(type="ping")
        socket.receive()
        first = ana.say(room, "x" * 2000, status="open", asks=[{"id": "a", "text": "@ben ok?"}])
        ana.say(room, "y" * 2000)
        live = [socket.receive()["envelope"] for _ in range(2)]
    with ben.socket() as socket:
        socket.send(type="subscribe", channels=[room], since={room: first["seq"] - 1})
        assert socket.receive() == {"type": "subscribed", "channels": [room]}
        assert [socket.receive()["envelope"] for _ in range(2)] == live == ben.get("/inbox")
    assert [envelope["body"] is None for envelope in live] == [False, True]


def test_backlog_and_concurrent_posts_arrive_in_order_without_a_gap(ana, ben, room):
    start = ana.say(room)["seq"]
    with ThreadPoolExecutor(4) as pool:
        posts = [pool.submit(ana.say, room) for _ in range(250)]
        posts[120].result()
        with ben.socket() as socket:
            socket.send(type="subscribe", channels=[room], since={room: start})
            while socket.receive()["type"] != "subscribed":
                pass
            assert seqs(socket, 250) == list(range(start + 1, start + 251))


def test_a_foreign_channel_is_reported_and_the_others_are_served(hub, ana, ben, room):
    hub.room("shut", ana, private=True)
    with ben.socket() as socket:
        socket.send(type="subscribe", channels=["shut", room], since={"shut": 0, room: 0})
        assert socket.receive()["code"] == "not_a_member"
        assert socket.receive()["channels"] == [room]
        assert seqs(socket, 3) == [1, 2, 3]


def test_a_new_dm_and_a_tombstone_need_no_subscription(ana, ben):
    with ben.socket() as theirs, ana.socket() as own:
        sent = ana.post("/dms/ben/messages", body="oops")
        assert seqs(theirs, 2) == [1, 2]
        ana.post(f"/channels/{sent['channel']}/messages/{sent['id']}/retract")
        assert theirs.receive()["envelope"]["body"] == "[retracted by ana]"
        assert seqs(own, 2) == [1, 2]


def test_frames_post_and_ack(ana, ben, room):
    with ana.socket() as socket:
        socket.send(type="post", channel=room, body="hi")
        assert socket.receive()["id"] == ben.get("/inbox")[-1]["id"]
        socket.send(type="ack", cursors={"commons": 99, room: 99})
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}
    assert ana.get("/inbox") == []


@pytest.mark.parametrize(
    "frame",
    [
        *("{", "[]", "{}", b"\xff", '{"type": "dance"}', '{"type": "post"}', "[" * 5000),
        *('{"type": "presence", "state": "away"}', '{"type": "ack", "cursors": {"a": 1e99}}'),
        '{"type": "post", "channel": "commons", "body": "\\ud83d"}',
    ],
    ids=lambda frame: repr(frame[:30]),
)
def test_a_malformed_frame_gets_an_error_and_the_socket_stays_open(ana, frame):
    with ana.socket() as socket:
        socket.raw.send(frame)
        assert socket.receive()["status"] in (400, 422)
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}


def test_a_long_poll_wakes_on_a_post_and_is_empty_on_time_out(hub, ana, ben, room):
    ben.ack_all()
    assert ben.get("/inbox", wait=0.01) == []
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(ben.get, "/inbox", wait=55)
        hub.wait_for_long_poll("ben")
        ana.say(room, "up")
        assert [envelope["body"] for envelope in poll.result(timeout=30)] == ["up"]


def test_the_notify_line_is_the_documented_one(hub, ana, ben, room):
    sent = ana.say(room, "é" * 300, title="disk", status="open", to=["ben"])
    file = hub.home / "ben-inbox.log"
    assert file.read_text().splitlines()[-1] == (
        f'{{"channel": "room", "seq": 4, "sender": "ana", "id": "{sent["id"]}", "kind": "message", '
        '"status": "open", "title": "disk", "retracted": false, "flags": "to-me,addressed,open", '
        f'"preview": {json.dumps("é" * 200)}}}'
    )
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize("replies", [0, 9])
def test_retraction_scrubs_rotated_notify_files_in_place(start_hub, replies):
    hub = start_hub(notify_rotate_bytes=4000)
    ana, ben = hub.seat("ana"), hub.seat("ben")
    room = hub.room("room", ana, ben)
    secret = ana.say(room, "the-words", title="the-words")
    for _ in range(replies):
        ana.say(room, "the-words", reply_to=secret["id"])
    rotated = hub.home / "ben-inbox.log.1"
    while not rotated.exists():
        ana.say(room, "filler")
    ben.post(f"/channels/{room}/leave")
    before = rotated.read_text()
    ana.post(f"/channels/{room}/messages/{secret['id']}/retract_thread")
    after = rotated.read_text()
    assert "the-words" in before and "the-words" not in after
    assert list(map(len, after.split("\n"))) == list(map(len, before.split("\n")))
    assert sum(json.loads(line)["retracted"] for line in after.splitlines()) == 1 + replies


def test_a_notify_file_that_cannot_be_written_fails_no_post(hub, ana, ben, room, caplog):
    file = hub.home / "ben-inbox.log"
    file.unlink()
    file.mkdir()
    ana.say(room, "one")
    ana.say(room, "two")
    file.rmdir()
    ana.say(room, "three")
    assert [line["preview"] for line in hub.notify_lines("ben")] == ["three"]
    assert caplog.text.count("Cannot write the notify file of ben") == 1


def test_a_kick_drops_what_still_waits_for_the_socket(ana, ben, room, monkeypatch):
    monkeypatch.setattr("agora_server.transport.socket.SUBSCRIBE_GRACE_SECONDS", 60)
    with ben.socket() as socket:
        ana.say(room, "before")
        ana.post(f"/channels/{room}/blocks", agent="ben")
        ana.say(room, "after")
        ana.post("/dms/ben")
        socket.send(type="presence", state="idle")
        assert socket.receive()["envelope"]["channel"] == "dm:ana--ben"


def test_a_socket_that_closes_at_once_does_not_stay_present(hub, ana, ben):
    with ben.socket():
        pass
    hub.advance(601)
    wait_until(lambda: ana.get("/presence/ben")["state"] == "offline")
