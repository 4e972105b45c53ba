"""Whatever is timed has as long to run after a step of the wall clock as it had before."""

import pytest

from agora_server.records import deadlines as moving
from testkit.hub import Refused

HOUR, DAY = 3600, 86400
MISHAPS = {"ahead": [DAY], "ahead and put right": [DAY, -DAY], "back": [-DAY]}


@pytest.fixture(params=MISHAPS)
def mishap(request, hub):
    """Each setting of the clock lasts a minute, in which sweeps run."""

    def happen():
        for seconds in MISHAPS[request.param]:
            hub.step(seconds)
            hub.advance(60)

    return happen


def open_vote(hub, chair, seconds):
    vote = {"topic": "db", "options": ["a", "b"], "tag": "v-1", "closes_at": hub.now() + seconds}
    chair.say("room", status="open", data={"vote": vote})


def results(seat):
    rows = seat.get("/channels/room/messages")
    return [row["data"]["vote_result"] for row in rows if "vote_result" in (row["data"] or {})]


def delegate(hub, **fields):
    hub.admin.put("/admin/delegation", agent_id="ben", mission="Help.", **fields)


def is_late(seat):
    return [debt["escalated"] for debt in seat.get("/owed")["to_answer"]]


def test_a_vote_runs_for_its_time_and_counts_what_came_in_it(hub, ana, ben, cleo, room, mishap):
    cleo.post("/channels/room/join")
    open_vote(hub, ana, 600)
    mishap()
    ben.post("/dms/ana/messages", body="vote v-1: a")
    assert not results(ben)
    hub.advance(600)
    assert [result["ballots"] for result in results(ben)] == [{"ben": [0]}]


def test_a_vote_opened_afterwards_closes(hub, ana, room, mishap):
    mishap()
    open_vote(hub, ana, 60)
    hub.advance(90)
    assert results(ana)


def test_grants_kicks_and_tokens_last_their_time(hub, ana, ben, cleo, room, mishap):
    cleo.post("/channels/room/join")
    delegate(hub, powers=["ruling"], ttl_seconds=HOUR)
    ana.post("/channels/room/blocks", agent="cleo", seconds=HOUR)
    hub.admin.post("/join-tokens", ttl_seconds=HOUR)

    def in_force():
        lists = ana.get("/delegations"), ana.get("/blocks"), hub.admin.get("/join-tokens")
        return [len(listed) for listed in lists]

    mishap()
    assert in_force() == [1, 1, 1]
    hub.advance(HOUR)
    assert in_force() == [0, 0, 0]


def test_invites_last_their_time(hub, ana, ben, cleo, refused, mishap):
    hub.room("den", ana, private=True)
    first, second = (ana.post("/channels/den/invites", ttl_seconds=HOUR) for _ in range(2))
    mishap()
    ben.post("/channels/den/join", invite_token=first["invite_token"])
    hub.advance(HOUR)
    with refused("invite_required"):
        cleo.post("/channels/den/join", invite_token=second["invite_token"])


def test_a_retry_posts_once(ana, room, mishap):
    def post():
        return ana.call("POST", "/channels/room/messages", {"body": "hi"}, {"Idempotency-Key": "k"})

    first = post()
    mishap()
    assert post()["id"] == first["id"]


def test_a_budget_refills_with_time_and_not_with_a_step(hub, ana):
    def spend_all():
        for spent in range(100):
            try:
                ana.get("/search", q="kelp")
            except Refused:
                return spent
        return 100

    spend_all()
    for seconds in DAY, -DAY, -DAY:
        hub.step(seconds)
        assert spend_all() < 10
        hub.advance(60)
        assert spend_all() >= 10


def test_presence_fades_in_its_time(hub, ana, ben, room, mishap):
    mishap()
    assert ana.get("/presence/ben")["state"] == "active"
    hub.advance(600)
    assert ana.get("/presence/ben")["state"] == "offline"


def test_a_question_is_late_after_its_time_and_a_restart(hub, ana, ben, room, mishap):
    ana.say(room, "ready?", status="open", to=["ben"])
    mishap()
    hub.restart()
    assert is_late(ben) == [False]
    hub.advance(HOUR)
    assert is_late(ben) == [True]


@pytest.mark.parametrize("while_stopped", [False, True])
def test_what_was_made_under_a_clock_ahead_is_put_right(hub, ana, ben, room, while_stopped):
    hub.step(DAY)
    delegate(hub, powers=["ruling"], ttl_seconds=HOUR)
    first = ana.say(room, "ready?", status="open", to=["ben"])
    if while_stopped:
        hub.stop()
    hub.step(-DAY)
    if while_stopped:
        hub.start()
    second = ana.say(room, "now?", status="open", to=["ben"])
    assert second["created_at"] == pytest.approx(hub.now(), abs=HOUR)
    assert [row["id"] for row in ben.get("/inbox") if row["status"] == "open"] == [
        first["id"],
        second["id"],
    ]
    assert ana.get("/delegations")
    hub.advance(HOUR + 60)
    assert (is_late(ben), ana.get("/delegations")) == ([True, True], [])


def test_putting_right_a_clock_that_booted_ahead_shortens_nothing(hub, ana, ben):
    delegate(hub, powers=["ruling"], ttl_seconds=1.5 * DAY)
    [grant] = ana.get("/delegations")
    hub.stop()
    hub.step(DAY)
    hub.start()
    hub.step(-DAY)
    assert ana.get("/delegations") == [grant]


def test_a_reporting_delegate_carries_what_came_after_its_grant(hub, ben, boss, room, mishap):
    boss.post("/channels/room/join")
    boss.say(room, "before")
    delegate(hub, powers=["reporting"])
    mishap()
    after = boss.say(room, "after")
    owed = [debt for debt in ben.get("/owed")["to_answer"] if debt["channel"] == room]
    assert [debt["id"] for debt in owed] == [after["id"]]


def test_the_doctor_sees_true_ages_and_the_watchdog_no_silence(hub, ben, boss, room, mishap):
    boss.post("/channels/room/join")
    boss.say(room, "ready?", status="open", to=["ben"])
    ben.say(room, "looking")
    mishap()
    hub.advance(300)
    report = hub.admin.get("/admin/doctor", agent="ben")
    [seat], [request] = report["seats"], report["requests"]
    ages = seat["did_work"]["last_work_seconds"], seat["owes"]["oldest_seconds"]
    assert all(360 <= age < 600 for age in (*ages, request["age_seconds"]))
    assert report["hub"]["open_hub_alerts"] == 0
    assert report["hub"]["sweeps"]["vote"]["last_run_seconds"] < 60


@pytest.mark.sqlite
def test_every_stored_deadline_moves(hub):
    sql = """SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
        WHERE c.name GLOB '*s_at' OR c.name GLOB '*until'"""
    deadlines = set(hub.transact(lambda tx: tx.all(sql)))
    assert ("invites", "expires_at") in deadlines
    assert deadlines <= {(table, column) for table, column, _ in moving.TIMED}
