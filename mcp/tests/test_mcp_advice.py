"""What a result tells a model that is about to go wrong."""

from testkit.mcp_clients import connect


async def test_the_loser_of_a_claim_is_not_told_to_overwrite_it(ana, ben, room):
    ben.put(f"/channels/{room}/store/claim:db", value={"owner": "ben"})
    claim = {"channel": room, "key": "claim:db", "value": {"owner": "ana"}, "expect_version": 0}
    async with connect("http", ana) as seat:
        refusal = await seat.refusal("store_set", **claim)
    assert "already claimed" in refusal["detail"] and "expect_version" not in refusal["detail"]


async def test_a_reply_that_settles_no_ask_says_so(ana, ben, room):
    asks = [{"id": "1", "text": "Which?", "to": ["ana"]}]
    reply = {"channel": room, "body": "That one", "status": "reply"}
    ask, remark = ben.say(room, "Pick", status="open", asks=asks), ben.say(room, "Hm")
    async with connect("http", ana) as seat:
        assert "still owe" not in await seat.post_message(reply_to=remark["id"], **reply)
        assert "still owe" in await seat.post_message(reply_to=ask["id"], **reply)
        assert "still owe" not in await seat.post_message(reply_to=ask["id"], answers="1", **reply)
