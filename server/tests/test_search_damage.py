"""A damaged page of the search index stops searches and nothing else."""

import sqlite3
from contextlib import closing

import pytest

from agora_server.offline import backups
from testkit.hub import wait_until
from testkit.searching import found

pytestmark = pytest.mark.sqlite

PARTS = ("words_data", "words_docsize", "words_config", "messages", "documents")


def zero_a_page(hub, table):
    hub.stop()
    with closing(sqlite3.connect(hub.settings.database)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        root = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(root, [table]).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with hub.settings.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


@pytest.fixture
def old(ana, room):
    posted = ana.say(room, "kelp")["id"]
    ana.put(f"/channels/{room}/store/decision:old", value="kelp")
    assert len(found(ana, "kelp")) == 2
    return posted


@pytest.mark.parametrize("part", PARTS)
def test_writes_go_on_until_a_rebuild_mends_it(hub, ana, room, old, refused, caplog, part):
    zero_a_page(hub, f"search_{part}")
    hub.start()
    ana.put(f"/channels/{room}/store/decision:new", value="kelp")
    ana.post(f"/channels/{room}/messages/{old}/retract")
    wait_until(lambda: hub.anonymous.get("/healthz")["db"] == "damaged")
    new = ana.say(room, "kelp")["id"]
    assert "search index is damaged" in caplog.text
    hub.restart()
    assert "--rebuild-search" in hub.anonymous.get("/healthz")["damage"]
    assert "search index" in hub.admin.get("/admin/doctor")["hub"]["damage"]
    with refused("storage_unavailable", "--rebuild-search"):
        found(ana, "kelp")

    hub.admin.post("/admin/search/rebuild")
    assert found(ana, "kelp") == ["decision:new", "decision:old", new]
    assert hub.transact(lambda tx: tx.column("PRAGMA integrity_check")) == ["ok"]
    hub.restart()
    assert hub.anonymous.get("/healthz")["db"] == "ok"


@pytest.mark.parametrize("met_by", ["posts", "search", "rebuild"])
def test_damage_that_appears_under_a_running_hub(hub, ana, room, old, refused, met_by):
    garble = "UPDATE search_words_data SET block = x'ffffffffffffffffffff' WHERE id = 10"
    hub.transact(lambda tx: tx.run(garble))
    hub.restart()  # empties the caches; the look at the start sees only sound pages
    if met_by == "posts":
        assert len({ana.say(room, f"more {n}")["seq"] for n in range(33)}) == 33
    elif met_by == "search":
        with refused("storage_unavailable"):
            found(ana, "kelp")
    if met_by != "rebuild":
        wait_until(lambda: hub.anonymous.get("/healthz")["db"] == "damaged")
    hub.admin.post("/admin/search/rebuild")
    assert found(ana, "kelp") == ["decision:old", old]


def test_a_backup_leaves_the_damage_out(hub, ana, old, tmp_path):
    zero_a_page(hub, "search_words_data")
    backups.back_up(hub.settings.database, tmp_path / "snapshot.db", lambda _: None)
    (tmp_path / "snapshot.db").replace(hub.settings.database)
    hub.start()
    assert found(ana, "kelp") == ["decision:old", old]


def test_damage_elsewhere_is_not_blamed_on_the_index(hub, ana, ben, old, refused):
    zero_a_page(hub, "notes")
    hub.start()
    with refused("storage_unavailable", "malformed"):
        ana.put("/colleagues/ben", note="kind")
    assert found(ana, "kelp") == ["decision:old", old]
