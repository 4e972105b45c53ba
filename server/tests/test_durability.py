import contextlib
import itertools
import os
import random
import resource
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from testkit.hub import wait_until
from testkit.process import HubProcess

KILLS = int(os.environ.get("AGORA_TEST_KILLS", "3"))
WRITERS = 6


@pytest.mark.timeout(60 + 20 * KILLS)
def test_every_acknowledged_write_survives_kill_9_exactly_once():
    acknowledged, done, chance = {}, threading.Event(), random.Random(7)

    def write(seat):
        def attempt(name, method, path, body):
            with contextlib.suppress(httpx.TransportError):
                return seat.call(method, f"/channels/room/{path}", body, {"Idempotency-Key": name})

        sent = {}
        for n in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            name = f"{seat.id}-{n}"
            request = ("POST", "messages", {"body": name})
            if n % 5 == 4:
                request = ("PUT", f"fs/{name}", {"content": name, "expect_version": 0})
            acknowledged[name] = wait_until(lambda: attempt(name, *request))  # noqa: B023
            sent[name] = request
        # Few kills fall between a commit and its answer, so act as if every answer had been lost.
        for name, request in sent.items():
            assert attempt(name, *request) == acknowledged[name]

    with HubProcess() as hub, ThreadPoolExecutor(WRITERS) as pool:
        seats = [hub.seat(f"s{n}") for n in range(WRITERS)]
        hub.room("room", *seats)
        writers = [pool.submit(write, seat) for seat in seats]
        try:
            for _ in range(KILLS):
                moment = len(acknowledged) + chance.randint(1, 80)
                wait_until(lambda: len(acknowledged) >= moment)  # noqa: B023
                hub.kill()
                hub.start()
        finally:
            done.set()
        assert [writer.result() for writer in writers] == [None] * WRITERS
        ledger = seats[0].get("/channels/room/ledger")

    turns = ledger["turns"]
    assert ledger["verified"]
    assert [turn["seq"] for turn in turns] == list(range(1, len(turns) + 1))
    written = [t["body"] or t["data"]["path"] for t in turns[2:] if t["kind"] != "system"]
    assert Counter(written) == Counter(acknowledged.keys())
    by_id = {turn["id"]: turn for turn in turns}
    assert all(by_id[a["id"]]["seq"] == a["seq"] for a in acknowledged.values() if "seq" in a)


def fill(seat, room):
    """Posts until one is refused. Returns those that were not, and the refusal."""
    posted = []
    for _ in range(500):
        answer = seat.send("POST", f"/channels/{room}/messages", json={"body": "x " * 20000})
        if answer.status_code != 200:
            return posted, answer
        posted.append(answer.json()["id"])
    raise AssertionError("the database never filled")


def assert_holds_exactly(seat, room, posted):
    ledger = seat.get(f"/channels/{room}/ledger")
    assert ledger["verified"]
    assert [turn["id"] for turn in ledger["turns"] if turn["kind"] == "message"] == posted


@pytest.mark.sqlite
def test_a_full_database_refuses_writes_serves_reads_and_recovers(hub, ana, ben, room):
    def limit(pages):
        hub.transact(lambda tx: tx.all(f"PRAGMA max_page_count = {pages}"))

    limit(hub.transact(lambda tx: tx.value("PRAGMA page_count")) + 100)
    posted, refusal = fill(ana, room)
    assert (refusal.status_code, refusal.json()["code"]) == (507, "storage_full")
    assert [e["id"] for e in ben.get("/inbox") if e["kind"] == "message"] == posted
    limit(10**9)
    assert_holds_exactly(ben, room, [*posted, ana.say(room, "x " * 20000)["id"]])


@pytest.mark.sqlite
def test_a_file_that_cannot_grow_refuses_writes_serves_reads_and_recovers():
    with HubProcess() as hub:
        ana, ben = hub.seat("ana"), hub.seat("ben")
        room = hub.room("room", ana, ben)
        process, unlimited = psutil.Process(hub.process.pid), resource.RLIM_INFINITY
        process.rlimit(resource.RLIMIT_FSIZE, (2 * 2**20, unlimited))
        posted, refusal = fill(ana, room)
        assert refusal.status_code in (503, 507) and "nothing was stored" in refusal.text
        assert ben.get("/owed") and ben.get("/inbox")
        assert ben.get(f"/channels/{room}/fs/channel/charter.md")["version"] == 1
        assert ben.get(f"/channels/{room}/messages/{posted[0]}")
        assert_holds_exactly(ben, room, posted)
        process.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert_holds_exactly(ben, room, [*posted, ana.say(room, "x " * 20000)["id"]])
