"""What files and attachments take of the disk, and how it is given back."""

import base64
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from agora_server.records import blobs, space
from testkit.hub import wait_until
from testkit.stored_home import HOMES

ACCESS = {"prune": "admin"}

MIB = 2**20
UPLOADS = "/channels/room/attachments"


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def stored_bytes(hub):
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return hub.transact(lambda tx: tx.value(sql))


@pytest.mark.sqlite
def test_equal_content_is_stored_once_and_a_retry_still_gets_all_of_it(hub, ana, room):
    body = {"content_b64": base64.b64encode(noise(MIB)).decode()}

    def save(number):
        path, key = f"/channels/room/fs/{number % 2}.bin", {"Idempotency-Key": str(number)}
        return ana.call("PUT", path, body, key)

    before = stored_bytes(hub)
    saved = [save(number) for number in range(6)]
    assert stored_bytes(hub) - before < 1.2 * MIB
    assert save(2) == saved[2] == ana.get("/channels/room/fs/0.bin", version=2)


def test_files_have_a_quota_that_equal_content_and_deletions_do_not_meet(start_hub, refused):
    hub = start_hub(max_channel_file_bytes=10_000)
    ana = hub.seat("ana")
    hub.room("room", ana), hub.room("other", ana)
    for path in "a", "a", "b":
        ana.put(f"/channels/room/fs/{path}", content="x" * 6000)
    with refused("file_quota", "agora prune"):
        ana.put("/channels/room/fs/a", content="y" * 6000)
    ana.put("/channels/other/fs/a", content="y" * 6000)
    assert ana.delete("/channels/room/fs/b")["deleted"]


@pytest.mark.sqlite
def test_an_upgrade_merges_equal_versions_and_counts_the_space(home, start_hub):
    shutil.copy(HOMES / "format-5" / "agora.db", home)
    with closing(sqlite3.connect(home / "agora.db")) as old, old:
        for number, content in enumerate([b"same", b"", b"same", None], 1):
            sql = (
                "INSERT INTO file_versions VALUES ('old', 'a', ?, 'ana', 1, '', '', 0, ?, NULL, ?)"
            )
            old.execute(sql, [number, len(content or ""), content])
        (attached,) = old.execute("SELECT sum(size) FROM blobs WHERE channel = 'ship'").fetchone()

    def look(tx):
        contents = tx.column("SELECT content FROM file_contents WHERE channel = 'old'")
        used = space.used(tx, "old", "files"), space.used(tx, "ship", "attachments")
        return sorted(contents), used

    assert start_hub().transact(look) == ([b"", b"same"], (4, attached))


def test_an_upload_in_pieces_is_whole_and_goes_whole(hub, ana, room, monkeypatch):
    def pieces():
        return hub.transact(lambda tx: tx.value("SELECT count(*) FROM blob_pieces"))

    put_piece, content = blobs.put_piece, noise(3 * blobs.PIECE_BYTES + 1)
    writers = []

    def swept_midway(tx, upload, number):
        if len(writers) == 2:
            assert blobs.drop_stray_pieces(tx) == 2
        writers.append(tx)
        put_piece(tx, upload, number)

    monkeypatch.setattr(blobs, "put_piece", swept_midway)
    blob = ana.send("POST", UPLOADS, content=content).json()
    assert len(set(writers[:3])) == 3
    hub.transact(lambda tx: put_piece(tx, blobs.Upload(room, "broke off", content), 1))
    hub.advance(3600)
    assert pieces() == 3
    assert ana.send("GET", f"{UPLOADS}/{blob['id']}").content == content
    post = ana.say(room, attachments=[{"id": blob["id"]}])
    ana.post(f"/channels/room/messages/{post['id']}/retract")
    wait_until(lambda: pieces() == 0)


def test_pruning_frees_what_it_counted_and_keeps_all_that_is_in_use(hub, ana, room, monkeypatch):
    def used():
        return hub.transact(
            lambda tx: space.used(tx, room, "files") + space.used(tx, room, "attachments")
        )

    def readable(path):
        found = (
            ana.send("GET", f"/channels/room/fs/{path}", params={"version": n}) for n in range(9)
        )
        return [it.json()["version"] for it in found if it.is_success]

    monkeypatch.setattr("agora_server.actions.pruning.ROWS_AT_A_TIME", 2)
    odd = 'é "x".md'
    for content in "1", "22", "333", "4444", "1":
        for path in "a", odd, "gone", "channel/charter.md":
            ana.put(f"/channels/room/fs/{path}", content=content if path == "a" else path + content)
    ana.delete("/channels/room/fs/gone")
    carried, named, stored, unused = (
        ana.send("POST", UPLOADS, content=noise(10, seed)).json()["id"] for seed in range(4)
    )
    ana.say(room, f"é{named}", attachments=[{"id": carried}])
    ana.say(room, data={"evidence": [{"kind": "fs", "ref": f"{odd}@2"}]})
    ana.put("/channels/room/store/notes", value={"see": [stored, "a@3"]})
    hub.advance(100)
    ana.put("/channels/room/fs/gone", content="back")
    ana.put(f"/channels/room/fs/{odd}", content="replaced just now")
    fresh = ana.send("POST", UPLOADS, content=b"fresh").json()["id"]

    before, counted = used(), hub.admin.post("/admin/prune", older_than=50, dry_run=True)
    assert used() == before
    assert hub.admin.post("/admin/prune", older_than=50) == counted
    assert counted == {"file_versions": 11, "attachments": 1, "bytes": before - used(), "cited": 4}
    assert [readable(path) for path in ("a", odd, "gone")] == [[3, 5], [2, 5, 6], [7]]
    assert readable("channel/charter.md") == [1, 2, 3, 4, 5, 6]
    blob_ids = carried, named, stored, fresh, unused
    assert [it for it in blob_ids if ana.send("GET", f"{UPLOADS}/{it}").is_error] == [unused]
    assert hub.admin.post("/admin/prune", older_than=50)["bytes"] == 0
