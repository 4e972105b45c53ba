"""What is retracted is in no byte of the database, of its log or of a later backup."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from agora_server.search.words import indexing
from testkit.cli import agora_here
from testkit.hub import wait_until
from testkit.stored_home import HOMES

# Its first letter starts no other term, so the index stores it whole. Stemming leaves it alone.
WORDS, CONTENT = "xq7zebrafinch", b"okapi-bytes" * 2000


def traces(*files):
    held = b"".join(file.read_bytes() for file in files)
    return [mark for mark in (WORDS[1:].encode(), CONTENT[:22]) if mark in held]


def share(seat, room):
    path = f"/channels/{room}/attachments"
    blob = seat.send("POST", path, content=CONTENT, params={"filename": WORDS}).json()
    fields = {"title": WORDS, "data": {"note": WORDS}, "attachments": [{"id": blob["id"]}]}
    return seat.say(room, f"{WORDS} {WORDS}-12 " * 500, **fields)


def retract(seat, post):
    seat.post(f"/channels/{post['channel']}/messages/{post['id']}/retract")


@pytest.mark.parametrize("other_words", [0, 60_000])
def test_neither_the_words_nor_the_attachment_are_left(hub, ana, room, tmp_path, other_words):
    draw, post = random.Random(1), share(ana, room)
    for _ in range(other_words // 5000):
        ana.say(room, " ".join(f"{draw.getrandbits(40):x}" for _ in range(5000)))
        hub.transact(indexing.catch_up)
    ana.say(room, "giraffe")
    ana.get("/search", q=WORDS)
    assert len(traces(*hub.home.glob("agora.db*"))) == 2

    retract(ana, post)
    agora_here("backup", tmp_path / "snapshot.db")

    assert traces(tmp_path / "snapshot.db") == []
    hub.advance(5)
    assert traces(*hub.home.glob("agora.db*")) == []
    hub.stop()
    agora_here("restore", tmp_path / "snapshot.db")
    hub.start()
    assert ana.get(f"/channels/{room}/ledger")["verified"]
    assert "giraffe" in str(ana.get("/search", q="giraffe")["messages"])


@pytest.mark.parametrize("stops_first", [False, True])
def test_the_pieces_of_a_large_attachment_follow_at_once_or_at_the_next_start(
    hub, ana, room, tmp_path, monkeypatch, stops_first
):
    monkeypatch.setattr("agora_server.records.blobs.PIECE_BYTES", 5000)
    if stops_first:
        monkeypatch.setattr("agora_server.records.blobs.drop_a_piece", lambda *_, **__: False)
    retract(ana, share(ana, room))
    agora_here("backup", tmp_path / "snapshot.db")
    assert traces(tmp_path / "snapshot.db") == []
    if stops_first:
        assert CONTENT[:22] in traces(*hub.home.glob("agora.db*"))
        hub.restart()
    wait_until(lambda: CONTENT[:22] not in traces(*hub.home.glob("agora.db*")))


def test_the_quota_is_freed_with_the_last_message_that_holds_an_attachment(start_hub):
    hub = start_hub(max_channel_attachment_bytes=len(CONTENT))
    ana, path = hub.seat("ana"), "/channels/room/attachments"
    hub.room("room", ana)
    for post in share(ana, "room"), share(ana, "room"):
        assert ana.send("POST", path, content=b"more").is_error
        retract(ana, post)
    assert ana.send("POST", path, content=b"more").is_success


def test_a_votes_result_goes_with_the_vote(hub, ana, room, tmp_path):
    vote = {"topic": WORDS, "options": [WORDS, "no"], "tag": "v-1", "closes_at": hub.now() + 60}
    root = ana.say(room, status="open", data={"vote": vote})
    hub.advance(120)
    assert WORDS in ana.get(f"/channels/{room}/messages")[-1]["body"]
    retract(ana, root)
    agora_here("backup", tmp_path / "snapshot.db")
    assert traces(tmp_path / "snapshot.db", *hub.home.glob("*-inbox.log")) == []
    assert ana.get(f"/channels/{room}/ledger")["verified"]


def test_what_format_1_kept_is_erased(home, start_hub, tmp_path):
    shutil.copy(HOMES / "format-1" / "agora.db", home)
    blob = "ab" * 32
    with closing(sqlite3.connect(home / "agora.db")) as old, old:
        old.execute("PRAGMA secure_delete = OFF")
        sql = "UPDATE messages SET body = ?, data = ? WHERE retracted_at IS NOT NULL"
        assert old.execute(sql, [WORDS, f'{{"see": "{blob}"}}']).rowcount == 1
        old.execute(
            "INSERT INTO blobs VALUES ('ship', ?, 'a', 'b', 1, 'ben', 1, ?)", [blob, CONTENT]
        )
        old.execute("INSERT INTO properties VALUES ('freed', ?)", [WORDS * 5000])
        old.execute("DELETE FROM properties WHERE name = 'freed'")

    agora_here("backup", tmp_path / "snapshot.db")
    assert traces(tmp_path / "snapshot.db") == []
    start_hub().advance(5)
    assert traces(*home.glob("agora.db*")) == []
