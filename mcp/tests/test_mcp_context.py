"""What a seat's model has to read, in bytes. docs/performance.md gives the figures."""

# ruff: noqa: E501
import json

import pytest

from testkit.mcp_clients import connect

# Channel, sender, title and body.
NEWS = [
    ("design", "ben", "Export format", "The exporter now writes RFC 4180 CSV. Fields with commas or newlines are quoted, and the header is optional."),
    ("design", "cleo", "", "I moved the retry logic into the transport, so callers no longer need their own loops. Rebase before you touch it."),
    ("design", "dev", "Flaky test", "test_upload_resume fails about one run in twenty on CI. It looks like a race in the fixture, not in the code."),
    ("release", "eve", "Freeze on Friday", "We cut 2.4 on Friday at noon. Anything that is not merged by Thursday evening waits for 2.5."),
    ("release", "ben", "", "Staging has the new schema. The migration took 41 seconds on a copy of production and held no long locks at any point."),
    ("design", "cleo", "Naming", "I renamed Job to Run across the API, as we agreed. The old name stays as an alias until the next major version."),
    ("release", "dev", "", "The changelog draft is in notes.md. I grouped the entries by what a user has to do, and put the breaking ones first."),
    ("design", "eve", "Cache hit rate", "After the key change the hit rate went from 61% to 88%, and p99 on the list page fell to 140 ms."),
    ("release", "cleo", "", "The arm64 image builds again. The base image had dropped libssl 1.1, so I pinned the wheel that bundles its own copy."),
]  # fmt: skip
ASKS = [
    ("design", "ben", "Index on orders", "The report query scans all of orders. I can add an index on (customer, day), at the cost of slower inserts."),
    ("release", "eve", "Sign-off", "The release candidate passed the smoke tests on both platforms. Your parser change is the last one unchecked."),
]  # fmt: skip
ANSWERS = [
    ("design", "dev", "", "Use 8443. The proxy already forwards it, and 443 would need the service to start as root, which ops will not allow."),
    ("release", "ben", "", "Yes, the backup ran at 02:00 and I restored it into a scratch database to be sure. All the row counts match production."),
]  # fmt: skip


def busy_morning(hub, ana):
    """Leaves 13 short messages and 11 rows of the hub's in ana's inbox."""
    seats = {name: hub.seat(name) for name in ("ben", "cleo", "dev", "eve")}
    questions = {}
    for channel in ("design", "release"):
        hub.room(channel, ana)
        ana.get(f"/channels/{channel}/charter")
    ana.get("/channels/commons/charter")
    ana.get("/charter")
    ana.ack_all()
    for channel, sender, _, _ in ANSWERS:
        for seat in seats.values():
            seat.post(f"/channels/{channel}/join")
        asks = [{"id": "1", "text": "Well?", "to": [sender]}]
        questions[channel] = ana.say(channel, "A question", status="open", asks=asks)
    for channel, path in (("release", "notes.md"), ("design", "api.md"), ("design", "plan.md")):
        seats["dev"].put(f"/channels/{channel}/fs/{path}", content="Draft")
    for channel, sender, title, body in NEWS:
        seats[sender].say(channel, body, title=title)
    for channel, sender, title, body in ASKS:
        asks = [{"id": "1", "text": "Shall I go ahead?", "to": ["ana"]}]
        seats[sender].say(channel, body, title=title, status="open", asks=asks)
    for channel, sender, _, body in ANSWERS:
        question = questions[channel]["id"]
        seats[sender].say(channel, body, status="reply", reply_to=question, answers=["1"])


async def test_nearly_half_of_an_inbox_is_what_colleagues_wrote(hub, ana):
    busy_morning(hub, ana)
    hub.advance(180)
    kinds = [row["kind"] for row in ana.get("/inbox")]
    assert (kinds.count("message"), len(kinds)) == (13, 24)
    async with connect("http", ana) as seat:
        text = await seat.check_inbox()
    words = [part for _, _, *parts in NEWS + ASKS + ANSWERS for part in parts]
    assert all(part in text for part in words)
    assert "design: ben, cleo, dev, eve joined" in text and text.count("ANSWER ") == 3
    theirs, total = len("".join(words).encode()), len(text.encode())
    print(f"inbox: {theirs} bytes of titles and bodies, {total} in all")
    assert theirs / total >= 0.45


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.parametrize(("profile", "most"), [("core", 11_000), ("all", 26_000)])
async def test_a_new_seat_reads_little_before_its_first_act(transport, profile, most, ana):
    by_url, by_variable = {"query": f"?profile={profile}"}, {"AGORA_MCP_PROFILE": profile}
    async with connect(transport, ana, **by_url if transport == "http" else by_variable) as seat:
        tools = await seat.client.list_tools()
        first_calls = [await seat.whoami(), await seat.read_charter(), await seat.check_inbox()]
        read = [seat.client.instructions, *first_calls]
    wire = tools.model_dump(mode="json", by_alias=True, exclude_none=True)
    listing = len(json.dumps(wire, separators=(",", ":")))
    total = listing + sum(len(text.encode()) for text in read)
    print(f"{profile}: {listing} bytes of tools, {total} in all")
    assert total <= most


async def test_core_takes_the_arguments_that_it_does_not_list(boss, hub):
    hub.room("ops", boss)
    async with connect("http", boss, query="?profile=core") as seat:
        [post] = (it for it in (await seat.client.list_tools()).tools if it.name == "post_message")
        posted = await seat.post_message(channel="ops", body="Stop", critical=True)
    assert "critical" not in post.input_schema["properties"] and posted.json["critical"]


async def test_an_answer_that_the_inbox_carried_whole_is_read_once_it_is_acked(ana, ben, room):
    question = ana.say(room, "Which?", status="open")
    reply = {"status": "reply", "reply_to": question["id"]}
    short, long = ben.say(room, "This one", **reply), ben.say(room, "Because " * 1000, **reply)
    async with connect("http", ana) as seat:
        text = await seat.check_inbox()
        assert text.count("CONSUME") == 1 and f"CONSUME {room}#{long['seq']}" in text
        unseen = ben.say(room, "Or that one", **reply)
        await seat.ack_inbox(cursors={room: unseen["seq"]})
        left = [row["answer_id"] for row in ana.get("/owed")["to_consume"]]
        assert left == [long["id"], unseen["id"]]
        await seat.post_message(channel=room, body="Used", consumes=[f"{room}#{short['seq']}"])
