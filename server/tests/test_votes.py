import pytest

from agora_server.records import votes


@pytest.fixture
def room(hub, ana, ben, cleo):
    return hub.room("room", ana, ben, cleo)


@pytest.fixture
def open_vote(hub, ana, room):
    def post(seconds=600, **fields):
        vote = {"topic": "db", "options": ["SQLite", "Postgres"], "tag": "v-1"}
        vote |= {"closes_at": hub.now() + seconds} | fields
        return ana.say(room, status="open", data={"vote": vote})

    return post


def cast(voter, choice):
    return voter.post("/dms/ana/messages", body=f"vote v-1: {choice}")


def results(seat):
    rows = seat.get("/channels/room/messages")
    return [row for row in rows if "vote_result" in (row["data"] or {})]


def outcome(seat):
    [row] = results(seat)
    return row["data"]["vote_result"]


def publish(seat, root):
    return seat.say("room", status="resolved", reply_to=root["id"], data={"vote_result": {}})


def retract(seat, row):
    seat.post(f"/channels/{row['channel']}/messages/{row['id']}/retract")


def test_the_hub_publishes_once_at_the_deadline_even_after_a_restart(hub, ben, cleo, open_vote):
    root = open_vote()
    cast(ben, "2 > 1")
    cast(cleo, "\u00b2")
    cast(hub.seat("stranger"), "1")
    hub.advance(300)
    assert not results(ben)
    hub.restart()
    hub.advance(300)
    hub.advance(300)
    [row] = results(ben)
    assert (row["sender"], row["kind"], row["status"]) == ("hub", "system", "resolved")
    assert row["reply_to"] == root["id"]
    assert row["data"]["vote_result"] == {
        "topic": "db",
        "options": ["SQLite", "Postgres"],
        "ballots": {"ben": [1, 0]},
        "total_members": 3,
        "closed": "deadline reached (published by the hub)",
        "ballots_seen": 2,
        "ballots_counted": 1,
        "ballots_rejected": 1,
        "rejected": 1,
    }


def test_full_turnout_closes_it_and_a_retraction_restores_a_ballot(hub, ben, cleo, open_vote):
    root = open_vote()
    cast(ben, "1")
    retract(ben, cast(ben, "2"))
    cleo.say("room", "vote: postgres", status="reply", reply_to=root["id"])
    hub.advance(30)
    assert outcome(ben)["ballots"] == {"ben": [0], "cleo": [1]}
    assert outcome(ben)["closed"].startswith("every member voted")


def test_a_ballot_may_be_a_minute_older_than_its_vote(hub, ben, cleo, open_vote):
    cast(cleo, "1")
    hub.advance(61)
    cast(ben, "2")
    open_vote()
    hub.advance(600)
    assert outcome(ben)["ballots"] == {"ben": [1]}


def test_a_pause_holds_publication_back(hub, ben, open_vote):
    open_vote()
    hub.admin.put("/admin/pause")
    assert hub.transact(votes.count_past_deadline) == 0
    hub.advance(600)
    assert (results(ben), hub.transact(votes.count_past_deadline)) == ([], 1)
    hub.admin.delete("/admin/pause")
    hub.advance(30)
    assert (len(results(ben)), hub.transact(votes.count_past_deadline)) == (1, 0)


def test_a_vote_takes_one_result(hub, ana, ben, open_vote, refused):
    by_hub, by_chair, endless = open_vote(), open_vote(), open_vote(closes_at=None)
    publish(ben, by_hub)
    publish(ana, by_chair)
    publish(ana, endless)
    hub.advance(600)
    for root, publisher in ((by_hub, "the hub"), (by_chair, "ana"), (endless, "ana")):
        with refused("already_posted", f"by {publisher}"):
            publish(ana, root)
    assert [row["sender"] for row in results(ben)] == ["ben", "ana", "ana", "hub"]


def test_retracting_the_result_reopens_the_vote(hub, ana, ben, open_vote):
    root = open_vote()
    cast(ben, "1")
    retract(ana, publish(ana, root))
    hub.advance(600)
    assert outcome(ben)["ballots"] == {"ben": [0]}


def test_what_is_not_a_live_vote_is_skipped_and_stops_nothing(hub, ana, ben, open_vote):
    for payload in ("1", ["a"], {"options": "ab", "closes_at": 1}, {"options": []}):
        ana.say("room", status="open", data={"vote": payload})
    retract(ana, open_vote())
    open_vote(closes_at="soon")
    live = open_vote(options=[{"odd": None}, 2], topic=None, tag=["?"])
    ana.say("room", "Never mind.", status="resolved", reply_to=live["id"])
    hub.advance(600)
    assert [row["reply_to"] for row in results(ben)] == [live["id"]]


def test_an_archived_room_keeps_its_members_ballots(hub, ana, ben, boss, open_vote):
    open_vote()
    cast(ben, "1")
    cast(hub.seat("stranger"), "2")
    ana.post("/channels/room/archive")
    hub.advance(600)
    boss.delete("/channels/room/archive")
    assert (outcome(ana)["ballots"], outcome(ana)["total_members"]) == ({"ben": [0]}, 1)


def test_late_ballots_are_named_and_not_counted(hub, ben, cleo, open_vote):
    open_vote()
    cast(ben, "SQLite")
    hub.time.skipped += 600  # no sweep runs
    cast(ben, "Postgres")
    cast(cleo, "Postgres")
    hub.advance(30)
    assert (outcome(ben)["ballots"], outcome(ben)["late"]) == ({"ben": [0]}, ["ben", "cleo"])
    assert "not counted: ben, cleo." in results(ben)[0]["body"]


@pytest.mark.parametrize("is_published", [False, True])
def test_a_late_voter_is_told(hub, ana, ben, cleo, room, open_vote, is_published):
    root = open_vote()
    cast(ben, "1")
    if is_published:
        publish(ana, root)
    else:
        hub.time.skipped += 600  # no sweep runs
    ben.post("/dms/ana/messages", body="How did vote v-1 go?")
    cast(cleo, "2")
    cleo.say(room, "vote: 2", reply_to=root["id"])

    def told(seat):
        return [row["body"] for row in seat.get("/inbox") if "NOT COUNTED" in (row["body"] or "")]

    assert not told(ben)
    assert [f"room#{root['seq']} had closed" in body for body in told(cleo)] == [True, True]
