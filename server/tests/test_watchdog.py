import pytest

from agora_generated.models.messages import Status
from agora_server.records import entries, log, members
from agora_server.records.log import Draft
from agora_server.watchdog.rule import BATCH
from testkit.shared_state import delegate, put

PASS = 301
HOUR = 3601


@pytest.fixture
def news(hub):
    """The hub's rows in a channel since the last call. Reading so makes no seat present."""
    seen = {}

    def fresh(channel="hub-alerts"):
        written = hub.transact(lambda tx: log.after(tx, channel, seen.get(channel, 0)))
        found = [row for row in written if row.sender == "hub"]
        seen.update((channel, row.seq) for row in found)
        return found

    return fresh


@pytest.fixture
def after(hub, news):
    """The rows that the watchdog appends to a channel when that much time passes."""

    def passing(seconds, channel="hub-alerts"):
        news(channel)
        hub.advance(seconds)
        return news(channel)

    return passing


def listen(seat):
    seat.get("/owed", headers={"X-Agora-Reception": "1"})


def silences(found, seat="ben"):
    alerts = [row.field("silence_alert") for row in found]
    return [alert["kind"] for alert in alerts if alert and alert["agent_id"] == seat]


def test_a_dark_seat_is_reported_once_and_the_alert_withdrawn(hub, ana, ben, cleo, after):
    delegate(hub, cleo, "reporting")
    hub.room("vault", ana, ben, private=True)
    ana.say("vault", "?", status="open", to=["ben"], urgency="interrupt")
    assert after(1800) == []
    (alert,) = after(1801)
    assert (alert.status, alert.to, silences([alert])) == ("open", ["cleo"], ["dark"])
    assert "vault" not in alert.body
    doctor = hub.admin.get("/admin/doctor", agent="ben")
    assert doctor["hub"]["unclosed_silence_alerts"] == doctor["hub"]["open_hub_alerts"] == 1
    assert doctor["seats"][0]["episodes"]["dark_since"] == alert.created_at
    hub.restart()
    assert after(PASS) == []
    ben.get("/whoami")
    (closing,) = after(PASS)
    assert (closing.status, closing.reply_to) == ("resolved", alert.id)
    assert cleo.get("/owed")["to_answer"] == []
    assert silences(after(HOUR)) == []
    assert silences(after(5 * HOUR)) == ["dark"]


def test_a_present_seat_whose_listener_stopped_is_deaf(hub, ana, ben, room, after):
    listen(ben)
    ana.say(room, "?", status="open", to=["ben"])
    hub.advance(3400)
    ben.get("/whoami")
    (alert,) = after(PASS)
    assert (alert.status, silences([alert])) == ("fyi", ["deaf"])
    assert "room#" in alert.body


@pytest.mark.parametrize(("reads", "expected"), [(False, ["lurk"]), (True, [])])
def test_a_listener_that_never_reads_lurks(hub, ana, ben, room, after, reads, expected):
    put(ana, "channel:meta", {"response_sla_minutes": 1})
    question = ana.say(room, "?", status="open", to=["ben"])
    listen(ben)
    if reads:
        ben.get(f"/channels/room/messages/{question['id']}")
    assert after(PASS) == after(PASS) == []
    assert silences(after(PASS)) == expected


def test_a_seat_that_cannot_answer_is_not_reported(hub, ana, ben, boss, room, after):
    ana.say(room, "?", status="open", to=["ben"])
    boss.post("/hub/blocks", agent="ben")
    assert after(HOUR) == []


def test_a_debt_rings_while_unread_and_then_at_each_threshold(hub, ana, ben, room):
    put(ana, "channel:meta", {"response_sla_minutes": 20})
    question = ana.say(room, "?", status="open", to=["ben"])

    def rings_after(seconds):
        before = len(hub.notify_lines("ben"))
        listen(ben)
        hub.advance(seconds)
        return [line["id"] for line in hub.notify_lines("ben")[before:]].count(question["id"])

    assert [rings_after(PASS), rings_after(PASS)] == [1, 1]
    assert [rings_after(700) for _ in range(8)] == [1, 0, 1, 0, 0, 1, 0, 0]


def test_a_dark_seat_is_not_rung(hub, ana, ben, room):
    ana.say(room, "?", status="open", to=["ben"])
    before = hub.notify_lines("ben")
    hub.advance(HOUR)
    assert hub.notify_lines("ben") == before


def test_operators_hear_when_the_fleet_goes_dark_and_returns(
    hub, ana, ben, cleo, boss, news, after
):
    for seat in (ana, ben, cleo):
        seat.get("/whoami")
    assert after(700) == []
    (alert,) = after(PASS)
    assert (alert.status, alert.to, alert.data) == ("open", ["boss"], {"fleet_alert": "dark"})
    assert [row.body for row in news("dm:boss--hub")] == [alert.body]
    fleet = hub.admin.get("/admin/status")["fleet"]
    assert (fleet["eligible"], fleet["live"], fleet["dark_episode"]) == (3, 0, True)
    assert fleet["dark_seconds"] >= 300
    hub.restart()
    assert after(PASS) == []
    ana.get("/whoami")
    assert [(row.status, row.reply_to) for row in after(PASS)] == [
        ("fyi", None),
        ("resolved", alert.id),
    ]
    assert len(news("dm:boss--hub")) == 1


def test_a_long_pause_is_recalled_daily_and_ages_nothing(hub, ana, ben, room, news, after):
    ana.say(room, "?", status="open", to=["ben"])
    put(ben, "claim:job", {"owner": "ben", "cadence_minutes": 30})
    hub.admin.put("/admin/pause", reason="")
    assert [len(after(hours * HOUR)) for hours in (23, 1, 23, 1)] == [0, 1, 0, 1]
    hub.admin.delete("/admin/pause")
    assert after(PASS, room) == []


def test_a_cadence_keeps_one_reminder_standing(hub, ana, ben, room, after):
    put(ben, "claim:a", {"owner": "ben", "cadence_minutes": 1})
    put(ben, "claim:b", {"owner": "ben", "cadence_minutes": "120"})
    put(ben, "claim:off", {"owner": "ben", "cadence_minutes": 0})
    assert after(23 * 60, room) == []
    (first,) = after(14 * 60, room)
    assert (first.to, first.field("claim_due")["claims"]) == (["ben"], ["claim:a"])
    assert after(PASS, room) == []
    closing, second = after(2 * HOUR, room)
    assert closing.reply_to == first.id
    assert second.field("claim_due")["claims"] == ["claim:a", "claim:b"]
    assert [len(after(86400, room)) for _ in range(4)] == [2, 2, 2, 0]
    for key in ("claim:a", "claim:b"):
        put(ben, key, {"done": True})
    assert [row.status for row in after(PASS, room)] == ["resolved"]
    assert ben.get("/owed")["to_answer"] == []


def test_a_holder_hears_once_of_each_move_of_what_it_waits_on(hub, ana, ben, room, after):
    hub.room("other", ana, ben)
    put(ana, "build", 1, "other")
    put(ben, "claim:job", {"owner": "ben", "waiting_on": {"channel": "other", "key": "build"}})
    assert after(PASS, room) == []
    for value in (2, 3):
        put(ana, "build", value, "other")
        assert [(row.status, row.to) for row in after(PASS, room)] == [("open", ["ben"])]
        assert after(PASS, room) == []
    ben.post("/channels/other/leave")
    (told,) = after(PASS, room)
    assert "no longer read" in told.body
    assert after(PASS, room) == []


def test_a_parked_claims_holder_hears_of_the_blockers_reply(ana, ben, room, news, after):
    parked = {"owner": "ben", "status": "parked", "blocked_on": "seat", "needs": "keys"}
    put(ben, "claim:job", parked | {"needs_from": "ana"})
    request = news(room)[-1]
    assert after(PASS, room) == []
    answer = ana.say(room, "Sent", status="reply", reply_to=request.id)
    (told,) = after(PASS, room)
    assert told.to == ["ben"]
    assert f"room#{answer['seq']}" in told.body
    assert after(PASS, room) == []
    put(ben, "claim:job", parked)
    assert ["needs_from" in row.body for row in after(PASS, room)] == [True]
    assert after(PASS, room) == []


def test_a_blocker_that_joins_later_is_told_then(ana, ben, cleo, room, after):
    parked = {"owner": "ben", "status": "parked", "blocked_on": "external", "needs": "keys"}
    put(ben, "claim:job", parked)
    put(ben, "claim:job", parked | {"needs_from": "cleo"})
    assert after(PASS, room) == []
    cleo.post("/channels/room/join")
    assert [row.to for row in after(PASS, room)] == [["cleo"]]


def test_idle_claims_are_listed_again_only_for_a_new_one(hub, ana, ben, cleo, room, after):
    put(ana, "claim:a", {"owner": "ana"})
    assert after(HOUR) == []
    delegate(hub, cleo, "reporting")
    put(ana, "claim:b", {"owner": "ana"})
    (first,) = after(PASS)
    assert (first.to, first.field("steward_keys")) == (["cleo"], ["room/claim:a"])
    closing, second = after(HOUR - PASS)
    assert closing.reply_to == first.id
    assert second.field("steward_keys") == ["room/claim:a", "room/claim:b"]
    put(ana, "claim:a", {"done": True})
    assert after(PASS) == []
    put(ana, "claim:b", {"done": True})
    assert [row.reply_to for row in after(PASS)] == [second.id]


def test_an_idle_phase_is_reported_once(ana, room, after):
    put(ana, "phase:main", {"current": "v1"})
    put(ana, "phase:past", {"current": "v0", "status": "complete"})
    (alert,) = after(HOUR)
    assert (alert.status, alert.to, alert.field("phase_keys")) == ("fyi", [], ["room/phase:main"])
    assert after(PASS) == []


def test_an_alert_about_many_claims_is_short_and_counts_the_rest(hub, ana, cleo, room, after):
    delegate(hub, cleo, "reporting")
    value = {"owner": "ana", "cadence_minutes": 30}
    hub.transact(lambda tx: [entries.put(tx, room, f"claim:{n}", value, "ana") for n in range(70)])
    (stale,) = [row for row in after(HOUR) if row.field("steward_keys")]
    assert (len(stale.field("steward_keys")), stale.field("steward_left_out")) == (50, 20)
    assert ": 70 (" in stale.body and "and 60 more)" in stale.body
    due = hub.transact(lambda tx: log.after(tx, room, 0))[-1].field("claim_due")
    assert (len(due["claims"]), due["left_out"]) == (50, 20)


def test_a_seat_that_returns_to_many_debts_is_rung_for_a_few_and_told_of_the_rest(
    hub, ana, ben, room
):
    asked = Draft("ana", status=Status.open, to=["ben"])
    hub.transact(lambda tx: [log.append(tx, room, asked) for _ in range(30)])
    hub.advance(5 * HOUR)
    before = len(hub.notify_lines("ben"))
    for _ in range(2):
        ben.get("/whoami")
        hub.advance(PASS)
    *rings, rest = hub.notify_lines("ben")[before:]
    assert len(rings) == 20 and "10 more of your debts" in str(rest)


def test_more_dark_seats_than_one_transaction_takes_are_reported_in_one_pass(hub, ana, after):
    seats = [hub.seat(f"s{n}").id for n in range(BATCH + 5)]
    ana.say("commons", "?", status="open", to=seats, notice={"kind": "job", "key": "k"})
    assert len(after(HOUR)) == len(seats)


@pytest.mark.parametrize("change", ["sla", "claim", "unblock", "kick", "unretire", "grant"])
def test_what_makes_a_quiet_seat_overdue_is_noticed(hub, ana, ben, boss, room, after, change):
    """No row is posted after the watchdog has last looked at the seat."""
    asked = (boss if change == "grant" else ana).say
    boss.post("/channels/room/join")
    question = asked(room, "?", status="open", to=["ana" if change == "grant" else "ben"])
    taken = {"owner": "ben", "source_message_id": question["id"]}
    if change == "sla":
        put(ana, "channel:meta", {"response_sla_minutes": 1000})
    elif change == "claim":
        ben.say(room, "On it", status="reply", reply_to=question["id"])
        put(ben, "claim:job", taken)
    elif change in ("unblock", "kick"):
        boss.post("/hub/blocks", agent="ben", seconds=2 * HOUR + 200 if change == "kick" else None)
    elif change == "unretire":
        hub.admin.post("/agents/ben/retire")
    assert silences(after(2 * HOUR)) == []
    if change == "sla":
        put(ana, "channel:meta", {"response_sla_minutes": 1})
    elif change == "claim":
        hub.transact(lambda tx: entries.put(tx, room, "claim:job", taken | {"owner": "ana"}, "ana"))
    elif change == "unblock":
        boss.delete("/hub/blocks/ben")
    elif change == "unretire":
        hub.admin.delete("/agents/ben/retire")
        hub.transact(lambda tx: members.add(tx, room, "ben"))
    elif change == "grant":
        delegate(hub, ben, "reporting")
    assert silences(after(PASS)) == ["dark"]


def owed_in(seat):
    return [row["channel"] for row in seat.get("/owed")["to_answer"]]


@pytest.mark.parametrize(
    ("private", "steward", "told", "place"),
    [
        (False, "ben", "ben", "lab"),
        (False, "cleo", "cleo", "dm:cleo--hub"),
        (False, "boss", "boss", "hub-alerts"),
        (True, "ben", "ben", "lab"),
        (True, "cleo", "boss", "dm:boss--hub"),
    ],
)
def test_an_idle_phase_reaches_its_steward(
    hub, ana, ben, cleo, boss, private, steward, told, place
):
    hub.room("lab", ana, ben, private=private)
    put(ana, "phase:main", {"current": "v1", "steward": steward}, "lab")
    for seconds in HOUR, PASS:
        hub.advance(seconds)
        owed = {seat.id: owed_in(seat) for seat in (ben, cleo, boss)}
        assert owed == {"ben": [], "cleo": [], "boss": []} | {told: [place]}
    put(ana, "phase:main", {"current": "v1", "status": "complete"}, "lab")
    hub.advance(PASS)
    assert not any(map(owed_in, (ben, cleo, boss)))


def test_an_idle_private_claim_goes_to_those_who_may_know_of_it(hub, ana, ben, cleo, boss, after):
    hub.room("vault", ana, private=True)
    delegate(hub, cleo, "reporting")
    put(ana, "claim:b", {"owner": "ana"}, "vault")
    assert after(HOUR) == []
    assert (owed_in(cleo), owed_in(boss)) == ([], ["dm:boss--hub"])
    cleo.post("/channels/vault/join", **ana.post("/channels/vault/invites"))
    hub.advance(PASS)
    assert (owed_in(cleo), owed_in(boss)) == (["vault"], [])


@pytest.mark.parametrize("scope", ["*", "vault"])
@pytest.mark.parametrize("power", ["reporting", "ruling"])
def test_a_new_delegate_is_told_once_what_it_holds(hub, ana, ben, boss, power, scope):
    hub.room("vault", ana, ben, private=True)
    delegate(hub, ben, power, scope=scope)
    (told,) = [row["body"] for row in ben.get("/inbox") if row["to_me"]]
    assert f"You hold {power}" in told
    assert f"ben is a delegate, with {power}" in str(boss.get("/inbox"))


def test_a_new_operator_is_seated_in_hub_alerts(hub, ben):
    delegate(hub, ben, "reporting")
    late = hub.seat("late", operator=True)
    hub.advance(PASS)
    assert late.get("/channels/hub-alerts/messages")
