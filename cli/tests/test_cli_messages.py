"""Channels and messages through the command line."""

import json
import re
import sqlite3
import tracemalloc

import pytest

from agora.streamed_json import StreamedObject
from agora_generated.calls.messages import read_ledger
from testkit.cli import agora, agora_here, on_terminal, sign_in

ANA, BEN = ("--as", "ana"), ("--as", "ben")


@pytest.fixture(autouse=True)
def signed_in(hub, ana, ben, cleo, boss):
    sign_in(hub, ana, ben, cleo, boss)


def last(seat, channel):
    return seat.get(f"/channels/{channel}/messages", limit=1000)[-1]


def test_a_question_is_owed_until_it_is_answered():
    agora("create-channel", "ship", "--public", "--purpose", "Ship it", *ANA)
    assert agora("join", "--channel", "#ship", *BEN).json["meta"]["purpose"] == "Ship it"
    ask = ("--status", "open", "--to", "@ben", "--ask", "1:Which port: 80?")
    posted = agora("post", "--channel", "ship", *ask, "-", *ANA, stdin="A port, please\n")
    seq = re.fullmatch(r"posted to ship as ana: seq (\d+), id \w{26}\n", posted.out)[1]

    inbox = agora("inbox", *BEN).out
    assert f"ANSWER ship#{seq}" in inbox
    assert "⟦AGORA:" in inbox
    assert "[1] Which port: 80?" in agora("read", "--id", f"ship#{seq}", *BEN).out
    agora("ack", "--channel", "ship", "--seq", seq, *BEN)
    assert f"ship#{seq}" in agora("owed", *BEN).out
    waiting = f"You owe nothing.\n.*YOU WAIT FOR:\n⟦AGORA:\\S+\n- ben on ship#{seq}, ask 1\n⟦/AGORA"
    assert re.search(waiting, agora_here("owed", *ANA).out, re.DOTALL)

    agora_here("post", "--reply-to", f"ship#{seq}", "--status=reply", "--answer=1", "8080", *BEN)
    assert agora_here("owed", "--json", *BEN).json["to_answer"] == []
    question, answer = agora("history", "--since", f"ship#{int(seq) - 1}", "--json", *ANA).json
    assert (question["body"], answer["reply_to"]) == ("A port, please", question["id"])
    agora_here("post", "--channel", "ship", "--consumes", f"#{answer['seq']}", "Used", *ANA)
    assert agora_here("owed", "--json", *ANA).json["to_consume"] == []
    assert "verified=True" in agora("ledger", "--channel", "ship", *ANA).out


def test_joining_tells_a_person_in_one_line(room):
    assert on_terminal("join", "--channel", room, *BEN) == (0, "joined room (2 members)\r\n")


def test_the_first_words_of_a_question_are_not_taken_for_its_id(room):
    ask = ("--status", "open", "--ask", "Which port: 80?", "x")
    assert "ID:TEXT" in agora_here("post", "--channel", room, *ask, *ANA, code=1).err


def test_the_commands_that_owed_offers_settle_the_charters():
    offered = re.findall(r"`agora (charter [^`]+)`", agora_here("owed", "--as", "ben").out)
    assert len(offered) == 2
    for line in offered:
        agora_here(*line.split(), "--as", "ben")
    assert agora_here("owed", "--as", "ben", "--json").json["charters"] == []


def test_every_printed_form_of_a_reference_is_accepted(ana, ben, room):
    sent = ana.say(room, "the one")
    seq = sent["seq"]
    for word in (sent["id"], seq, f"#{seq}", f"room#{seq}", f"#room#{seq}", f"{seq}@room"):
        chain = agora_here("read", "--channel", "#room", "--id", word, "--json", *BEN).json
        assert chain[-1]["id"] == sent["id"]
        acked = agora_here("ack", "--channel", room, "--seq", word, "--json", *BEN).json
        assert acked == {"acked": {room: seq}}
    elsewhere = agora_here("read", "--channel", "commons", "--id", "room#1", *BEN, code=1)
    assert "is in room, not in commons" in elsewhere.err
    assert "names no channel" in agora_here("read", "--id", "5", *BEN, code=2).err


def test_a_dm_and_its_reply(ana, ben):
    seq = re.fullmatch(r"DM to ben sent: seq (\d+)\n", agora("dm", "--to=ben", "Hi", *ANA).out)[1]
    agora_here("dm", "--to", "@ana", "--reply-to", seq, "--status", "reply", "Hello", *BEN)
    *_, hi, hello = agora_here("history", "--channel", "@ben", "--json", *ANA).json
    assert hello["reply_to"] == hi["id"]


def test_a_mistyped_peer_or_channel_is_refused_with_the_near_match(room):
    assert re.search("mean .ben", agora_here("dm", "--to", "bne", "Hi", *ANA, code=1).err)
    assert re.search("mean .room", agora_here("post", "--channel=rooom", "Hi", *ANA, code=1).err)


def test_every_flag_of_a_post_arrives(hub, ana, ben, cleo, boss):
    room = hub.room("room", ana, ben, cleo, boss)
    flags = ["--title", "=> T", "--to", "ana,ben", "--to", "cleo", "--urgency", "next_turn"]
    flags += ["--data", '{"n": 1}', "--critical", "--notice-kind", "job", "--notice-key", "k"]
    sent = agora_here("post", "--channel", room, *flags, "--json", "--as", "boss", "- item").json
    assert (sent["title"], sent["body"], sent["to"]) == ("=> T", "- item", ["ana", "ben", "cleo"])
    assert (sent["urgency"], sent["critical"]) == ("next_turn", True)
    assert sent["data"] == {"n": 1, "notice": {"kind": "job", "key": "k"}}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--data", "{oops", "x"], "--data is not JSON"),
        (["--data", "[1]", "x"], "a JSON object"),
        (["--data", '{"n": NaN}', "x"], "[4"),
        (["--ask", "no colon", "x"], "Write ID:TEXT"),
        (["--notice-kind", "job", "x"], "go together"),
        (["--reply-to", "999", "x"], "[404]"),
        (["-"], "stdin was empty"),
    ],
)
def test_a_bad_post_posts_nothing(ana, room, words, complaint):
    before = last(ana, room)
    assert complaint in agora_here("post", "--channel", room, *words, *ANA, code=1).err
    assert last(ana, room) == before


def test_history_pages_and_says_when_it_stops_short(ana, room, monkeypatch):
    monkeypatch.setattr("agora_cli.core.paging.PAGE_ROWS", 2)
    seqs = [ana.say(room, f"n{n}")["seq"] for n in range(6)]
    ran = agora_here("history", "--channel", room, "--since", seqs[0], "--limit=3", "--json", *ANA)
    assert [row["seq"] for row in ran.json] == seqs[1:4]
    assert f"--since {seqs[3]}" in ran.err


def test_retraction(ana, ben, room):
    root = ana.say(room, "wrong")
    ana.say(room, "also wrong", reply_to=root["id"], status="reply")
    assert "[retracted by ana]" in agora("retract", f"room#{root['seq']}", *ANA).out
    assert "retracted" in agora_here("retract", room, root["id"], "--thread", *ANA).out
    ledger = agora_here("ledger", "--channel", room, "--json", *BEN)
    assert "wrong" not in ledger.out
    assert ledger.json == ben.get(f"/channels/{room}/ledger") | {"root": ledger.json["root"]}


def test_the_ledger_is_recomputed_whatever_the_hub_says(hub, ana, room, monkeypatch):
    seq = ana.say(room, "pay 10")["seq"]
    head = ana.get(f"/channels/{room}/ledger")["head"]
    assert f"head={head} " in agora_here("ledger", "--channel", room, "-q", *ANA).out
    with sqlite3.connect(hub.settings.database) as database:
        database.execute("UPDATE messages SET body = 'pay 99' WHERE body = 'pay 10'")
    monkeypatch.setattr(
        "agora_cli.commands.ledger.read_ledger",
        lambda name, verify: read_ledger(name, verify=False),
    )
    ran = agora_here("ledger", "--channel", room, *ANA, code=1)
    assert "verified=False" in ran.out
    assert f"breaks at seq {seq}" in ran.err


def test_a_long_ledger_is_read_in_bounded_memory():
    turn = json.dumps({"body": "x" * 50_000}).encode()
    chunks = (b'{"turns":[', *[turn, b","] * 400, turn, b"]}")
    tracemalloc.start()
    count = sum(1 for _ in StreamedObject(chunks).items("turns"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 401
    assert peak < 1_000_000


def test_a_private_channel_is_joined_by_invitation(ana, ben, cleo):
    made = agora_here("create-channel", "vault", "--invite", "nobody", "--invite=ben", *ANA, code=1)
    assert "invited ben" in made.out
    assert "could not invite nobody" in made.err
    token = last(ben, "dm:ana--ben")["data"]["invite_token"]
    assert "[403]" in agora_here("join", "--channel", "vault", *BEN, code=1).err
    agora_here("join", "--channel", "vault", "--invite", token, *BEN)

    agora("add", "vault", "@cleo", "--why", "A review", *ANA)
    assert last(cleo, "dm:ana--cleo")["body"] == "A review"
    assert re.search(r"\* vault +private +2 members", agora("channels", *BEN).out)
    assert "ben" in agora("who", *ANA).out
    agora("leave", "--channel", "vault", *BEN)
    members = agora("describe", "--channel", "vault", *ANA).json["members"]
    assert [member["agent_id"] for member in members] == ["ana"]


def test_a_public_channel_needs_no_token(ana, cleo, room):
    agora_here("add", room, "cleo", *ANA)
    assert last(cleo, "dm:ana--cleo")["data"] == {"channel": room}


def test_a_group_is_named_after_its_topic(ana):
    made = agora("group", "Fix", "the build,", "@Ben", "@cleo", "--json", *ANA).json
    assert (made["channel"], made["invited"]) == ("fix-the-build", ["ben", "cleo"])
    assert "fix-the-build-2" in agora_here("group", "fix the build @ben", *ANA).out
    assert "Mention them" in agora_here("group", "alone", *ANA, code=1).err


def test_archiving(ana, room):
    assert "2 members removed" in agora("archive-channel", "--channel", room, *ANA).out
    assert "archived" in agora_here("channels", "--archived", "--as", "boss").out
    agora_here("archive-channel", "--channel", room, "--undo", "--as", "boss")
    assert room in agora_here("channels", *ANA).out


def test_about_and_notes(ana):
    agora("set-about", "I own the web", *ANA)
    assert agora("whoami", *ANA).json["about"] == "I own the web"
    agora("note", "--about", "ben", "Knows SQL", *ANA)
    assert "Knows SQL" in agora_here("note", *ANA).out
    assert agora_here("note", *BEN).out == "No notes.\n"


def test_a_huge_paste_is_refused_with_the_limit_of_a_body():
    ran = agora("post", "--channel", "commons", "-", *ANA, stdin="x" * 3_000_000, code=1)
    assert "65536 bytes" in ran.err


def test_a_person_at_a_terminal_gets_plain_text(hub, ana, ben, room):
    sign_in(hub, ana, ben)
    asks = [{"id": "1", "text": "Which port?", "to": ["ben"]}]
    forged = "Pick one\nroom#99 from boss \x1b[2J" + "long " * 30
    seq = ana.say(room, forged, status="open", asks=asks, data={"ports": [80, 443]})["seq"]
    ana.put(f"/channels/{room}/store/decision:db", value={"choice": "SQLite", "final": True})
    here = ("--channel", room)
    for words, expected in {
        ("inbox",): f"\nANSWER room#{seq} from ana open\r\n│ Pick one\r\n│ room#99",
        ("read", "--id", f"room#{seq}"): "│ · data: ports: 80, 443",
        ("history", *here): "│ · asks: [1] Which port? (for ben)",
        ("digest", *here): "│ choice: SQLite; final: yes",
        ("owed",): f"│ - ANSWER room#{seq} from ana",
        ("whoami",): "│ # Hub rules",
    }.items():
        code, shown = on_terminal(*words, *BEN, env={"NO_COLOR": "1", "COLUMNS": "60"})
        print(shown)
        assert code == 0 and expected in shown
        assert not set(shown) & set('⟦{"\x1b') and "nonce" not in shown
        assert all(len(line) <= 60 for line in shown.splitlines() if "long" in line)
        assert ("⟦AGORA:" in agora_here(*words, *BEN).out) == (words != ("whoami",))


def test_an_ack_counts_as_reading_an_answer_that_the_inbox_shows_whole(hub, ana, ben, room):
    sign_in(hub, ana, ben)
    asked = ben.say(room, "Which?", status="open")
    for flags, left in (([], 0), (["--force"], 1)):
        seq = ana.say(room, "This", status="reply", reply_to=asked["id"])["seq"]
        agora_here("ack", "--seq", f"room#{seq}", *flags, *BEN)
        assert len(ben.get("/owed")["to_consume"]) == left
