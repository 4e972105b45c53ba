import asyncio
import contextlib
import re

import pytest

from agora.errors import AgoraError
from agora.transport import NO_RETRIES, AsyncTransport
from agora.votes import Chair, VoteStillOpen
from testkit.hub import wait_until

OPTIONS = ["SQLite", "Postgres"]


@pytest.fixture
def room(hub, ana, ben, cleo):
    return hub.room("room", ana, ben, cleo)


@pytest.fixture
async def chair_of(hub):
    """Each call stands for a new process of that seat."""
    lines = []

    def start(seat):
        lines.append(AsyncTransport(hub.url, seat.key, retries=NO_RETRIES))
        return Chair(lines[-1], clock=hub.now)

    yield start
    for line in lines:
        await line.close()


def results(seat):
    return [row for row in seat.get("/channels/room/messages") if row["status"] == "resolved"]


def receipts(seat):
    rows = seat.get(f"/channels/dm:ana--{seat.id}/messages")
    return [row for row in rows if row["body"].startswith("BALLOT NOT COUNTED \u2014 vote v-")]


@contextlib.contextmanager
def watching(chair):
    task = asyncio.create_task(chair.watch(every_seconds=0.02))
    yield task
    assert not task.done()
    task.cancel()


async def test_opening_cleans_the_options_and_fits_the_title(chair_of, hub, ana):
    given = ["1. SQLite", " sqlite. ", "", "2) Postgres", "3.5 inch disks"]
    vote = await chair_of(ana).open("commons", "Which?\n" + "x" * 200, given, seconds=600)
    assert vote.options == ("SQLite", "Postgres", "3.5 inch disks")
    assert re.fullmatch("v-[0-9a-z]{6}", vote.tag)
    assert vote.closes_at == pytest.approx(vote.message.created_at + 600, abs=60)
    assert (vote.message.status, len(vote.message.title)) == ("open", 120)
    assert f"vote {vote.tag}: " in vote.message.body


@pytest.mark.parametrize(
    ("topic", "options", "seconds"),
    [(" ", OPTIONS, 60), ("db", ["1. a", "2. A"], 60), ("db", OPTIONS, 0), ("db", OPTIONS, 1e300)],
)
async def test_a_vote_that_cannot_work_is_not_posted(chair_of, ana, room, topic, options, seconds):
    with pytest.raises(AgoraError, match=r"\[400\] A vote"):
        await chair_of(ana).open(room, topic, options, seconds=seconds)
    assert not [row for row in ana.get("/channels/room/messages") if row["kind"] == "message"]


async def test_a_vote_is_blind_until_the_last_ballot(chair_of, ana, ben, cleo, room):
    chair, voter = chair_of(ana), chair_of(ben)
    vote = await chair.open(room, "db", ["a > b", "Postgres"])
    seq = vote.message.seq
    await voter.cast(room, f"{seq}@room", "post > 1")

    blind = await chair_of(cleo).tally(room, f"room#{seq}")
    assert blind.as_dict().keys() == {"closed", "blind", "chair", "closes_at", "note"}
    assert "ben" not in blind.as_text()
    running = await chair.tally(room, vote.message.id)
    assert running.as_dict()["counts"] == {"a > b": 0, "Postgres": 1}
    assert "Waiting for: cleo." in running.as_text()

    await chair_of(cleo).cast(room, seq, "a > b")
    closed = (await chair.tally(room, seq)).as_dict()
    assert closed["reason"] == "every member voted"
    assert closed["ballots"] == {"ben": [1, 0], "cleo": [0]}
    [posted] = results(ben)
    assert (await voter.close(room, seq)).as_dict() == {
        "closed": True,
        "published_seq": posted["seq"],
        "counts": {"a > b": 1, "Postgres": 1},
        "result": posted["data"]["vote_result"],
    }
    with pytest.raises(AgoraError, match="has closed"):
        await voter.cast(room, seq, "1")


async def test_refusals(chair_of, ana, ben, room):
    seq = (await chair_of(ana).open(room, "db", OPTIONS)).message.seq
    with pytest.raises(AgoraError, match=r"\[400\] room#1 is not a vote"):
        await chair_of(ana).tally(room, 1)
    with pytest.raises(AgoraError, match=r"\[403\] Only its chair, ana"):
        await chair_of(ben).close(room, seq, force=True)
    with pytest.raises(AgoraError, match=r'"oracle" matches no.*1\. SQLite; 2\. Postgres'):
        await chair_of(ben).cast(room, seq, "oracle")
    with pytest.raises(AgoraError, match="a chair has no ballot"):
        await chair_of(ana).cast(room, seq, "1")


async def test_closing_early_takes_force_and_is_shown(chair_of, ana, ben, room):
    chair = chair_of(ana)
    vote = await chair.open(room, "db", OPTIONS)
    await chair_of(ben).cast(room, vote.message.seq, ["2"])
    with pytest.raises(VoteStillOpen, match="min left and 1 of 2 voters unheard") as early:
        await chair.close(room, vote.message.seq)
    assert (early.value.status_code, early.value.closes_at) == (409, vote.closes_at)
    assert "cleo" not in str(early.value)
    assert not results(ben)
    forced = await chair.close(room, vote.message.seq, force=True)
    assert forced.result.closed.startswith("CLOSED EARLY BY THE CHAIR")


async def test_a_vote_without_a_deadline_closes_on_request(chair_of, ana, room):
    root = ana.say(room, status="open", data={"vote": {"options": OPTIONS}})
    assert (await chair_of(ana).close(room, root["id"])).result.closed == "closed by the chair"


async def test_each_unreadable_ballot_earns_one_receipt(chair_of, ana, ben, cleo, room):
    vote = await chair_of(ana).open(room, "db", OPTIONS)
    for choice in ("1", "oracle"):
        ben.post("/dms/ana/messages", body=f"vote {vote.tag}: {choice}")
    cleo.say(room, f"vote {vote.tag}: mongo")

    await asyncio.gather(*(chair_of(ana).tally(room, vote.message.seq) for _ in range(2)))
    tally = (await chair_of(ana).tally(room, vote.message.seq)).as_dict()
    [to_ben], [to_cleo] = receipts(ben), receipts(cleo)
    assert (to_ben["to"], to_ben["status"]) == (["ben"], "fyi")
    assert '"oracle"' in to_ben["body"]
    assert "still counts" in to_ben["body"]
    assert "no ballot yet" in to_cleo["body"]
    assert [tally[f"ballots_{name}"] for name in ("seen", "counted", "rejected")] == [2, 1, 1]

    ben.post("/dms/ana/messages", body=f"vote {vote.tag}: db2")
    await chair_of(ana).tally(room, vote.message.seq)
    assert len(receipts(ben)) == 2


async def test_a_ballot_is_found_under_a_long_conversation(chair_of, ana, ben, room):
    vote = await chair_of(ana).open(room, "db", OPTIONS)
    for body in [f"vote {vote.tag}: 2", *["chatter"] * 120]:
        ben.post("/dms/ana/messages", body=body)
    assert (await chair_of(ana).tally(room, vote.message.seq)).count.ballots == {"ben": (1,)}


async def test_racing_publishers_agree_on_one_result(chair_of, ana, room):
    seq = (await chair_of(ana).open(room, "db", OPTIONS)).message.seq
    closes = await asyncio.gather(*(chair_of(ana).close(room, seq, force=True) for _ in range(4)))
    [posted] = results(ana)
    assert {tally.published_seq for tally in closes} == {posted["seq"]}
    assert sum(tally.just_published for tally in closes) == 1


async def test_a_new_watcher_waits_for_the_hub_and_adopts_votes(
    chair_of, hub, ana, ben, cleo, room, caplog
):
    caplog.set_level("INFO", "agora.votes")
    # Without a deadline, so that the hub cannot be the one to publish it.
    ana.say(room, status="open", data={"vote": {"options": OPTIONS, "tag": "v-1"}})
    for voter in (ben, cleo):
        voter.post("/dms/ana/messages", body="vote v-1: 1")
    hub.stop()
    with watching(chair_of(ana)):
        await asyncio.to_thread(wait_until, lambda: "Could not look" in caplog.text)
        hub.start()
        [posted] = await asyncio.to_thread(wait_until, lambda: results(ben))
    assert posted["sender"] == "ana"
    assert posted["data"]["vote_result"]["ballots"] == {"ben": [0], "cleo": [0]}


async def test_the_watcher_follows_a_vote_opened_while_it_runs(chair_of, ana, ben, room):
    chair = chair_of(ana)
    with watching(chair):
        gone = await chair.open(room, "gone", OPTIONS)
        ana.post(f"/channels/room/messages/{gone.message.id}/retract")
        vote = await chair.open(room, "db", OPTIONS)
        ben.post("/dms/ana/messages", body=f"vote {vote.tag}: oracle")
        [receipt] = await asyncio.to_thread(wait_until, lambda: receipts(ben))
    assert vote.tag in receipt["body"]


async def test_a_watcher_finds_a_running_vote_far_back_in_a_busy_room(
    chair_of, ana, ben, room, monkeypatch
):
    monkeypatch.setattr("agora.votes._discovery.LOOK_BACK_ROWS", 2)
    vote = await chair_of(ana).open(room, "db", OPTIONS)
    for _ in range(5):
        ben.say(room, "chatter")
    ben.post("/dms/ana/messages", body=f"vote {vote.tag}: oracle")
    with watching(chair_of(ana)):
        assert await asyncio.to_thread(wait_until, lambda: receipts(ben))


async def test_a_vote_is_found_by_its_tag(chair_of, ana, ben, room):
    vote = await chair_of(ana).open(room, "db", OPTIONS)
    assert (await chair_of(ben).tally(room, vote.tag.upper())).vote.message.id == vote.message.id


async def test_a_late_cast_is_refused_and_not_counted(chair_of, hub, ana, ben, cleo, room):
    vote = await chair_of(ana).open(room, "db", OPTIONS, seconds=600)
    await chair_of(ben).cast(room, vote.message.seq, "SQLite")
    hub.time.skipped += 600  # no sweep runs
    with pytest.raises(AgoraError, match=r"\[409\] This vote closed at"):
        await chair_of(ben).cast(room, vote.message.seq, "Postgres")
    async with AsyncTransport(hub.url, cleo.key) as line:
        with pytest.raises(AgoraError, match="does not count"):
            await Chair(line, clock=lambda: vote.closes_at - 1).cast(room, vote.message.seq, "2")
    cleo.post("/dms/ana/messages", body=f"vote {vote.tag}: 2")
    result = (await chair_of(ana).tally(room, vote.message.seq)).result
    assert (result.ballots, result.late) == ({"ben": (0,)}, ("cleo",))
    assert (await chair_of(ben).tally(room, vote.message.seq)).result == result


@pytest.mark.parametrize("step", [86400, -86400])
async def test_a_step_of_the_clock_changes_no_votes_time(chair_of, hub, ana, ben, room, step):
    vote = await chair_of(ana).open(room, "db", OPTIONS, seconds=600)
    hub.step(step)
    await chair_of(ben).cast(room, vote.message.seq, "SQLite")
    assert not (await chair_of(ana).tally(room, vote.message.seq)).closed
    hub.time.skipped += 600  # no sweep runs
    assert (await chair_of(ana).tally(room, vote.message.seq)).result.ballots == {"ben": (0,)}


async def test_a_chair_whose_own_clock_is_ahead_waits(chair_of, hub, ana, room):
    vote = await chair_of(ana).open(room, "db", OPTIONS, seconds=600)
    async with AsyncTransport(hub.url, ana.key) as line:
        ahead = Chair(line, clock=lambda: hub.now() + 86400)
        assert not (await ahead.tally(room, vote.message.seq)).closed
