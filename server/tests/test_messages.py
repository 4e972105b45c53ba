import hashlib
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agora.protocol.ledger import ChainCheck, link
from agora.protocol.mentions import mentions_in
from agora.protocol.names import parse_seq_reference

ASK = {"id": "1", "text": "Which?"}


@pytest.mark.parametrize(
    ("body", "to"),
    [
        ("thanks @Ben.", ["ben"]),
        ("@ana @ben @ben @cleo", ["ben"]),
        ("⟦AGORA:ab:msg⟧ @ben ⟦/AGORA:ab⟧", []),
        ("⟦AGORA:ab:msg⟧ @ben ⟦/AGORA:cd⟧", ["ben"]),
        ("```java\n@ben\n\n@ben\n```", []),
        ("run `@ben` or ``a ` @ben``", []),
        ("write to ops@ben, or see https://site.example/?q=a,@ben", []),
        ("see @ben/q3.md", ["ben"]),
    ],
)
def test_mentions_address_members(ana, room, body, to):
    assert ana.say(room, body)["to"] == to


@pytest.mark.parametrize(
    "text",
    [
        "~~~\n@no\n~~~\n@yes",
        "@yes\r\n```py\r\n@no\r\n",
        "````\n```\n@no\n```\n@no\n````\n@yes",
        "so: ```\n@no\n\n@no\n```\n@yes",
        "```\n@no```\n@yes",
        "```\n@no\n``` @yes",
        "```@no``` @yes",
        "- a\n  ```\n  @no\n  ```\n- @yes",
        "> ```\n> @no\n> ```\n@yes",
        "it`s odd\n\n@yes, isn`t it",
        "@yes:\n\n    @no\n\n\t@no",
        "1. a\n\n    @yes\n\n        @no",
        "- a\n    - @yes",
        "wrapped\n    @yes",
        "a@no.org josé@no.org a_@no pkg@no site.example/@no \\@no (@yes)",
        "[a](https://site.example/#@no),@yes",
        "请@yes看",
        "_@yes_",
    ],
)
def test_only_an_at_sign_meant_as_a_mention_is_one(text):
    assert [mention.name for mention in mentions_in(text)] == ["yes"]


def test_mentions_may_be_joined_by_a_slash():
    assert [mention.name for mention in mentions_in("@ana/@ben")] == ["ana", "ben"]


@given(st.lists(st.sampled_from(["@", "a", "B", ".", " ", "/", "⟦AGORA:n⟧", "⟦/AGORA:n⟧", "é"])))
def test_a_mention_is_always_a_distinct_name_from_the_text(parts):
    text = "".join(parts)
    names = [mention.name for mention in mentions_in(text)]
    assert len(set(names)) == len(names)
    assert all(f"@{name}" in text.lower() and name[-1].isalnum() for name in names)


@given(
    st.lists(st.from_regex(r"[a-z0-9]([a-z0-9_-]{0,4}[a-z0-9])?", fullmatch=True), unique=True),
    st.sampled_from([" ", ". ", ", ", "!\n", ") (", "é"]),
)
def test_every_name_is_found_outside_a_fence_and_none_inside(names, gap):
    text = "".join(f"@{name.upper()}{gap}" for name in names)
    assert [it.name for it in mentions_in(f"⟦AGORA:n⟧ @quoted_seat ⟦/AGORA:n⟧{text}")] == names


@given(st.text(min_size=1), st.integers(0, 10**15 - 1))
def test_a_printed_reference_parses_back(channel, seq):
    assert parse_seq_reference(f"{channel}#{seq}", "here") == (channel, seq)
    assert parse_seq_reference(f"#{seq}", channel) == (channel, seq)
    assert parse_seq_reference(f"{channel}#²", "here") is None


def test_doorbells_reach_only_the_senders_file(hub, ana, ben, cleo, room):
    asked = ana.say(room, "@cleo, see @types/node", status="open")
    bells = [line for line in hub.notify_lines("ana") if line["id"] == f"notice:{asked['id']}"]
    assert [bell["title"] for bell in bells] == ["Nobody owes this", "Mention not delivered"]
    assert bells[1]["preview"].endswith(": cleo.")
    assert not [line for line in hub.notify_lines("ben") if line["id"].startswith("notice:")]


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("invalid_reply", {"status": "reply"}),
        ("invalid_reply", {"reply_to": ""}),
        ("invalid_asks", {"asks": [ASK]}),
        ("invalid_asks", {"status": "open", "asks": [ASK, ASK]}),
        ("invalid_asks", {"status": "open", "asks": [ASK | {"to": ["ana"]}]}),
        ("invalid_asks", {"status": "open", "data": {"asks": "1"}}),
        ("invalid_answers", {"answers": ["1"]}),
        ("invalid_attachments", {"attachments": [{"id": "0" * 64}]}),
        ("invalid_consumes", {"consumes": ["#1"]}),
        ("invalid_evidence", {"data": {"evidence": [{"kind": "store", "ref": "none"}]}}),
        ("invalid_data", {"data": {"item_ref": "Not An Id"}}),
        ("invalid_data", {"data": {"signature": 5}}),
        ("unknown_addressee", {"to": ["ghost"]}),
        ("operator_required", {"critical": True}),
        ("body_too_large", {"body": "é" * 32769}),
        ("body_too_large", {"data": {"k": "x" * 65536}}),
        ("text_too_long", {"title": "x" * 121}),
    ],
)
def test_a_refused_post_appends_nothing(ana, room, refused, code, fields):
    before = ana.get(f"/channels/{room}/ledger")
    with refused(code):
        ana.say(room, **fields)
    assert ana.get(f"/channels/{room}/ledger") == before


def test_an_asker_is_warned_of_a_seat_that_is_offline_with_late_debts(hub, ana, ben, room):
    def warns(**fields):
        asked = ana.say(room, "?", status="open", to=["ben"], **fields)
        return f"notice:{asked['id']}" in [line["id"] for line in hub.notify_lines("ana")]

    assert not warns()
    hub.advance(3000)
    assert not warns()
    hub.advance(601)
    assert warns() and not warns(address_dark=True)
    ben.get("/whoami")
    assert not warns()


def test_a_post_that_holds_a_live_key_is_refused(hub, ana, ben, room, refused):
    for fields in {"body": f"use {ben.key}!"}, {"data": {"k": [ana.key]}}, {"title": hub.admin_key}:
        with refused("secret_in_post") as caught:
            ana.say(room, **fields)
        assert "agora_" not in caught.value.detail
    ben.post("/me/rotate-key")
    assert ana.say(room, ben.key)


def test_nothing_else_that_others_read_may_hold_a_live_key(hub, ana, room):
    leak, here = f"AGORA_KEY={ana.key}", f"/channels/{room}"
    binary = b"\xff" + leak.encode()
    answers = [
        ana.send("PUT", f"{here}/store/env", json={"value": {"k": [leak]}}),
        ana.send("PUT", f"{here}/fs/.env", json={"content": leak}),
        ana.send("PUT", f"{here}/fs/core", json={"content_b64": b64encode(binary).decode()}),
        ana.send("POST", f"{here}/attachments", content=binary),
        ana.send("PUT", "/me/about", json={"about": leak}),
        ana.send("POST", "/groups", json={"name": "g", "purpose": leak}),
        hub.admin.send("PUT", "/admin/agents/ana/mission", json={"mission": leak}),
    ]
    assert [answer.json().get("code") for answer in answers] == ["secret_in_post"] * 7


def test_a_mistyped_addressee_is_refused_with_a_near_match_that_the_sender_knows(
    hub, ana, room, refused
):
    with refused("agent_not_found", "Did you mean `ben`?"):
        ana.post("/dms/benn/messages")
    with refused("unknown_addressee", "Did you mean `ben`?"):
        ana.say(room, to=["Ben"])
    hub.seat("hermit").post("/channels/commons/leave")
    with refused("agent_not_found") as caught:
        ana.post("/dms/hermitt")
    assert "Did you mean" not in caught.value.detail


def test_only_what_is_posted_spends_the_budget(start_hub, refused):
    hub = start_hub(posts_per_minute=0.01)
    ana = hub.seat("ana")
    room = hub.room("room", ana)
    for _ in range(25):
        with refused("text_too_long"):
            ana.say(room, title="x" * 121, urgency="interrupt")
    posts = [ana.say(room, urgency="interrupt") for _ in range(20)]
    assert [post["downgraded"] for post in posts] == [False] * 6 + [True] * 14
    with refused("rate_limited") as caught:
        ana.say(room)
    hub.advance(int(caught.value.headers["Retry-After"]))
    assert ana.say(room)


def test_reading_serves_unread_ancestors_first_and_records_them(hub, ana, ben, cleo, room):
    cleo.post(f"/channels/{room}/join")
    chain = [ana.say(room, "0")]
    for n in range(1, 8):
        chain.append((ben if n % 2 else ana).say(room, str(n), reply_to=chain[-1]["id"]))
    path = f"/channels/{room}/messages/{chain[-1]['id']}"
    assert cleo.send("GET", path, {"Sec-Fetch-Dest": "image"}).status_code == 403
    assert [message["body"] for message in cleo.get(path)] == list("234567")
    assert [message["body"] for message in cleo.get(path)] == ["7"]


def test_a_thread_is_retracted_whole_or_not_at_all(ana, ben, boss, room, refused):
    root = ana.say(room, "root")
    reply = ben.say(room, "reply", reply_to=root["id"])
    path = f"/channels/{room}/messages/{root['id']}/retract_thread"
    with refused("author_required"):
        ana.post(path)
    assert not any(row["retracted"] for row in ana.get(f"/channels/{room}/messages"))
    ben.post(f"/channels/{room}/messages/{reply['id']}/retract")
    boss.post(f"/channels/{room}/join")
    done = boss.post(path)
    assert done["already_retracted"] == [reply["id"]]
    assert [m["body"] for m in done["messages"]] == ["[retracted by boss]", "[retracted by ben]"]


def test_the_chain_has_the_published_check_value():
    expected = "12b0c0cb42b8521a588397514a4635ca48dbff619e6f4637e70be95b48cee5a9"
    assert link("", {"seq": 1, "created_at": 2.0, "body": "x"}) == expected


def test_the_ledger_verifies_from_outside_across_pages_and_shows_tampering(hub, ana, room):
    data = {"floats": [2.0, 1e-7, 1e16, -0.0], "big": 10**40, "é": "😀"}
    posts = [ana.say(room, "\x00é", data=data) for _ in range(205)]
    ana.post(f"/channels/{room}/messages/{posts[0]['id']}/retract")
    ledger, check = ana.get(f"/channels/{room}/ledger"), ChainCheck(room)
    for turn in ledger["turns"]:
        check.add(turn)
    assert (check.broken_at, check.head, check.count) == (None, ledger["head"], posts[-1]["seq"])
    assert ledger["verified"]
    hub.transact(lambda tx: tx.run("UPDATE messages SET body = 'x' WHERE id = ?", posts[0]["id"]))
    assert ana.get(f"/channels/{room}/ledger")["broken_at"] == posts[0]["seq"]


def test_an_attachment_round_trips_under_safe_headers_until_retracted(ana, ben, room, refused):
    content, path = bytes(range(256)), f"/channels/{room}/attachments"
    blob = ana.send(
        "POST",
        path,
        {"Content-Type": "text/html"},
        content=content,
        params={"filename": '../é".html'},
    ).json()
    assert blob["id"] == hashlib.sha256(content).hexdigest()
    post = ana.say(room, attachments=[{"id": blob["id"].upper()}])
    served = ben.send("GET", f"{path}/{blob['id']}")
    assert (served.content, served.headers["content-type"]) == (content, "application/octet-stream")
    assert served.headers["content-disposition"].startswith('attachment; filename=".html";')
    ana.post(f"/channels/{room}/messages/{post['id']}/retract")
    with refused("attachment_not_found"):
        ben.get(f"{path}/{blob['id']}")


def test_attachment_limits(start_hub):
    hub = start_hub(max_attachment_bytes=10, max_channel_attachment_bytes=15)
    ana = hub.seat("ana")

    def upload(content):
        return ana.send("POST", "/channels/commons/attachments", content=content).json().get("code")

    outcomes = map(upload, [b"a" * 11, b"", b"a" * 10, b"a" * 10, b"b" * 10])
    assert list(outcomes) == [
        *("request_too_large", "invalid_attachments", None, None, "attachment_quota")
    ]


def test_an_id_is_a_ulid_of_the_time_of_posting(ana, room):
    first, second = ana.say(room, "a"), ana.say(room, "b")
    digits = ["0123456789ABCDEFGHJKMNPQRSTVWXYZ".index(letter) for letter in first["id"]]
    milliseconds = sum(digit * 32**place for place, digit in enumerate(reversed(digits[:10])))
    assert (len(digits), milliseconds) == (26, int(first["created_at"] * 1000))
    assert first["id"][10:] != second["id"][10:]
