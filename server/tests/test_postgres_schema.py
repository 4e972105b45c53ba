"""PostgreSQL's schema is SQLite's, holds whatever that one holds, and is upgraded alike."""

import contextlib
import hashlib
import random
import re
import string

import pytest

from agora_server.core import sqlite
from agora_server.core.postgres import schema
from agora_server.core.storage import UnusableDatabase
from agora_server.hub import Hub
from testkit import postgres
from testkit.searching import found

RELEASED = {
    1: "005a86b41b5062ea",
    2: "f71263036d007580",
    3: "60b4232345de7f18",
    4: "114ce6c077bc6837",
    5: "771ade03e51ab9e2",
    6: "4428486170162b4a",
    7: "cc0047653cccceff",
}
"""By format, a digest of the SQL that PostgreSQL runs for it, without comments and spacing."""

ONLY_IN_POSTGRES = {"hub", "events", "search_words"}
TYPES = {
    "INTEGER": {"bigint", "boolean"},
    "BIGINT": {"bigint"},
    "BOOLEAN": {"boolean"},
    "REAL": {"double precision"},
    "DOUBLE PRECISION": {"double precision"},
    "TEXT": {"text C"},
    "BLOB": {"bytea"},
    "BYTEA": {"bytea"},
}


def test_no_format_has_changed_for_postgres():
    scripts = {number: schema.steps_to(number) for number in range(1, sqlite.FORMAT + 1)}
    bare = {number: re.sub(r"--.*|\s", "", script).encode() for number, script in scripts.items()}
    assert {number: hashlib.sha256(it).hexdigest()[:16] for number, it in bare.items()} == RELEASED


@pytest.mark.named
def test_both_databases_have_the_same_tables_indexes_and_triggers(hub, tmp_path):
    def theirs(sql):
        return postgres.run(hub.settings.database.url, sql)

    with contextlib.closing(sqlite.connect_writer(tmp_path / "hub.db")) as file:
        ours = file.execute(
            """SELECT t.name, c.name, c.type, c."notnull" OR c.pk
            FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
            AND t.name NOT GLOB 'sqlite_*' AND t.name NOT GLOB 'search_words*' ORDER BY 1, 2"""
        ).fetchall()
        made = "SELECT name FROM sqlite_schema WHERE type IN ('index', 'trigger') AND sql NOT NULL"
        named = set(file.execute(made))
    columns = theirs(
        """SELECT table_name::text, column_name::text, concat_ws(' ', data_type, collation_name),
        is_nullable = 'NO' FROM information_schema.columns WHERE table_schema = 'agora'"""
    )
    columns = sorted(column for column in columns if column[0] not in ONLY_IN_POSTGRES)
    assert [(t, c, needed) for t, c, _, needed in ours] == [(t, c, n) for t, c, _, n in columns]
    assert [b for a, b in zip(ours, columns, strict=True) if b[2] not in TYPES[a[2]]] == []
    assert named <= {
        *theirs("SELECT indexname FROM pg_indexes UNION SELECT tgname FROM pg_trigger")
    }


@pytest.mark.named
def test_an_upgrade_keeps_the_rows_and_has_older_processes_stand_down(
    hub, ana, room, start_hub, monkeypatch, refused
):
    posted, format_now = ana.say(room, "before"), sqlite.FORMAT
    with monkeypatch.context() as later:
        later.setattr(sqlite, "FORMAT", format_now + 1)
        later.setattr(sqlite, "steps_to", lambda _: "ALTER TABLE messages ADD COLUMN mood TEXT;")
        newer = start_hub(admin_key=hub.admin_key)
        assert newer.transact(lambda tx: tx.all("SELECT id, mood FROM messages"))[-1] == (
            posted["id"],
            None,
        )
        newer.stop()
    for call in (lambda: ana.get("/inbox"), lambda: ana.say(room, "after")):
        with refused("storage_unavailable", "stood down"):
            call()
    with pytest.raises(UnusableDatabase, match=f"in format {format_now + 1}.*Upgrade Agora"):
        Hub(hub.settings)


def test_a_nul_and_its_escapes_stay_as_they_were_written(ana, ben, room):
    texts = ["a\0b", "a\1b", "a\1\1b", "a\1\2\0", r"a\u0000b", "a\\\0"]
    for text in texts:
        question = ana.say(room, status="open", asks=[{"id": "1", "text": text}], data={text: text})
        ana.say(room, text, status="resolved", reply_to=question["id"])
    rows = ben.get(f"/channels/{room}/messages")[-2 * len(texts) :]
    assert [row["body"] for row in rows[1::2]] == texts
    assert [row["data"][text] for row, text in zip(rows[::2], texts, strict=True)] == texts
    assert ben.get(f"/channels/{room}/digest")["decided"]
    assert ben.get(f"/channels/{room}/ledger")["verified"]
    assert ben.send("GET", "/channels/a%00b/messages").status_code == 404


def test_values_too_long_for_an_index_entry_are_stored_and_found(hub, ana, room):
    chance = random.Random(1)
    word = "".join(chance.choices(string.ascii_lowercase, k=9000))
    wide = "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(500))
    ana.say(room, f"See {word}-1")
    ana.put(f"/channels/{room}/store/decision:{wide}", value={"summary": f"{word}-1"})
    ana.put(f"/channels/{room}/fs/{wide}", content=word)
    for value in {"owner": word}, {"source_message_id": word}, {"owner": wide + wide}:
        answer = ana.send("PUT", f"/channels/{room}/store/claim:{wide}", json={"value": value})
        assert answer.status_code < 500
    hub.advance(86400), hub.advance(86400)
    assert found(ana, "see", kind="message")


def test_a_phrase_is_found_anywhere_in_a_long_repetitive_text(ana, room):
    filler = " ".join(f"the w{n}" for n in range(20_000))
    ana.put(f"/channels/{room}/fs/long", content=f"kelp {filler} the urchin")
    for query in "the-urchin", "the-w10000", "kelp urchin":
        assert found(ana, query, sort="recent") == ["fs/long"]
    assert found(ana, "urchin-the", sort="recent") == []


@pytest.mark.parametrize("text", ["a^b", "a\\b", "[a]", "a.c", "(a|b)", "É$", "{2}", "a-]"])
def test_the_ref_filter_takes_its_text_literally(ana, room, text):
    posted = ana.say(room, f"kelp {text}")
    ana.say(room, "kelp abc é a b")
    assert found(ana, "kelp", ref=text.lower()) == [posted["id"]]
