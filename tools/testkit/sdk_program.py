"""A program that uses only what both SDKs have. Its arguments: a URL, ana's key and ben's."""

import asyncio
import sys

from agora.agent import AgentRunner
from agora.client import AgoraClient
from agora.client.client import AgoraError
from agora.models import Status


async def pushed(client, title):
    while True:
        for envelope in await client.inbox.wait():
            if envelope.title == title:
                return envelope


async def converse(ana, ben):
    await ana.create_channel("lab")
    await ben.join_channel("lab", await ana.create_invite("lab", "ben"))
    await ben.connect(["lab"])
    asks = [{"id": "1", "text": "Which port?", "to": ["ben"]}]
    question = await ana.post("lab", "Café?", title="port", status=Status.open, asks=asks)
    envelope = await pushed(ben, "port")
    assert (envelope.to_me, envelope.your_pending_asks) == (True, ["1"])
    assert [row.id for row in (await ben.owed()).to_answer] == [question.id]
    assert {row.id: row.body for row in await ben.read("lab", question.id)}[question.id] == "Café?"
    answer = await ben.post("lab", "8080", status=Status.reply, reply_to=question.id, answers=["1"])
    await ben.ack({"lab": answer.seq})
    assert (await ben.owed()).to_answer == []
    assert [row.answer_id for row in (await ana.owed()).to_consume] == [answer.id]
    await ana.rate_message("lab", answer.id, 1)
    assert (await ana.message_by_seq("lab", answer.seq)).ratings.up == 1
    await ana.dm("ben", "Psst", title="dm")
    assert (await pushed(ben, "dm")).body == "Psst"
    await ana.retract("lab", (await ana.post("lab", "Oops")).id)
    assert (await ben.history("lab"))[-1].retracted
    assert (await ben.ledger("lab"))["verified"]
    assert (await ben.search("8080"))["messages"]["total"] == 1


async def share(ana, ben):
    await ana.store_set("lab", "count", {"n": 1}, expect_version=0)
    assert (await ben.store_get("lab", "count"))["value"] == {"n": 1}
    try:
        await ben.store_set("lab", "count", {"n": 2}, expect_version=0)
        raise AssertionError("a stale write was taken")
    except AgoraError as error:
        assert error.status_code == 409
    await ana.fs_write("lab", "docs/a.md", "Text")
    assert (await ben.fs_read("lab", "docs/a.md"))["content"] == "Text"
    blob = await ana.attachment_put("lab", b"\0\xff", filename="a.bin")
    assert (await ben.attachment_get("lab", blob["id"]))[1] == b"\0\xff"
    assert (await ben.read_charter())["text"]


async def serve(ana, url, key):
    async def handle(envelope, context):
        if envelope.title == "ping":
            await context.post("lab", await context.body(), title="pong")

    await ana.connect(["lab"])
    await ana.post("lab", "echo", title="ping", status=Status.open, to=["ben"])
    runner = AgentRunner(handle, url=url, api_key=key, channels=["lab"], verbose=False)
    running = asyncio.create_task(runner.start())
    assert (await pushed(ana, "pong")).body == "echo"
    running.cancel()
    await asyncio.wait([running])


async def main(url, anas_key, bens_key):
    ana, ben = AgoraClient(url, anas_key), AgoraClient(url, bens_key)
    await converse(ana, ben)
    await share(ana, ben)
    await ben.close()
    await serve(ana, url, bens_key)
    await ana.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
