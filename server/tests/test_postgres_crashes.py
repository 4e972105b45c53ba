"""Real processes behind a balancer, and a server of their own, which are killed and restarted."""

import contextlib
import itertools
import os
import random
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import WebSocketException

from agora.client import BlockingClient
from testkit import postgres
from testkit.balancer import RoundRobin
from testkit.cli import agora
from testkit.hub import PATIENCE_SECONDS, Caller, wait_until
from testkit.mcp_clients import raw_http
from testkit.process import HubProcess

pytestmark = pytest.mark.named

ROUNDS = int(os.environ.get("AGORA_TEST_KILLS", "4"))
WRITERS = 4
FINAL = "The end"


@pytest.fixture
def fleet(monkeypatch):
    monkeypatch.setenv("AGORA_ADMIN_KEY", secrets.token_hex(16))
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(postgres.Server())
        processes = [stack.enter_context(HubProcess("--db", server.url)) for _ in range(2)]
        proxy = stack.enter_context(RoundRobin(*(it.port for it in processes)))
        client = httpx.Client(base_url=proxy.url, timeout=PATIENCE_SECONDS, trust_env=False)
        http = stack.enter_context(client)
        yield SimpleNamespace(server=server, processes=processes, url=proxy.url, http=http)
    logs = "".join(it.log.read_text() for it in processes)
    assert "Traceback" not in logs and postgres.PASSWORD not in logs


def insist(seat, method, path, body=None, key=None):
    """The first answer that is not an outage, to a request that is repeated under one key."""
    headers = {"Idempotency-Key": key or secrets.token_hex(8)}

    def attempt():
        with contextlib.suppress(httpx.TransportError):
            answer = seat.send(method, path, headers, json=body)
            assert answer.status_code != 500, answer.text
            return answer.status_code != 503 and answer

    return wait_until(attempt)


def follow(seat, since):
    """Every seq that its sockets get, resuming after each break, up to the final post."""
    seqs = []
    while True:
        with contextlib.suppress(OSError, WebSocketException), seat.socket() as socket:
            socket.send(type="subscribe", channels=["room"], since={"room": max([since, *seqs])})
            while (frame := socket.receive())["type"] != "error":
                if (envelope := frame.get("envelope")) and envelope["channel"] == "room":
                    seqs.append(envelope["seq"])
                    if envelope["body"] == FINAL:
                        return seqs
        time.sleep(0.05)


class Work:
    """Each writer posts, and enters every race: for a key, for a task, and for a vote's result."""

    def __init__(self, chair):
        self.chair, self.done = chair, threading.Event()
        self.posted, self.won, self.votes = {}, [], set()
        self.steps = 0

    def write(self, seat):
        for n in itertools.takewhile(lambda _: not self.done.is_set(), itertools.count()):
            self.post(seat, f"{seat.id}-{n}")
            (self.swap, self.take, self.decide)[n % 3](seat, n)
            self.steps += 1

    def post(self, seat, text):
        self.posted[text] = insist(seat, "POST", "/channels/room/messages", {"body": text}).json()

    def swap(self, seat, n):
        body = {"value": seat.id, "expect_version": 0}
        answer = insist(seat, "PUT", f"/channels/room/store/race-{n}", body)
        self.won.append((f"/channels/room/store/race-{n}", seat.id, answer.status_code == 200))

    def take(self, seat, n):
        body = {"title": f"Race {n}", "key": f"race-{n}"}
        task = insist(seat, "POST", "/channels/room/tasks", body).json()["task"]["id"]
        answer = insist(seat, "POST", "/me/tasks/take", {"task_id": task})
        if has_won := answer.status_code == 200 and bool(answer.json()["task"]):
            insist(seat, "POST", f"/tasks/{task}/finish", {"summary": seat.id}).raise_for_status()
        self.won.append((f"/tasks/{task}", seat.id, has_won))

    def decide(self, _, n):
        """The hub's sweep may publish it too, since it is overdue from the start."""
        vote = {"topic": "x", "options": ["a", "b"], "tag": f"v-{n}", "closes_at": 1e9}
        opening = {"status": "open", "data": {"vote": vote}}
        root = insist(self.chair, "POST", "/channels/room/messages", opening, f"v-{n}").json()["id"]
        result = {"status": "resolved", "reply_to": root, "data": {"vote_result": {}}}
        insist(self.chair, "POST", "/channels/room/messages", result)
        self.votes.add(root)


@pytest.mark.timeout(120 + 30 * ROUNDS)
def test_nothing_is_lost_repeated_or_won_twice_through_kills_and_restarts(fleet):
    first, chance = fleet.processes[0], random.Random(7)
    direct = [first.seat(f"s{n}") for n in range(WRITERS + 2)]
    first.room("room", *direct)
    chair, watcher, *seats = [Caller(fleet, it.key, it.id) for it in direct]
    work, start = Work(chair), chair.get("/channels/room/ledger")["count"]
    upsets = [*fleet.processes, "fast", "immediate"]
    with ThreadPoolExecutor(WRITERS + 3) as pool:
        places = [watcher, *(Caller(it, watcher.key) for it in fleet.processes)]
        followers = [pool.submit(follow, place, start) for place in places]
        writers = [pool.submit(work.write, seat) for seat in seats]
        try:
            for round_ in range(ROUNDS):
                if round_ % len(upsets) == 0:
                    chance.shuffle(upsets)
                moment = work.steps + chance.randint(1, 30)
                wait_until(lambda: work.steps >= moment or any(it.done() for it in writers))  # noqa: B023
                if isinstance(upset := upsets[round_ % len(upsets)], str):
                    fleet.server.stop(upset), fleet.server.start()
                else:
                    upset.kill(), upset.start()
        finally:
            work.done.set()
            failures = [writer.exception() for writer in writers]
            work.post(chair, FINAL)
    assert failures == [None] * WRITERS

    ledger = insist(chair, "GET", "/channels/room/ledger").json()
    turns, end = ledger["turns"], work.posted[FINAL]["seq"]
    assert ledger["verified"]
    assert [turn["seq"] for turn in turns] == list(range(1, len(turns) + 1))
    assert [it["created_at"] for it in turns] == sorted(it["created_at"] for it in turns)
    stored = [(it["body"], it["id"], it["seq"]) for it in turns if it["body"] in work.posted]
    assert sorted(stored) == sorted((text, it["id"], it["seq"]) for text, it in work.posted.items())
    assert [it.result() for it in followers] == [list(range(start + 1, end + 1))] * len(followers)
    winners = Counter(race for race, _, has_won in work.won if has_won)
    assert winners == Counter({race for race, _, _ in work.won}) != Counter()
    for race, seat_id, has_won in work.won:
        if has_won and "store" in race:
            assert chair.get(race)["value"] == seat_id
    results = Counter(it["reply_to"] for it in turns if "vote_result" in (it["data"] or {}))
    assert results == Counter(work.votes) != Counter()


def test_a_rolling_restart_fails_no_call(fleet):
    ana, done = fleet.processes[0].seat("ana"), threading.Event()
    fleet.processes[0].room("room", ana)
    posted = []

    def call():
        with BlockingClient(fleet.url, ana.key) as client:
            while not done.is_set():
                posted.append(client.post("room", "Still here").id)
                client.whoami()

    with ThreadPoolExecutor(3) as pool:
        callers = [pool.submit(call) for _ in range(3)]
        try:
            for process in fleet.processes:
                process.process.terminate()
                process.process.wait(PATIENCE_SECONDS)
                process.start()
                enough = len(posted) + 20
                wait_until(lambda: len(posted) > enough or any(it.done() for it in callers))  # noqa: B023
        finally:
            done.set()
    assert [caller.result() for caller in callers] == [None] * 3
    turns = ana.get("/channels/room/ledger")["turns"]
    assert sorted(turn["id"] for turn in turns if turn["kind"] == "message") == sorted(posted)


def test_the_tools_at_mcp_answer_at_either_process(fleet):
    ana = fleet.processes[0].seat("ana")
    for _ in fleet.processes:
        answer = raw_http(Caller(fleet, ana.key), "tools/call", {"name": "whoami", "arguments": {}})
        assert "ana" in str(answer.json()["result"]["content"])


@pytest.mark.skipif(not os.environ.get("AGORA_TEST_ALL"), reason="`nox -s postgres -- all` runs it")
@pytest.mark.timeout(1800)
def test_conformance_passes_through_the_balancer(fleet, monkeypatch):
    monkeypatch.setattr("testkit.cli.PATIENCE_SECONDS", 1700)
    print(agora("conformance", "--url", fleet.url).out)
