"""A model that remembers seqs from before a restore."""

import pytest

from testkit.cli import agora
from testkit.mcp_clients import connect


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_a_stale_ack_buries_nothing(transport, hub, ana, ben, room, tmp_path):
    agora("backup", tmp_path / "early.db")
    stale = [ben.say(room, "lost") for _ in range(3)][-1]["seq"]
    async with connect(transport, ana) as seat:
        assert "RESTORED" not in await seat.check_inbox()
        hub.stop()
        agora("restore", tmp_path / "early.db")
        hub.start()
        fresh = [ben.say(room, f"new {number}") for number in range(5)]
        failed, first = await seat.call("ack_inbox", cursors={room: stale})
        assert failed and "RESTORED" in first
        await seat.refusal("ack_inbox", cursors={room: stale})
        inbox = await seat.check_inbox()
        assert all(row["body"] in inbox for row in fresh)
        await seat.ack_inbox(cursors={room: fresh[-1]["seq"]})
        await seat.ack_inbox(cursors={room: ben.say(room, "heard of elsewhere")["seq"]})
    hub.restart()
    async with connect("http", ana) as seat:
        assert "RESTORED" not in await seat.check_inbox()
