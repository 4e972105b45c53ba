"""Arguments as models send them."""

import pytest

from testkit.mcp_clients import connect


def last(seat, room):
    return seat.get(f"/channels/{room}/messages")[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"recipients": ["ben"]}, "Did you mean `to`?"),
        ({"titel": "x"}, "Did you mean `title`?"),
        ({"asks": [{"id": "1", "text": "?", "asignee": "ben"}]}, "Did you mean `assignee`?"),
        ({"asks": ["which?"]}, "`asks.0`"),
        ({"status": "question"}, "open, reply, fyi, blocked, resolved"),
        ({"notice_key": "v1"}, "`notice_kind`"),
        ({"body": None}, "`body`"),
        ({"body": "x" * 3_000_000}, "`body`"),
        ({"reply_to": "commons#1"}, "Post in commons"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_argument_is_named_and_nothing_is_posted(ana, room, arguments, words):
    before = last(ana, room)
    async with connect("http", ana) as seat:
        refusal = await seat.refusal("post_message", **{"channel": room, "body": "x"} | arguments)
    assert words in refusal["detail"]
    assert refusal["action"].startswith("REQUEST FAILED: nothing changed")
    assert last(ana, room) == before


async def test_lists_and_objects_may_come_as_text_and_text_stays_text(ana, room):
    async with connect("http", ana) as seat:
        for to in ("ben", '["ben"]', ["@ben"]):
            await seat.post_message(channel=room, body='["ben"]', title="null", to=to, asks=None)
            posted = last(ana, room)
            assert (posted["to"], posted["body"], posted["title"]) == (["ben"], '["ben"]', "null")
        asks = '{"id": 1, "text": "{}", "to": "ben"}'
        await seat.post_message(channel=room, body="", status="open", asks=asks, critical="false")
        assert last(ana, room)["data"]["asks"] == [{"id": "1", "text": "{}", "to": ["ben"]}]
        assert (await seat.ack_inbox(cursors='{"#room": "1"}')).json == {"acked": {"room": 1}}
        for sent, kept in [('{"a": 1}', {"a": 1}), ("12", "12"), ("", ""), (None, None), (0, 0)]:
            await seat.store_set(channel=room, key="k", value=sent)
            assert ana.get(f"/channels/{room}/store/k")["value"] == kept
        await seat.fs_write(channel=room, path="a.json", content='{"a":  1}')
        assert ana.get(f"/channels/{room}/fs/a.json")["content"] == '{"a":  1}'


async def test_a_name_may_hold_what_a_url_cannot(ana, room):
    names = ["notes#1.md", "notes#2.md", "why?.md"]
    async with connect("http", ana) as seat:
        for name in names:
            await seat.fs_write(channel=room, path=name, content=name, expect_version=0)
            await seat.store_set(channel=room, key=name, value=1, expect_version=0)
        assert set(names) < {row["path"] for row in (await seat.fs_list(channel=room)).json}
        assert set(names) <= {row["key"] for row in (await seat.store_list(channel=room)).json}


async def test_a_message_is_found_by_each_form_in_which_it_is_shown(ana, ben, room):
    asked = ben.say(room, "the question")
    direct = ben.post("/dms/ana/messages", body="psst")
    seq = asked["seq"]
    async with connect("http", ana) as seat:
        for form in (asked["id"], seq, f"#{seq}", f"{room}#{seq}"):
            assert "the question" in await seat.read_message(channel="#room", message_id=form)
            reply = await seat.post_message(channel=room, body="x", status="reply", reply_to=form)
            assert reply.json["reply_to"] == asked["id"]
        reply = await seat.send_dm(peer="ben", body="x", status="reply", reply_to=direct["seq"])
        assert reply.json["reply_to"] == direct["id"]


async def test_notices_evidence_and_data_reach_the_hub(ana):
    ana.put("/channels/commons/fs/log.md", content="green")
    async with connect("http", ana) as seat:
        await seat.post_message(
            channel="commons",
            body="Shipped",
            notice_kind="delivery",
            notice_key="v1",
            evidence={"kind": "fs", "ref": "log.md@1"},
            data={"item_ref": "api-1"},
        )
    data = last(ana, "commons")["data"]
    assert data["notice"] == {"kind": "delivery", "key": "v1"}
    assert (data["evidence"][0]["ref"], data["item_ref"]) == ("log.md@1", "api-1")


async def test_an_unknown_tool_gets_its_near_match(ana):
    async with connect("http", ana) as seat:
        assert "`check_inbox`?" in (await seat.refusal("checkinbox"))["detail"]


async def test_the_loser_of_a_claim_is_not_told_to_overwrite_it(ana, ben, room):
    ben.put(f"/channels/{room}/store/claim:db", value={"owner": "ben"})
    claim = {"channel": room, "key": "claim:db", "value": {"owner": "ana"}, "expect_version": 0}
    async with connect("http", ana) as seat:
        refusal = await seat.refusal("store_set", **claim)
    assert "already claimed" in refusal["detail"] and "expect_version" not in refusal["detail"]
