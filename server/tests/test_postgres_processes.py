"""Two processes on one database are one hub, whichever of them a request reaches."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from agora_conformance._playing import play
from agora_conformance._vectors import Abilities, shipped
from agora_conformance.target import Target
from agora_generated import limits
from agora_server.core import clock_steps, properties
from agora_server.core.postgres import feed
from agora_server.core.postgres_address import Address
from agora_server.core.refusal import Refusal
from agora_server.core.storage import UnusableDatabase
from agora_server.hub import Hub
from agora_server.records import log
from testkit import postgres
from testkit.balancer import RoundRobin, Unreliable
from testkit.cli import agora_here
from testkit.hub import Caller, Refused, RunningHub, wait_until
from testkit.searching import EmbeddingEndpoint, found, settled
from testkit.shared_state import delegate

pytestmark = pytest.mark.named


@pytest.fixture
def beside(start_hub):
    """Starts another process of a hub, on the same clock."""

    def start(hub, **changes):
        kept = ("database", "posts_per_minute", "admin_key")
        same = {name: getattr(hub.settings, name) for name in kept}
        return start_hub(time=hub.time, notify_dir=None, **same | changes)

    return start


@pytest.fixture
def other(hub, beside):
    return beside(hub)


def at(hub, caller):
    return Caller(hub, caller.key, caller.id)


def subscribed(socket, room, **fields):
    socket.send(type="subscribe", channels=[room], **fields)
    assert socket.receive()["type"] == "subscribed"


def close_reason(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.receive()
    return closed.value.rcvd.reason


def state(asker, seat):
    return asker.get(f"/presence/{seat.id}")["state"]


@pytest.mark.parametrize("domain", shipped())
def test_the_vectors_pass_when_the_processes_take_turns(start_hub, beside, domain):
    hub = start_hub(posts_per_minute=60)
    abilities = Abilities(frozenset(hub.anonymous.get("/healthz")["extensions"]), "agora")
    with RoundRobin(hub.port, beside(hub).port) as proxy, Target(proxy.url, hub.admin_key) as both:
        results = [play(domain, vector, both, abilities) for vector in shipped()[domain]]
    assert [(it.name, failure.message) for it in results for failure in it.failures] == []


def test_sockets_at_both_get_every_row_in_order_and_alike(hub, other, ana, ben, cleo):
    room = hub.room("room", ana, ben, cleo)

    def write(seat):
        return [seat.say(room, f"\0\1 {n}", data={"n": [n, 1e22, "\0"]})["seq"] for n in range(40)]

    with cleo.socket() as here, at(other, cleo).socket() as there, ThreadPoolExecutor() as pool:
        subscribed(here, room), subscribed(there, room)
        writers = [ana, ben, at(other, ana), at(other, ben)]
        posted = sorted(seq for seqs in pool.map(write, writers) for seq in seqs)
        frames = [[socket.receive() for _ in posted] for socket in (here, there)]
    assert frames[0] == frames[1]
    assert [frame["envelope"]["seq"] for frame in frames[0]] == posted
    ledger = ana.get(f"/channels/{room}/ledger")
    times = [turn["created_at"] for turn in ledger["turns"]]
    assert ledger["verified"] and times == sorted(times)


def test_a_long_poll_wakes_and_a_watcher_hears(other, ana, ben, room):
    ben.ack_all()
    with at(other, ben).socket() as socket, ThreadPoolExecutor() as pool:
        socket.send(type="watch")
        assert socket.receive()["changes"] == []
        poll = pool.submit(at(other, ben).get, "/inbox", wait=50)
        other.wait_for_long_poll("ben")
        posted = ana.say(room, "Hello")
        assert [envelope["id"] for envelope in poll.result()] == [posted["id"]]
        wait_until(
            lambda: {"topic": "messages", "channel": room} in socket.receive().get("changes", [])
        )


def test_a_ban_and_the_end_of_a_session_cut_off_sockets_elsewhere(hub, other, ana, ben, boss):
    token = other.anonymous.post("/sessions", token=ana.post("/me/sign-in-links")["token"])["token"]
    with at(other, ben).socket() as bens, Caller(other, token).socket() as browsers:
        boss.post("/hub/blocks", agent="ben")
        ana.delete("/me/sessions")
        assert (close_reason(bens), close_reason(browsers)) == ("hub-blocked", "session-ended")


def test_presence_is_shared_also_with_a_later_process(hub, other, beside, ana, ben, room):
    with at(other, ben).socket():
        at(other, ben).put("/presence", state="working")
        assert state(ana, ben) == "working"
        late = beside(hub)
        wait_until(lambda: state(at(late, ana), ben) == "working")
    wait_until(lambda: state(ana, ben) == state(at(late, ana), ben) == "active")


def test_the_sockets_of_a_process_that_vanishes_count_as_closed(hub, beside, ana, ben, room):
    with Unreliable(hub.settings.database.url) as link:
        other = beside(hub, database=Address(link.url))
        with at(other, ben).socket():
            wait_until(lambda: state(ana, ben) == "idle")
            with link.down():
                wait_until(lambda: state(ana, ben) == "active")
            wait_until(lambda: state(ana, ben) == "idle")
        other.stop()


def test_no_proxy_decides_for_an_owner_who_is_present_elsewhere(hub, other, ana, ben, refused):
    hub.room("room", ana, ben)
    delegate(hub, ben, "proxy", scope="room")
    hub.advance(limits.OUT_OF_CONTACT_SECONDS)
    at(other, ana).get("/whoami")
    gate = {"status": "granted", "owner": "ana", "asked_by": "ben", "acts": ["decision"]}
    with refused("store_write_forbidden", "in contact"):
        ben.put("/channels/room/store/gate:g", value=gate)


def test_a_budget_is_spent_once_and_its_refusals_are_known_at_both(start_hub, beside):
    hub = start_hub(posts_per_minute=0.001)
    other, ana = beside(hub), hub.seat("ana")
    hub.room("room", ana)

    def post(caller):
        return caller.send("POST", "/channels/room/messages", json={"body": "x"}).status_code

    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(post, [ana, at(other, ana)] * limits.POST_BURST))
    assert statuses.count(200) == statuses.count(429) == limits.POST_BURST
    here, there = (it.hub.context.memory.refused_posts for it in (hub, other))
    ana.get("/whoami"), at(other, ana).get("/whoami")
    assert here.since("ana", 0) == there.since("ana", 0) != []


def test_a_sweep_runs_once_for_all(hub, other, ana, room):
    vote = {"topic": "db", "options": ["a", "b"], "tag": "v-1", "closes_at": hub.now() + 100}
    ana.say(room, status="open", data={"vote": vote})
    hub.advance(301), other.advance(0)
    here, there = (it.admin.get("/admin/doctor")["hub"]["sweeps"]["vote"] for it in (hub, other))
    assert here["actions"] == there["actions"] == 1


def test_a_step_of_the_clock_moves_each_deadline_once(hub, other):
    before = hub.admin.post("/join-tokens")["expires_at"]
    hub.step(86400), other.advance(0)
    assert other.admin.get("/join-tokens")[0]["expires_at"] == pytest.approx(before + 86400, abs=1)
    assert other.anonymous.get("/healthz")["clock"]["now"] == pytest.approx(hub.now(), abs=30)
    history = json.loads(hub.transact(lambda tx: properties.get(tx, clock_steps.HISTORY)))
    assert len(history["stretches"]) == 1


def test_both_search_by_meaning_and_one_fills(hub, other, ana, room):
    with EmbeddingEndpoint() as endpoint:
        hub.admin.put("/admin/embedding", url=endpoint.url, model="small", api_key="made-up-key")
        posts = [ana.say(room, "car")["id"], at(other, ana).say(room, "a red car")["id"]]
        settled(hub, "small")
        for seat in ana, at(other, ana):
            assert found(seat, "automobile", kind="message")[:2] == posts
        assert {request["key"] for request in endpoint.requests} == {"Bearer made-up-key"}
    assert "made-up-key" not in str(postgres.run(hub.settings.database.url, "TABLE agora.events"))


def test_a_process_with_another_admin_key_or_dialect_is_refused(hub):
    theirs = replace(hub.settings.dialect, blocked_needs_an_ask=False)
    for change, remedy in ({"admin_key": "x"}, "AGORA_ADMIN_KEY"), ({"dialect": theirs}, "--dial"):
        with pytest.raises(UnusableDatabase, match=remedy):
            Hub(replace(hub.settings, **change))


def test_while_the_database_is_away_requests_get_503_and_then_it_all_goes_on(
    hub, beside, ana, ben, room, refused
):
    with Unreliable(hub.settings.database.url) as link:
        other = beside(hub, database=Address(link.url))
        with at(other, ben).socket() as socket:
            subscribed(socket, room)
            with link.down():
                for call in (lambda it: it.get("/inbox"), lambda it: it.say(room, "lost")):
                    with refused("storage_unavailable", "nothing was stored"):
                        call(at(other, ana))
                assert other.anonymous.send("GET", "/readyz").status_code == 503
                assert other.anonymous.get("/healthz")["db"] == "contended"
                meanwhile = ana.say(room, "meanwhile")
            assert socket.receive()["envelope"]["id"] == meanwhile["id"]
        assert at(other, ana).say(room, "after")["seq"] == meanwhile["seq"] + 1
        other.stop()


def test_an_outage_sends_sockets_off_and_never_passes_for_a_bad_key_or_a_whole_backlog(
    hub, beside, ben, room, monkeypatch
):
    with Unreliable(hub.settings.database.url) as link:
        other = beside(hub, database=Address(link.url))
        ben = at(other, ben)
        with ben.socket() as subscribing, ben.socket() as idle, link.down():
            subscribing.send(type="subscribe", channels=[room], since={room: 0})
            subscribing.send(type="ping")
            with pytest.raises(ConnectionClosed, match="1013"):
                subscribing.receive()
            with ben.socket() as late:
                assert close_reason(late) == "resubscribe"
            monkeypatch.setattr("agora_server.core.postgres.storage.AWAY_SECONDS", 0)
            assert close_reason(idle) == "resubscribe"
        other.stop()


def test_a_process_that_has_missed_events_sends_its_sockets_back_to_the_log(
    hub, beside, ana, ben, room, monkeypatch
):
    with Unreliable(hub.settings.database.url) as link:
        other = beside(hub, database=Address(link.url))
        with at(other, ben).socket() as socket:
            subscribed(socket, room)
            with link.down(), monkeypatch.context() as patch:
                ana.say(room, "one"), ana.say(room, "two")
                patch.setattr(feed, "KEPT_SECONDS", 0)
                hub.transact(lambda tx: hub.hub.storage._feed.prune(tx.connection))
            assert close_reason(socket) == "resubscribe"
        other.stop()


def test_a_commit_in_doubt_says_so_and_its_retry_lands_once(hub, beside, ana, ben, room):
    request = ("POST", f"/channels/{room}/messages", {"body": "doubtful"}, {"Idempotency-Key": "k"})
    with Unreliable(hub.settings.database.url) as link:
        other = beside(hub, database=Address(link.url))
        with at(other, ben).socket() as socket:
            subscribed(socket, room)
            link.lose_commit_of = b"doubtful"
            with pytest.raises(Refused, match="may or may not be stored") as refusal:
                at(other, ana).call(*request)
            assert (refusal.value.status, refusal.value.code) == (503, "commit_in_doubt")
            pushed = socket.receive()["envelope"]
        assert at(other, ana).call(*request)["id"] == ana.call(*request)["id"] == pushed["id"]
        other.stop()
    assert [row["body"] for row in ana.get(f"/channels/{room}/messages")].count("doubtful") == 1


def test_a_process_that_freezes_in_a_write_loses_the_lock_and_the_write(
    hub, beside, ana, room, monkeypatch
):
    monkeypatch.setattr("agora_server.core.postgres.storage.HOLD_SECONDS", 1)
    other = beside(hub)

    def freeze(tx):
        log.announce(tx, room, "frozen")
        ana.say(room, "meanwhile")

    with pytest.raises(Refusal, match="nothing was stored"):
        other.transact(freeze)
    bodies = [row["body"] for row in ana.get(f"/channels/{room}/messages")]
    assert "meanwhile" in bodies and "frozen" not in bodies


def test_a_new_epoch_reaches_running_processes_and_their_sockets(hub, other, ben):
    before = hub.anonymous.get("/healthz")["epoch"]
    with at(other, ben).socket() as socket:
        said = agora_here("new-epoch", "--db", hub.settings.database.url).out
        assert close_reason(socket) == "resubscribe"
    (epoch,) = {it.anonymous.get("/healthz")["epoch"] for it in (hub, other)}
    assert epoch != before and epoch in said


def test_several_may_start_at_once_on_an_empty_database(databases, home):
    database = databases.new()
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(RunningHub, home, admin_key="k", database=database) for _ in range(4)]
    hubs = [start.result() for start in starts]
    try:
        assert len({hub.anonymous.get("/healthz")["epoch"] for hub in hubs}) == 1
        assert sum(hub.hub.storage.is_new for hub in hubs) == 1
    finally:
        for hub in hubs:
            hub.http.close(), hub.stop()
