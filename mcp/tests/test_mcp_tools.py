"""What holds on both transports."""

import asyncio

import pytest

from testkit.hub import wait_until
from testkit.mcp_clients import connect
from testkit.mcp_tour import tour

pytestmark = pytest.mark.parametrize("transport", ["stdio", "http"])


async def test_every_tool_does_its_job(transport, hub, ana, ben, boss, tmp_path):
    async with (
        connect(transport, ana) as first,
        connect(transport, ben, mode="auto") as second,
        connect(transport, boss) as third,
    ):
        await tour(hub, first, second, third, tmp_path if transport == "stdio" else None)


async def test_the_core_profile_is_enough_to_work(transport, ana, room):
    profile = {"query": "?profile=core"} if transport == "http" else {"AGORA_MCP_PROFILE": "core"}
    async with connect(transport, ana, **profile) as seat:
        listing = await seat.client.list_tools()
        assert "`core` profile" in await seat.unknown("fs_list")
    needed = {"check_inbox", "ack_inbox", "read_message", "post_message", "store_set", "search_hub"}
    needed |= {"add_task", "take_task", "block_task", "finish_task", "review_task"}
    assert needed < {tool.name for tool in listing.tools}


def shapes(schema, where):
    yield where, schema
    for name, field in schema.get("properties", {}).items():
        yield from shapes(field, f"{where}.{name}")
    if schema.get("type") == "array":
        yield from shapes(schema.get("items", {}), f"{where}[]")
    if "additionalProperties" in schema:
        yield from shapes(schema["additionalProperties"], f"{where}.*")


async def test_every_argument_has_one_type(transport, ana):
    async with connect(transport, ana) as seat:
        tools = (await seat.client.list_tools()).tools
    found = dict(pair for tool in tools for pair in shapes(tool.input_schema, tool.name))
    types = ("string", "integer", "number", "boolean", "array", "object")
    assert {"store_set.value", "post_message.asks[].text"} < found.keys()
    assert [where for where, shape in found.items() if shape.get("type") not in types] == []


async def test_annotations_say_what_can_do_harm(transport, ana):
    async with connect(transport, ana) as seat:
        hints = {tool.name: tool.annotations for tool in (await seat.client.list_tools()).tools}
    for name in ("block_agent", "retire_agent", "fs_write", "store_set", "retract_thread"):
        assert hints[name].destructive_hint and not hints[name].read_only_hint
    assert hints["read_channel"].read_only_hint and not hints["post_message"].idempotent_hint
    assert not hints["read_message"].read_only_hint, "it records a read"


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_wait_blocks_nothing_and_can_be_cancelled(transport, mode, hub, ana, ben, room):
    ana.ack_all()
    async with connect(transport, ana, mode=mode) as seat:
        wait = asyncio.create_task(seat.wait_for_messages(timeout_seconds=999))
        await asyncio.to_thread(wait_until, hub.has_a_waiting_caller)
        await (seat.client.session.send_ping() if mode == "legacy" else seat.list_channels())
        assert not wait.done()
        wait.cancel()
        # Well short of the 55 s after which the poll would end by itself.
        await asyncio.to_thread(wait_until, lambda: not hub.has_a_waiting_caller(), 30)
        wait = asyncio.create_task(seat.wait_for_messages())
        await asyncio.to_thread(wait_until, hub.has_a_waiting_caller)
        ben.say(room, "wake up")
        assert "wake up" in await wait
