"""A backlog that is longer than one result."""

import asyncio
import re

from agora_generated.models.messages import Status
from agora_server.records import entries, log
from testkit.hub import wait_until
from testkit.mcp_clients import connect


async def test_the_gap_is_shown_and_an_ack_stops_before_it(ana, ben, room):
    ben.ack_all()
    seqs = [ana.say(room, "x")["seq"] for _ in range(130)]
    question = ana.say(room, "Well?", status="open", to=["ben"])["seq"]
    async with connect("http", ben) as seat:
        assert "30 more unread in room" in await seat.check_inbox()
        answer = (await seat.ack_inbox(cursors={room: question})).json
        assert answer["acked"][room] <= seqs[99] and "check_inbox" in answer["note"]
        assert set(seqs[100:]) <= {row["seq"] for row in ben.get("/inbox")}
        past = await seat.refusal("ack_inbox", cursors={room: question + 1})
        assert f"is seq {question}" in past["detail"]
        await seat.ack_inbox(cursors={room: question}, force=True)
        assert [row["seq"] for row in ben.get("/inbox")] == [question]


async def test_old_questions_neither_end_a_wait_nor_hide_a_dm(hub, ana, ben, cleo, room):
    for _ in range(150):
        ana.say(room, "old " * 50, status="open")
    ben.ack_all()
    async with connect("http", ben) as seat:
        wait = asyncio.create_task(seat.wait_for_messages())
        await asyncio.to_thread(wait_until, lambda: wait.done() or hub.has_a_waiting_caller())
        assert not wait.done()
        cleo.post("/dms/ben/messages", body="Stop now", urgency="interrupt")
        assert "Stop now" in await wait
        assert "Stop now" in await seat.check_inbox()


async def test_long_lists_are_fetched_in_pages_and_say_what_is_left(hub, ben, room, monkeypatch):
    monkeypatch.setattr("agora_mcp.core.lists._ROWS_AT_A_TIME", 4)
    monkeypatch.setattr("agora_mcp.core.lists._ROWS_OF_A_VIEW", 4)
    monkeypatch.setattr("agora_mcp.tools.inbox.FIRST_PAGE_ROWS", 2)
    monkeypatch.setattr("agora.cursor._cursor.FIRST_PAGE_ROWS", 2)
    asked = [log.Draft("ana", status=Status.open, to=["ben"], title=f"Q{n}.") for n in range(6)]
    hub.transact(lambda tx: [log.append(tx, room, it) for it in asked])
    hub.transact(lambda tx: [entries.put(tx, room, f"k{n}", n, "ana") for n in range(6)])
    ben.ack_all()
    async with connect("http", ben) as seat:
        inbox = await seat.check_inbox()
        assert "and 4 more" in inbox and "NOT SHOWN: later open questions" in inbox
        keys = await seat.store_list(channel=room)
        assert "k3" in keys and "k4" not in keys and "offset=4" in keys
        assert "k5" in await seat.store_list(channel=room, offset=4)
        first = await seat.channel_digest(channel=room)
        assert "6 open" in first and "Q3." in first and "Q4." not in first
        rest = await seat.channel_digest(channel=room, after=re.search('after="(.*?)"', first)[1])
        assert "Q5." in rest and "Q3." not in rest and "after=" not in rest
