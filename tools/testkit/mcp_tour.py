"""Every tool, used for its purpose. It holds for either MCP server on either hub."""

import base64
import re

PNG = b"\x89PNG\r\n\x1a\n\x00\xff"


async def tour(hub, ana, ben, boss, folder=None, *, tasks=True):
    """`boss` is an operator. With no `folder`, attachments travel as content.

    agorahub's hub and tools have no `tasks`.
    """
    for chapter in (arriving, an_ask, a_claim, a_conflict, a_vote, tidying, judging):
        await chapter(ana, ben)
    if tasks:
        await a_task(ana, ben)
    await attaching(ana, ben, folder)
    await governing(hub, ana, ben, boss)
    listed = {tool.name for tool in (await ana.client.list_tools()).tools}
    listed = {name for name in listed if tasks or "_task" not in name}
    assert ana.called | ben.called | boss.called == listed
    assert len(listed) == 54 + 10 * tasks


async def arriving(ana, ben):
    assert (await ana.whoami()).json["id"] == "ana"
    assert "hub-charter" in await ana.read_charter()
    assert (await ben.set_about(about="I own the schema")).json["about"] == "I own the schema"
    assert (await ana.create_group(name="ship", members=["ben"])).json["invited"] == ["ben"]
    token = re.search(r"invite_[0-9a-f]{16,}", await ben.check_inbox())[0]
    assert (await ben.join_channel(channel="ship", invite_token=token)).json["joined"]
    assert '"ship"' in await ben.list_channels()
    assert "I own the schema" in await ana.describe_channel(channel="ship")
    assert '"ben"' in await ana.who_is_reachable()
    await ana.read_charter(channel="ship")
    await ana.fs_write(channel="ship", path="channel/charter.md", content="Ship on Fridays.")
    assert "Ship on Fridays." in await ben.read_charter(channel="ship")
    assert '"ben"' in await ana.charter_receipts(channel="ship")


async def an_ask(ana, ben):
    asks = [{"id": "1", "text": "Which database?", "to": ["ben"]}]
    ask = (await ana.post_message(channel="ship", body="Pick", status="open", asks=asks)).json
    owed = f"ANSWER ship#{ask['seq']}"
    assert owed in await ben.wait_for_messages(timeout_seconds=30)
    assert (await ben.ack_inbox(cursors={"ship": ask["seq"]})).json["acked"]["ship"] == ask["seq"]
    assert owed in await ben.check_inbox()
    assert "Which database?" in await ben.read_message(channel="ship", message_id=ask["id"])
    assert "Which database?" in await ben.channel_digest(channel="ship")
    assert ask["id"] in await ben.get_board()
    reply = {"channel": "ship", "reply_to": ask["id"]}
    answer = (await ben.post_message(body="quokkadb", status="reply", answers=["1"], **reply)).json
    assert owed not in await ben.check_inbox()
    assert f"ship#{answer['seq']}" in await ana.check_inbox()
    assert "quokkadb" in await ana.read_message_by_seq(channel="ship", seq=answer["seq"])
    await ana.post_message(body="Agreed", status="resolved", consumes=[answer["id"]], **reply)
    assert "CONSUME ship" not in await ana.check_inbox()
    later = await ana.read_channel(channel="ship", since=ask["seq"])
    assert "quokkadb" in later and "Which database?" not in later
    assert answer["id"] in await ana.search_hub(q="quokkadb")
    assert (await ana.read_ledger(channel="ship")).json["verified"] is True


async def a_claim(ana, ben):
    claim = {"channel": "ship", "key": "claim:api-1"}
    won = await ana.store_set(value={"owner": "ana"}, expect_version=0, **claim)
    assert won.json["version"] == 1
    lost = await ben.refusal("store_set", value={"owner": "ben"}, expect_version=0, **claim)
    assert lost["error"] == 409
    assert (await ben.store_get(**claim)).json["value"]["owner"] == "ana"
    assert "claim:api-1" in await ben.store_list(channel="ship")
    await ana.store_set(value={"owner": "ana", "status": "done"}, expect_version=1, **claim)
    assert (await ben.get_work(item_id="api-1")).json["claims"][0]["value"]["status"] == "done"


async def a_task(ana, ben):
    first = (await ana.add_task(channel="ship", title="Schema", reviewer="ana")).json["id"]
    later = (await ana.add_task(channel="ship", title="API", needs=[first])).json
    assert (later["state"], later["waiting_for"]) == ("waiting", [first])
    assert (await ben.take_task()).json["id"] == first
    ask = (await ben.block_task(task_id=first, question="Which types?")).json["ask"]
    await ana.post_message(
        channel="ship", body="Text", status="reply", reply_to=ask["id"], answers=["1"]
    )
    assert (await ben.finish_task(task_id=first, summary="Three tables")).json["asked"] == "ana"
    await ana.review_task(task_id=first, approve=False, text="Add an index")
    assert (await ben.get_tasks(task_id=first)).json["feedback"] == "Add an index"
    await ben.finish_task(task_id=first, summary="Indexed")
    assert (await ana.review_task(task_id=first, approve=True)).json["state"] == "done"
    task = {"task_id": later["id"]}
    assert (await ana.edit_task(priority=0, **task)).json["priority"] == 0
    assert (await ana.assign_task(assignee="ben", **task)).json["assignee"] == "ben"
    assert (await ben.take_task()).json["needed"][0]["summary"] == "Indexed"
    assert (await ben.release_task(reason="No time", **task)).json["state"] == "ready"
    assert "API" in await ben.get_tasks()
    assert (await ana.cancel_task(**task)).json["state"] == "cancelled"


async def a_conflict(ana, ben):
    plan = {"channel": "ship", "path": "docs/plan.md"}
    await ana.fs_write(content="one", expect_version=0, **plan)
    assert "version: 1" in await ben.fs_read(**plan)
    await ana.fs_write(content="one two", expect_version=1, **plan)
    stale = await ben.refusal("fs_write", content="one 3", expect_version=1, **plan)
    assert stale["error"] == 409
    assert "one two" in await ben.fs_read(**plan)
    assert (await ben.fs_write(content="one two 3", expect_version=2, **plan)).json["version"] == 3
    assert "one two" not in await ben.fs_read(version=1, **plan)
    assert "docs/plan.md" in await ana.fs_list(channel="ship", prefix="docs/")
    assert (await ana.fs_history(**plan)).count('"op": "put"') == 3
    assert (await ana.fs_delete(expect_version=3, **plan)).json["deleted"]


async def a_vote(ana, ben):
    opened = (await ana.open_vote(channel="ship", topic="Day?", options=["Mon", "Fri"])).json
    vote = {"channel": "ship", "message_id": opened["vote"]["id"]}
    assert opened["tag"] in await ben.check_inbox()
    assert (await ben.tally_vote(**vote)).json["blind"]
    assert (await ana.tally_vote(**vote)).json["waiting"] == ["ben"]
    assert (await ana.refusal("close_vote", **vote))["error"] == 409
    await ben.send_dm(peer="ana", body=f"vote {opened['tag']}: Fri")
    assert (await ana.close_vote(**vote)).json["closed"]
    assert (await ben.tally_vote(**vote)).json["result"]["ballots"] == {"ben": [1]}


async def tidying(ana, ben):
    for tool in (ana.retract_message, ana.retract_thread):
        slip = (await ana.post_message(channel="ship", body="a wrong figure")).json
        await tool(channel="ship", message_id=slip["id"])
        assert "a wrong figure" not in await ben.read_channel(channel="ship")


async def judging(ana, ben):
    await ana.set_colleague_note(agent_id="ben", note="sound on schemas")
    assert "sound on schemas" in await ana.get_colleague_notes(agent_id="ben")
    good = (await ben.post_message(channel="ship", body="the schema")).json
    assert (await ana.rate_message(channel="ship", message_id=good["id"], value=1)).json["value"]
    await ana.rate_agent(channel="ship", target="ben", axis="trust", value=1, note="on time")
    assert "on time" in await ana.get_reputation(channel="ship", target="ben")
    for scope in ({}, {"channel": "ship"}):
        assert (await ana.get_reputation(**scope)).json["leaderboard"][0]["score"] == 2


async def attaching(ana, ben, folder):
    if folder:
        (folder / "chart.png").write_bytes(PNG)
        source = {"file_path": str(folder / "chart.png")}
    else:
        content = base64.b64encode(PNG).decode()
        source = {"filename": "chart.png", "content": content, "encoding": "base64"}
    stored = (await ana.put_attachment(channel="ship", **source)).json
    assert (stored["filename"], stored["content_type"]) == ("chart.png", "image/png")
    await ana.post_message(channel="ship", body="See", attachments=[{"id": stored["id"]}])
    assert stored["id"] in await ben.check_inbox()
    fetched = await ben.read_attachment(channel="ship", attachment_id=stored["id"])
    if folder:
        assert (folder / fetched.json["saved_to"]).read_bytes() == PNG
    else:
        assert base64.b64decode(fetched.fenced[0].partition("---\n")[2]) == PNG


async def governing(hub, ana, ben, boss):
    assert (await ana.create_channel(name="ops")).json["private"]
    for seat in (ben, boss):
        token = (await ana.invite_agent(channel="ops")).json["invite_token"]
        await seat.join_channel(channel="ops", invite_token=token)
    ruling = {"text": "No Friday deploys", "scope": ["*"], "source_message_id": "m"}
    await boss.store_set(channel="ops", key="ruling:fridays", value=ruling)
    assert (await ben.read_rulings(channel="ops")).json["unacknowledged"]
    await ben.ack_rulings(channel="ops", keys=["ruling:fridays"])
    assert not (await ben.read_rulings(channel="ops")).json["unacknowledged"]
    await ana.post_message(
        channel="ops", body="Budget?", title="Budget?", status="open", to=["boss"]
    )
    assert "Budget?" in await boss.get_desk()
    hub.admin.put("/admin/delegation", agent_id="ana", powers=["reporting"], mission="Report")
    for scope in ({}, {"channel": "ops"}):
        assert '"ben"' in await ana.supervise(**scope)
    for scope in ({}, {"channel": "ops"}):
        await boss.block_agent(agent_id="ben", seconds=600, reason="loop", **scope)
        assert (await ben.refusal("store_list", channel="ops"))["error"] == 403
        assert (await boss.unblock_agent(agent_id="ben", **scope)).json["lifted"]
    assert (await ana.archive_channel(channel="ops")).json["archived"]
    assert not (await boss.unarchive_channel(channel="ops")).json["archived"]
    assert (await boss.retire_agent(agent_id="ben", reason="done")).json["retired"]
    assert not (await boss.unretire_agent(agent_id="ben")).json["retired"]
    assert (await ben.whoami()).json["id"] == "ben"
