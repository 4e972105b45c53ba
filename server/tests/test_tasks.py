"""Tasks, beyond what the vectors show."""

import contextlib
import itertools
import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import httpx
import pytest

from agora_generated.models.tasks import FinishTask
from agora_server.actions.tasks import working
from agora_server.records import seats, tasks
from testkit.hub import Refused, wait_until
from testkit.process import HubProcess

ACCESS = {
    "list_tasks my_tasks get_task_news keep_tasks_alive": "seats",
    "add_task import_tasks get_task get_task_settings take_task": "members",
    "finish_task block_task release_task": "members",
    "edit_task assign_task": "member owner delegate operator",
    "review_task": {"who": "owner delegate operator", "path": {"task_id": "task-2"}},
    "land_task": {"who": "owner operator", "path": {"task_id": "task-3"}},
    "cancel_task": "owner delegate operator",
    "set_task_settings": "owner operator",
}

MINUTE = 60


def add(seat, title="Work", channel="room", **fields):
    return seat.post(f"/channels/{channel}/tasks", title=title, **fields)["task"]["id"]


def take(seat, task_id=None):
    return seat.post("/me/tasks/take", task_id=task_id)["task"]


def do(seat, action, task_id, **fields):
    return seat.post(f"/tasks/{task_id}/{action}", **fields)


def told(seat, event):
    rows = seat.get("/channels/room/messages", limit=200)
    return [it["to"] for it in rows if (it["data"] or {}).get("task", {}).get("event") == event]


def answer(seat, task):
    return seat.say("room", "Yes", status="reply", reply_to=task["ask"]["id"], answers=["1"])


@pytest.mark.timeout(300)
def test_each_task_goes_to_one_of_50_racers_across_kill_9():
    taken, total = [], 200

    def race(seat):
        def attempt(name):
            with contextlib.suppress(httpx.TransportError):
                return seat.call("POST", "/me/tasks/take", {}, {"Idempotency-Key": name})

        for number in itertools.count():
            task = wait_until(partial(attempt, f"take-{number}"))["task"]
            if task is None:
                return
            taken.append((task["id"], seat.id))

    with HubProcess() as hub, ThreadPoolExecutor(50) as pool:
        seats = [hub.seat(f"s{n}") for n in range(50)]
        hub.room("room", *seats)
        seats[0].post("/channels/room/task-imports", tasks=[{"title": "Work"}] * total)
        racers = [pool.submit(race, seat) for seat in seats]
        for moment in (20, 90):
            wait_until(lambda: len(taken) >= moment)  # noqa: B023
            hub.kill()
            assert len(taken) < total
            hub.start()
        for racer in racers:
            racer.result()
        tasks = seats[0].get("/tasks", limit=1000)["tasks"]
    assert sorted(taken) == sorted((it["id"], it["holder"]) for it in tasks)
    assert [it["attempt"] for it in tasks] == [1] * total


def test_a_holder_that_lost_its_lease_cannot_finish_the_next_attempt(hub, ana, ben, room, refused):
    task = add(ana)
    take(ben)
    hub.advance(29 * MINUTE)
    ben.post("/me/tasks/keep-alive")
    hub.advance(29 * MINUTE)
    assert ana.get(f"/tasks/{task}")["holder"] == "ben"
    hub.advance(2 * MINUTE)
    assert told(ana, "expired") == [["ben", "ana"]]
    with refused("task_not_held"):
        do(ben, "finish", task, summary="Late")
    assert [it["outcome"] for it in take(ben)["attempts"]] == ["expired", None]
    with refused("task_not_held", "not the present one"):
        do(ben, "finish", task, summary="Late", attempt=1)
    assert do(ben, "finish", task, summary="Done", attempt=2)["state"] == "done"


def test_no_lease_runs_in_a_pause_a_block_or_a_review(hub, ana, ben, room):
    blocked, reviewed = add(ana), add(ana, reviewer="ana")
    do(ben, "block", take(ben)["id"], question="Which?")
    do(ben, "finish", take(ben)["id"], summary="Done")
    hub.advance(600 * MINUTE)
    paused = take(ben, add(ana))["id"]
    hub.admin.put("/admin/pause")
    hub.advance(600 * MINUTE)
    hub.admin.delete("/admin/pause")
    hub.advance(20 * MINUTE)
    held = {it["id"]: it["state"] for it in ana.get("/tasks", holder="ben")["tasks"]}
    assert held == {blocked: "blocked", reviewed: "review", paused: "active"}


def test_three_failures_and_a_cancelled_need_reach_the_desk(hub, ana, ben, boss, room):
    failing, dropped = add(ana, "Hard"), add(ana, "Dropped")
    add(ana, "Orphan", needs=[dropped])
    for _ in range(3):
        take(ben, failing)
        hub.advance(31 * MINUTE)
    do(ana, "cancel", dropped)
    assert take(ben) is None
    rows = boss.get("/desk")["rows"]
    assert [it["what"] for it in rows if it["kind"] == "task"] == [
        "Hard: It has failed 3 times.",
        "Orphan: It needs a task that is cancelled.",
    ]
    assert [it["state"] for it in ana.get("/board")["backlog"]] == ["stuck", "stuck"]
    assert do(ana, "release", failing)["state"] == "ready"


@pytest.mark.parametrize("how", ["leaves", "is banned", "is retired"])
def test_a_holder_that_goes_loses_its_task_at_once(hub, ana, ben, boss, room, how):
    task = add(ana)
    take(ben)
    ben.put("/channels/room/store/claim:plain", value={"owner": "ben", "status": "working"})
    if how == "leaves":
        ben.post("/channels/room/leave")
    elif how == "is banned":
        boss.post("/hub/blocks", agent="ben")
    else:
        boss.post("/agents/ben/retire")
    assert ana.get(f"/tasks/{task}")["state"] == "ready"
    assert "ana" in told(ana, "left")[0]
    assert [(it["task"], it["state"]) for it in ana.get("/board")["in_progress"]] == [
        ("plain", "abandoned")
    ]


def test_one_idle_seat_is_woken_and_then_another(hub, ana, ben, cleo, room):
    cleo.post("/channels/room/join")
    ana.put("/channels/room/task-settings", non_takers=["ana"])
    add(ana)
    assert len(told(ana, "ready")) == 1
    hub.advance(3 * MINUTE)
    assert sorted(told(ana, "ready")) == [["ben"], ["cleo"]]


def test_overlapping_paths_are_passed_over_unless_taken_by_id(ana, ben, room):
    first, clashing = add(ana, paths=["src/api/**"]), add(ana, paths=["src/api/users.py"])
    apart = add(ana, paths=["docs"])
    assert [take(ana)["id"], take(ben)["id"], take(ben)] == [first, apart, None]
    assert take(ben, clashing)["overlaps"] == [first]
    assert told(ana, "overlap") == [["ben", "ana"]]


def test_a_chain_of_1000_needs(hub, ana, ben, room, refused):
    chain = [{"title": "Step", "key": f"k{n}", "needs": [f"k{n - 1}"][:n]} for n in range(1000)]
    ana.post("/channels/room/task-imports", tasks=chain)
    with refused("task_cycle", "task-1000"):
        do(ana, "edit", "task-1", needs=["task-1000"])
    blocked = do(ben, "block", take(ben)["id"], question="Which?")
    assert hub.admin.get("/admin/doctor")["best_answer"]["frees"] == 1000
    answer(ana, blocked)

    def work_through(tx):
        seat, order = seats.get(tx, "ben"), []
        task = tasks.find(tx, 1)
        while task:
            order.append(task.number)
            working.finish(tx, seat, task, FinishTask(summary="Done"))
            task = working.take_best(tx, seat, ["room"])
        return order

    assert hub.transact(work_through) == list(range(1, 1001))


def test_the_doctor_finds_a_circle_across_asks_and_tasks(hub, ana, ben, cleo, room):
    cleo.post("/channels/room/join")
    first = add(ana)
    second = add(ana, needs=[first], assignee="cleo")
    ask = do(ben, "block", take(ben)["id"], question="Which?", to="ana")["ask"]
    assert hub.admin.get("/admin/doctor")["circles"] == []
    question = ana.say(room, "When?", status="open", to=["cleo"])
    report = hub.admin.get("/admin/doctor")
    (circle,) = report["circles"]
    assert {tuple(it.values()) for it in circle["waits"]} == {
        ("ana", "cleo", f"room#{question['seq']}"),
        ("cleo", second, None),
        (second, first, None),
        (first, "ana", f"room#{ask['seq']}"),
    }
    best = {"seat": "ana", "ask": f"room#{ask['seq']}", "frees": 2, "ends_circle": True}
    assert report["best_answer"] == best


def test_the_board_and_the_desk_tell_how_plain_rows_stand(hub, ana, ben, boss, room):
    parked = {"status": "blocked", "blocked_on": "operator", "needs": "A key"}
    rows = {
        "work:api-1": {"status": "planned", "title": "Free"},
        "work:api-2": {"status": "planned"},
        "work:api-3": {"status": "completed"},
        "claim:api-2": {"status": "working"},
        "claim:b": parked,
        "claim:c": {"status": "In review: PR 7"},
        "claim:d": {"status": "abandoned"},
        "claim:e": {"status": "done"},
        "claim:f": {"status": "done", "review": "operator"},
        "decision:f": {"verdict": "NOT approved"},
        "gate:g": {"status": "asked", "owner": "boss", "asked_by": "ben", "q": "May I?"},
    }
    boss.post("/channels/room/join")
    for key, value in rows.items():
        ben.put(f"/channels/room/store/{key}", value=value)
    hub.advance(600 * MINUTE)

    def states():
        board = ana.get("/board")
        lists = ("backlog", "in_progress", "pending_review", "finished")
        return {it["task"]: it["state"] for name in lists for it in board[name]}

    assert states() == {"api-1": "planned", "api-2": "active", "b": "blocked", "c": "review"} | {
        "d": "abandoned",
        "e": "done",
        "f": "rejected",
    }
    desk = {it["kind"]: it["what"] for it in boss.get("/desk")["rows"] if it["kind"] != "ask"}
    assert desk == {"claim": "A key", "gate": "May I?"}
    ben.put("/channels/room/store/claim:f", value=rows["claim:f"] | {"note": "Mended"})
    assert states()["f"] == "review"
    boss.put("/channels/room/store/decision:f", value="Approved")
    assert states()["f"] == "done"


def test_a_store_write_cannot_change_a_task(ana, ben, boss, room, refused):
    task = add(ana)
    boss.post("/channels/room/join")
    for seat, key in itertools.product((ana, boss), (f"work:{task}", f"claim:{task}")):
        with refused("store_write_forbidden"):
            seat.put(f"/channels/room/store/{key}", value={"status": "completed"})


@dataclass
class Plain:
    """A task, as the rules' first table has it."""

    priority: int
    needs: list
    is_reviewed: bool
    holder: str | None = None
    wait: str | None = None
    end: str | None = None
    failures: int = 0

    def state(self, others):
        ends = [others[need].end for need in self.needs]
        if self.end or self.holder:
            return self.end or self.wait or "active"
        if "cancelled" in ends:
            return "waiting"
        return "blocked" if self.failures >= 3 else "waiting" if None in ends else "ready"

    def lose(self):
        self.holder, self.wait, self.failures = None, None, self.failures + 1


class Play:
    """Does each step to the hub and to the model."""

    def __init__(self, hub, lead, workers, chance):
        self.hub, self.lead, self.workers, self.chance = hub, lead, workers, chance
        self.model = {}

    def having(self, *states):
        return [name for name, it in self.model.items() if it.state(self.model) in states]

    def pick(self, *states):
        name = self.chance.choice(self.having(*states) or [None])
        it = self.model.get(name)
        return name, it, self.workers.get(it and it.holder)

    def add(self):
        chance, model = self.chance, self.model
        needs = chance.sample(list(model), min(len(model), chance.choice([0, 0, 1, 2])))
        new = Plain(chance.randrange(5), needs, chance.random() < 0.5)
        reviewer = "ana" if new.is_reviewed else None
        model[add(self.lead, priority=new.priority, needs=needs, reviewer=reviewer)] = new

    def take(self):
        taker = self.chance.choice(list(self.workers))
        best = min(self.having("ready"), key=lambda name: self.model[name].priority, default=None)
        assert (take(self.workers[taker]) or {}).get("id") == best
        if best:
            self.model[best].holder = taker

    def silence(self):
        self.hub.advance(31 * MINUTE)
        for lost in self.having("active"):
            self.model[lost].lose()

    def cancel(self):
        name, it, _ = self.pick("waiting", "active", "blocked", "review")
        if name:
            do(self.lead, "cancel", name)
            it.end, it.holder = "cancelled", None

    def trespass(self):
        name, *_ = self.pick("ready", "waiting", "done", "cancelled", "review")
        if name:
            with pytest.raises(Refused, match=r"task_not_held|task_state"):
                do(self.workers["ben"], "finish", name, summary="Not mine")

    def back(self):
        name, it, worker = self.pick("active", "blocked", "review")
        if worker and not it.wait:
            do(worker, "block", name, question="Which?")
            it.wait = "blocked"
        elif worker and it.wait == "blocked":
            do(worker, "release", name)
            it.lose()
        elif worker:
            do(self.lead, "review", name, approve=False, text="More")
            it.wait = None

    def on(self):
        name, it, worker = self.pick("active", "blocked", "review")
        if worker and not it.wait:
            do(worker, "finish", name, summary="Done")
            it.wait, it.end = ("review", None) if it.is_reviewed else (None, "done")
        elif worker and it.wait == "blocked":
            answer(self.lead, self.lead.get(f"/tasks/{name}"))
            it.wait = None
        elif worker:
            do(self.lead, "review", name, approve=True)
            it.end = "done"
        elif name:
            do(self.lead, "release", name)
            it.failures = 0


@pytest.mark.parametrize("seed", range(4))
def test_states_and_the_ready_set_equal_a_plain_model(hub, ana, ben, cleo, room, seed):
    cleo.post("/channels/room/join")
    play, seen = Play(hub, ana, {"ben": ben, "cleo": cleo}, random.Random(seed)), set()
    weights = {"add": 4, "take": 6, "on": 5, "back": 5, "silence": 2, "cancel": 1, "trespass": 1}
    for step in play.chance.choices(list(weights), list(weights.values()), k=200):
        getattr(play, step)()
        page = ana.get("/tasks", limit=1000)
        expected = {name: (it.state(play.model), it.holder) for name, it in play.model.items()}
        assert {it["id"]: (it["state"], it["holder"]) for it in page["tasks"]} == expected
        assert +Counter(page["counts"]) == Counter(state for state, _ in expected.values())
        seen |= {state for state, _ in expected.values()}
    assert len(seen) == 7


def test_a_source_is_a_message_of_the_same_channel(hub, ana, room, refused):
    hub.room("other", ana)
    here, there = ana.say("room", "Index the log"), ana.say("other", "Index the log")
    for source in here["id"], f"{here['seq']}", f"#{here['seq']}", f" room#{here['seq']} ":
        assert ana.get(f"/tasks/{add(ana, source=source)}")["source"] == here["id"]
    for source in there["id"], f"other#{there['seq']}", "999", "9" * 30:
        with refused("message_not_found"):
            add(ana, source=source)


def test_a_repeated_write_serves_no_words_that_were_retracted_since(ana, ben, room):
    def keyed(seat, path, **body):
        return partial(seat.call, "POST", path, body, {"Idempotency-Key": path})

    first = add(ana, reviewer="ana")
    second = add(ana, needs=[first])
    take(ben, first)
    do(ben, "finish", first, summary="Stays")
    writes = [
        keyed(ana, f"/tasks/{first}/review", approve=False, text="Secret note"),
        keyed(ben, f"/tasks/{first}/finish", summary="Secret summary"),
    ]
    answers = [write() for write in writes]
    do(ana, "review", first, approve=True)
    writes.append(keyed(ben, "/me/tasks/take", task_id=second))
    answers.append(writes[-1]())
    assert [write() for write in writes] == answers

    for row in ana.get("/channels/room/messages", limit=200):
        if row["body"].startswith("Secret"):
            sender = ana if row["sender"] == "ana" else ben
            sender.post(f"/channels/room/messages/{row['id']}/retract")
    for write, answer in zip(writes, map(json.dumps, answers), strict=True):
        assert "Secret" in answer
        assert write() == json.loads(re.sub(r"Secret \w+", "", answer))
