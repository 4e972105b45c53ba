"""The index follows its sources."""

import base64
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agora_server.search.words import fts, index, indexing, spelling
from testkit.searching import found, search


def clear_index(tx):
    index.of(tx).clear(tx)


def index_entries(hub):
    def entries(tx):
        indexing.catch_up(tx)
        if not tx.is_on_sqlite:
            sql = "SELECT lexeme, number, positions::text FROM search_words, unnest(words)"
            return set(tx.all(sql))
        tx.run("DROP TABLE IF EXISTS temp.e")
        tx.run("CREATE VIRTUAL TABLE temp.e USING fts5vocab(main, search_words, instance)")
        return set(tx.all("SELECT term, doc, col, offset FROM temp.e"))

    return hub.transact(entries)


@pytest.mark.parametrize("was_searched", [True, False])
def test_retracted_words_are_in_no_hit_and_no_entry(hub, ana, room, was_searched):
    asks = [{"id": "1", "text": "zorbask 秘密"}]
    posted = ana.say(room, "zorbBody zorbé", title="zorbtitle", status="open", asks=asks)
    if was_searched:
        assert found(ana, "zorbask") == [posted["id"]]
    ana.post(f"/channels/{room}/messages/{posted['id']}/retract")
    assert found(ana, "zorbask zorbBody zorbe zorbtitle 秘密 retracted") == []
    assert not [term for term, *_ in index_entries(hub) if term.startswith(("zorb", "秘"))]
    assert hub.admin.get("/admin/search/drift")["message_drift"] == 0


def test_only_the_current_text_of_a_source_is_found(hub, ana, ben, room):
    for word in "kelp", "urchin":
        ana.put(f"/channels/{room}/store/decision:d", value=word)
        ana.put(f"/channels/{room}/fs/f", content=word)
        ben.put("/me/about", about=word)
    assert found(ana, "kelp") == []
    assert found(ana, "urchin") == ["decision:d", "ben", "fs/f"]
    ana.delete(f"/channels/{room}/fs/f")
    hub.admin.post("/agents/ben/retire")
    assert found(ana, "urchin") == ["decision:d"]


def test_files_are_searched_as_people_save_them(ana, room):
    ana.put(f"/channels/{room}/fs/a", content="\ufeffkelp\r\nharvest\r\n")
    binary = base64.b64encode(b"kelp").decode()
    ana.put(f"/channels/{room}/fs/b", content_b64=binary, description="an urchin")
    assert found(ana, "kelp") == found(ana, "harvest") == ["fs/a"]
    assert found(ana, "urchin") == ["fs/b"]


def test_a_rebuild_gives_the_index_that_the_writes_gave(hub, ana, ben, room):
    for number in range(indexing.ROWS_AT_A_TIME + 5):
        posted = ana.say(room, f"parseUser{number} café 迁移")
        if number % 3 == 0:
            ana.post(f"/channels/{room}/messages/{posted['id']}/retract")
        ana.put(f"/channels/{room}/store/decision:{number % 4}", value=f"choice {number}")
    ben.put("/me/about", about="diver")
    kept = index_entries(hub)
    assert hub.admin.post("/admin/search/rebuild")["docs"]["decision"] == 4
    assert index_entries(hub) == kept


def test_drift_shows_a_damaged_index_and_a_rebuild_mends_it(hub, ana, room):
    posted = ana.say(room, "kelp")
    assert hub.admin.get("/admin/search/drift")["message_drift"] == 0
    hub.transact(clear_index)
    drift = hub.admin.get("/admin/search/drift")
    assert drift["message_drift"] == drift["expected_messages"] > 0
    hub.admin.post("/admin/search/rebuild")
    assert found(ana, "kelp") == [posted["id"]]


def test_a_new_spelling_rebuilds_the_index_at_start(hub, ana, room, monkeypatch):
    posted = ana.say(room, "kelp")
    hub.transact(indexing.catch_up)
    hub.transact(clear_index)
    monkeypatch.setattr(spelling, "VERSION", "next")
    hub.restart()
    assert found(ana, "kelp") == [posted["id"]]


@pytest.mark.sqlite
def test_a_full_disk_leaves_search_answering_and_saying_so(hub, ana, room, monkeypatch):
    old = ana.say(room, "kelp")
    assert found(ana, "kelp") == [old["id"]]
    ana.say(room, "kelp again")

    def no_room(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(fts, "add", no_room)
        report = search(ana, "kelp")
    assert report["messages"]["total"] == 1
    assert "newest messages were not searched" in report["notice"]
    assert len(found(ana, "kelp")) == 2


def test_a_heartbeat_leaves_the_document_and_so_its_vector_as_they_are(hub, ana, room):
    path = f"/channels/{room}/store/claim:kelp"
    first = ana.put(path, value={"owner": "ana"})
    assert ana.put(path, value={"owner": "ana"})["updated_at"] > first["updated_at"]
    assert ana.get("/search", q="kelp")["work"]["hits"][0]["created_at"] == first["updated_at"]


def test_a_search_writes_only_if_it_might_find_a_row_that_waits(hub, ana, ben, room):
    hub.room("elsewhere", ben)
    ben.say("elsewhere", "urchins")
    hub.transact(indexing.catch_up)
    posted = ana.say(room, "The parseKelpFile ponies")
    ben.say("elsewhere", "urchins")
    indexed = hub.transact(lambda tx: index.of(tx).message_count(tx))
    assert found(ana, "urchin") == []
    assert hub.transact(lambda tx: index.of(tx).message_count(tx)) == indexed
    assert found(ana, "urchin pony") == [posted["id"]]


ENDINGS = ["s", "ies", "sses", "eed", "ed", "ing", "y", "e", "ll", "ly", "ness", "logi"]
ENDINGS += ["ational", "ization", "bility", "iviti"]
SYLLABLES = ["a", "b", "sk", "fil", "hop", "rel", "Http", "É", "ß", "ı", "ﬁ", "Σ", "秘", "-", "2"]
endings = st.lists(st.sampled_from(ENDINGS), max_size=2).map("".join)


@given(st.lists(st.sampled_from(SYLLABLES), min_size=1, max_size=3).map("".join), endings, endings)
def test_a_text_that_matches_a_term_has_its_trace(start, one, other):
    spelled = " ".join(fts.spelled((0, "", start + one))[1:])
    for term in (start + one, start + other):
        if fts.stems(term) & set(fts.words_in(spelled)):
            assert fts.traces([term]).search(spelled)
