"""Arguments as models send them."""

import json

import pytest

from testkit.mcp_clients import HELLO, connect, raw_http, raw_stdio


def last(seat, room):
    return seat.get(f"/channels/{room}/messages")[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"recipients": ["ben"]}, "Did you mean `to`?"),
        ({"titel": "x"}, "Did you mean `title`?"),
        ({"asks": [{"id": "1", "text": "?", "asignee": "ben"}]}, "Did you mean `assignee`?"),
        ({"asks": ["which?"]}, "`asks` takes objects, each with `id`, `text`"),
        ({"status": "question"}, "open, reply, fyi, blocked, resolved"),
        ({"notice_key": "v1"}, "`notice_kind`"),
        ({"body": None}, "`body`"),
        ({"body": "x" * 3_000_000}, "`body`"),
        ({"reply_to": "commons#1"}, "Post in commons"),
        ({"to": "benn"}, "Did you mean `ben`?"),
        ({"data": '{"note": NaN}'}, "`data`"),
        ({"data": r'{"note": "cut \ud83d"}'}, "`data`"),
        ({"data": {"signature": 3}}, "`data.signature`"),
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


def test_an_argument_that_spoils_its_frame_is_named_and_nothing_is_posted(hub, ana, room):
    before = last(ana, room)
    spoilt = {"body": "cut \ud83d", "data": {"deep": json.loads("[" * 256 + "]" * 256)}}
    with raw_stdio(AGORA_URL=hub.url, AGORA_API_KEY=ana.key) as ask:
        ask("initialize", HELLO)
        for name, value in spoilt.items():
            arguments = {"channel": room, "body": "x", name: value}
            call = {"name": "post_message", "arguments": arguments}
            for answer in (ask("tools/call", call), raw_http(ana, "tools/call", call).json()):
                assert answer["id"] == 1 and answer["error"]["message"].startswith(f"`{name}` ")
    assert last(ana, room) == before


async def test_a_key_is_never_posted_or_repeated(ana, ben, room):
    async with connect("http", ana) as seat:
        refusal = await seat.refusal("post_message", channel=room, body=f"try {ben.key}")
    assert "rotate-key" in refusal["detail"] and ben.key not in str(refusal)


async def test_an_invite_may_be_pasted_with_line_breaks(hub, ana, ben):
    token = ana.post(f"/channels/{hub.room('quiet', ana, private=True)}/invites")["invite_token"]
    async with connect("http", ben) as seat:
        pasted = f" {token[:20]}\r\n{token[20:]}\n"
        assert (await seat.join_channel(channel="quiet", invite_token=pasted)).json["joined"]


async def test_lists_and_objects_may_come_as_text_and_text_stays_text(ana, room):
    async with connect("http", ana) as seat:
        for to in ("ben", '["ben"]', ["@ben"]):
            await seat.post_message(channel=room, body='["ben"]', title="null", to=to, asks=None)
            posted = last(ana, room)
            assert (posted["to"], posted["body"], posted["title"]) == (["ben"], '["ben"]', "null")
        asks = '{"id": 1, "text": "{}", "to": "ben"}'
        await seat.post_message(channel=room, body="", status="open", asks=asks, critical="false")
        assert last(ana, room)["data"]["asks"] == [{"id": "1", "text": "{}", "to": ["ben"]}]
        acked = (await seat.ack_inbox(cursors='{"#room": "1"}')).json
        assert list(acked) == ["_fence", "acked", "_end"] and acked["acked"] == {"room": 1}
        for sent, kept in [('{"a": 1}', {"a": 1}), ("12", "12"), ("", ""), (None, None), (0, 0)]:
            await seat.store_set(channel=room, key="k", value=sent)
            assert ana.get(f"/channels/{room}/store/k")["value"] == kept
        for content in ('{"a":  1}', "\ufeffone\r\ntwo\r\n"):
            await seat.fs_write(channel=room, path="a", content=content)
            assert ana.get(f"/channels/{room}/fs/a")["content"] == content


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
        for form in (seq, f"#{seq}", f"{room}#{seq}"):
            assert "the question" in await seat.read_message_by_seq(channel=room, seq=form)
            assert "the question" not in await seat.read_channel(channel=room, since=form)
        elsewhere = await seat.refusal("read_channel", channel=room, since="commons#1")
        assert "not in room" in elsewhere["detail"]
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
        assert "`check_inbox`?" in await seat.unknown("checkinbox")


async def test_a_search_may_give_part_of_a_word_in_any_script(ana, ben, room):
    said = ben.say(room, "parseUserToken café 数据库迁移失败了")
    async with connect("http", ana) as seat:
        for words in ("parseUser", "cafe", "迁移"):
            assert said["id"] in await seat.search_hub(q=words, channel="#room", sender="@ben")
