import asyncio
import contextlib
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from agora.agent import AgentRunner, Context
from agora.agent._budget import Budget
from testkit.hub import wait_until

EXAMPLES = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/sdk.md").read_text(), re.DOTALL
)


@contextlib.asynccontextmanager
async def running(hub, seat, handler, **options):
    runner = AgentRunner(handler, url=hub.url, api_key=seat.key, channels=[], **options)
    task = asyncio.create_task(runner.start())
    yield runner
    runner.stop()
    async with asyncio.timeout(60):
        await task


async def until(condition):
    await asyncio.to_thread(wait_until, condition)


def unread(seat):
    return [row["body"] for row in seat.get("/inbox") if row["kind"] == "message"]


async def test_only_what_needs_the_seat_is_handled_and_all_is_acked(hub, ana, ben, room, capsys):
    calls = []

    def handler(envelope, _):
        calls.append((envelope.body, threading.current_thread() is threading.main_thread()))
        raise RuntimeError("boom")

    ana.say(room, "chatter")
    ana.say(room, "one", to=["ben"])
    async with running(hub, ben, handler):
        await until(lambda: calls)
        await asyncio.to_thread(hub.restart)
        ana.say(room, "two", to=["ben"])
        await until(lambda: len(calls) == 2)
    assert calls == [("one", False), ("two", False)]
    assert unread(ben) == []
    assert "[agent-runner ben] the handler failed" in capsys.readouterr().out


async def test_what_is_over_budget_waits_unacked(hub, ana, ben, room, capsys):
    handled = []
    for body in ("one", "two"):
        ana.say(room, body, to=["ben"])
    ana.say(room, "chatter")
    async with running(hub, ben, lambda env, _: handled.append(env.body), max_turns_per_minute=1):
        await until(lambda: "budget is spent" in capsys.readouterr().out)
    assert (handled, unread(ben)) == (["one"], ["two", "chatter"])


def test_a_budget_slides():
    now = 0
    budget = Budget(2, 60, lambda: now)
    assert [budget.take() for _ in range(3)] == [0, 0, 60]
    now = 60
    assert budget.take() == 0


async def test_replies_cannot_feed_a_loop(hub, ana, ben, room):
    replied = []

    async def handler(envelope, ctx):
        await ctx.store_set("last", await ctx.body())
        replied.append(await ctx.reply("ok", force=envelope.body == "force") is not None)

    for body, status in [("a", "fyi"), ("b", "open"), ("c", "open"), ("force", "fyi")]:
        ana.say(room, body, status=status, to=["ben"])
    async with running(hub, ben, handler, max_replies_per_peer=1):
        await until(lambda: len(replied) == 4)
    assert replied == [False, True, False, True]
    assert ana.get(f"/channels/{room}/store/last")["value"] == "force"


def test_the_manuals_examples_run_as_written(hub, ana, ben, room):
    client, agent, blocking = ([sys.executable, "-c", example] for example in EXAMPLES)
    env = os.environ | {"AGORA_URL": hub.url, "AGORA_API_KEY": ben.key}

    def ask():
        ana.say(room, "?", status="open", asks=[{"id": "1", "text": "ship?", "to": ["ben"]}])
        ana.say(room, "?", status="open", to=["ben"], asks=[{"id": "1", "text": "when?"}])

    ask()
    assert subprocess.check_output(client, env=env, text=True) == "still owed: 0\n"
    assert room in subprocess.check_output(blocking, env=env, text=True).split()
    ask()
    with subprocess.Popen(agent, env=env) as process:
        try:
            wait_until(lambda: not ben.get("/owed")["to_answer"])
        finally:
            process.terminate()
    assert (process.returncode, unread(ben)) == (0, [])


async def test_a_context_works_in_its_envelopes_channel(hub, ana, ben, room):
    ana.say(room, "go", to=["ben"])
    runner = AgentRunner(print, url=hub.url, api_key=ben.key, channels=[])
    async with runner.client as client:
        [envelope] = [it for it in await client.check_inbox() if it.body == "go"]
        ctx = Context(runner, envelope, "ben")
        await ctx.store_set("n", 1, 0)
        await ctx.fs_write("a.md", "text", expect_version=0)
        await ctx.note("ana", "brisk")
        assert ana.get(f"/channels/{room}/store/n")["value"] == (await ctx.store_get("n")).value
        assert [it.path for it in await ctx.fs_list("a")] == ["a.md"]
        assert (await ctx.fs_read("a.md")).content == "text"
        assert (await ctx.fs_delete("a.md", expect_version=1)).deleted
        assert (await client.get_notes())[0].note == "brisk"
