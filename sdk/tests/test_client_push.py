import asyncio
import contextlib
import sqlite3

import pytest

from agora.client import AgoraClient, AgoraError, Inbox
from agora.models import Status


@pytest.fixture
async def client(hub, ben, room):
    ben.ack_all()
    async with AgoraClient(hub.url, ben.key) as opened:
        yield opened


async def bodies(client, count):
    found = []
    while len(found) < count:
        arrived = await client.inbox.wait(60)
        assert arrived, f"only {found} came"
        found += [envelope.body for envelope in arrived if envelope.kind == "message"]
    return found


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def copy_database(source, target):
    with contextlib.closing(sqlite3.connect(source)) as old:  # noqa: SIM117
        with contextlib.closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("DELETE FROM properties WHERE name = 'epoch'")
            new.commit()


def restore(hub, snapshot):
    hub.stop()
    copy_database(snapshot, hub.settings.database)
    hub.start()


async def test_what_was_unread_is_queued_on_connect_and_no_task_outlives_close(hub, ana, ben):
    hub.room("design", ana, ben)
    first = ana.say("design", "first " * 1000)
    second = ana.say("design", "second " * 1000, status="reply", reply_to=first["id"])
    fetched = []

    client = AgoraClient(hub.url, ben.key)
    await client.connect(channels=["design"])
    posted = await client.post("design", "Whose turn?", status=Status.open)
    for waiting in client.inbox.drain():
        assert waiting.body is None  # too long to be inlined
        fetched.append((await client.read("design", waiting.id))[0].id)
        await client.ack({"design": waiting.seq})
    await client.close()

    assert (fetched, posted.status) == ([first["id"], second["id"]], Status.open)
    assert ben.get("/inbox") == []
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_a_restart_loses_and_repeats_nothing(hub, ana, client, room):
    await client.connect([room, "nowhere"])
    ana.say(room, "before")
    assert await bodies(client, 1) == ["before"]
    hub.restart()  # this blocks the client's loop, so the posts below are made while it is away
    ana.post("/dms/ben/messages", body="direct")
    ana.say(room, "after")
    assert sorted(await bodies(client, 2)) == ["after", "direct"]


async def test_a_full_inbox_loses_nothing(ana, client, room):
    client.inbox = Inbox(maxsize=3)
    for number in range(10):
        ana.say(room, str(number))
    await client.connect()
    assert len(client.inbox) == 3
    assert await bodies(client, 10) == [str(number) for number in range(10)]


@pytest.mark.parametrize("pushed", [True, False])
async def test_after_a_restore_every_new_message_arrives(hub, ana, client, room, tmp_path, pushed):
    copy_database(hub.settings.database, tmp_path / "snapshot.db")
    lost = [ana.say(room, "lost") for _ in range(3)]
    if pushed:
        await client.connect()
        await bodies(client, 3)
    else:
        await client.check_inbox()
    restore(hub, tmp_path / "snapshot.db")
    new = [ana.say(room, f"new {number}")["body"] for number in range(5)]
    await until(lambda: not (pushed and client._feed.connected.is_set()))
    await client.ack({room: lost[-1]["seq"]})
    assert [envelope.body for envelope in await client.check_inbox()] == new
    if pushed:
        assert await bodies(client, 5) == new


async def test_a_restore_empties_the_queue_of_what_is_gone(hub, ana, client, room, tmp_path):
    ana.say(room, "kept")
    copy_database(hub.settings.database, tmp_path / "snapshot.db")
    ana.say(room, "lost")
    await client.connect()
    restore(hub, tmp_path / "snapshot.db")
    ana.say(room, "new")
    last = ana.say(room, "newer")
    await until(lambda: client.cursors.get(room) == last["seq"])
    assert await bodies(client, 3) == ["kept", "new", "newer"]


async def test_a_tombstone_follows_a_seen_message_and_replaces_a_queued_one(ana, client, room):
    seen = ana.say(room, "seen")
    await client.connect()
    await bodies(client, 1)
    queued = ana.say(room, "queued", urgency="interrupt")
    await until(lambda: client.inbox.has_interrupt)
    for message in (queued, seen):
        ana.post(f"/channels/{room}/messages/{message['id']}/retract")
    await until(lambda: len(client.inbox) == 2)
    assert [(env.id, env.retracted) for env in client.inbox.drain()] == [
        (queued["id"], True),
        (seen["id"], True),
    ]


async def test_since_and_subscribe_replay_acked_history(hub, ana, ben, client, room):
    late = hub.room("late", ana, ben)
    starts = {name: ana.say(name, "skipped")["seq"] for name in (room, late)}
    for name in starts:
        ana.say(name, name)
    ben.ack_all()
    await client.connect([room], since={room: starts[room]})
    assert [envelope.body for envelope in client.inbox.drain()] == [room]
    await client.subscribe([room, late], since={room: 0, late: starts[late]})
    assert await bodies(client, 1) == [late]


async def test_ack_all_delivered_covers_only_what_was_handed_over(ana, ben, client, room):
    ana.say(room, "one")
    await client.connect()
    await client.ack_all_delivered()
    assert len(ben.get("/inbox")) == 1
    client.inbox.drain()
    await client.ack_all_delivered()
    assert ben.get("/inbox") == []
    with pytest.raises(TypeError):
        await client.ack(None)


async def test_a_pin_beyond_the_window_buries_nothing(ana, ben, client, room):
    for number in range(102):
        ana.say(room, str(number))
    ana.say(room, "pin", status="open", to=["ben"])
    await client.check_inbox()
    await client.ack_all_delivered()
    assert [row["body"] for row in ben.get("/inbox")] == ["100", "101", "pin"]


async def test_a_channel_that_was_left_fails_no_ack(ana, client, room):
    ana.say(room, "bye")
    ana.post("/dms/ben/messages", body="hi")
    await client.check_inbox()
    await client.leave_channel(room)
    await client.ack_all_delivered()
    assert [row for row in await client.check_inbox() if row.body == "hi"] == []


async def test_push_survives_its_own_rotation_and_ends_on_anothers(hub, ana, client, room):
    await client.connect()
    await client.rotate_key()
    ana.say(room, "still here")
    assert await bodies(client, 1) == ["still here"]
    hub.admin.post("/admin/agents/ben/rotate-key")
    with pytest.raises(AgoraError, match=r"\[401\]"):
        await client.inbox.wait(60)
