"""The driver's loop on a clock that skips every wait, with a real hub and stand-in harnesses."""

import json
import re
from dataclasses import replace

import pytest

from agora import config
from agora_cli.core.failures import Failure
from agora_cli.core.seat_hub import SeatHub
from agora_cli.driving import process
from agora_cli.driving.footprint import Footprint
from agora_cli.driving.journal import Journal
from agora_cli.driving.limits import Settings, Strikes
from agora_cli.driving.loop import Driver
from agora_cli.driving.probes import Probes
from agora_cli.driving.runner import Runner
from agora_cli.harnesses import programs as our_programs
from agora_cli.harnesses.adapters import catalogue
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.harnesses.turns import Turn
from agora_cli.reception import pidfiles, sources
from agora_cli.reception.listener import Listener
from agora_cli.wiring import installer
from testkit.cli import sign_in
from testkit.hub import wait_until
from testkit.reception import StandIn, ask, owed, undone

pytest_plugins = ["testkit.reception_fixtures"]

DAY = 86400


class HastyListener(Listener):
    now = 0.0

    def next_wake(self, seconds):
        wake = super().next_wake(0)
        self.now += 0 if wake else seconds
        return wake


class Loop:
    def __init__(self, seat, harness, stand_in, capsys, settings, footprint):
        hub = SeatHub.of_home(seat.url, seat.id, seconds=60)
        source = sources.open_source(seat, hub)
        self.listener = HastyListener(seat, hub, source, important_only=True, debounce=0)
        runner = Runner(seat, harness, harness.options(), Journal(seat), footprint=footprint)
        self.driver = Driver(runner, hub, self.listener, settings, lambda: self.listener.now)
        self.stand_in, self._capsys = stand_in, capsys

    def run(self, passes):
        """What those passes print."""
        for _ in range(passes):
            self.driver.step()
        return self._capsys.readouterr().out

    @property
    def turns(self):
        return len(self.stand_in.calls)


@pytest.fixture
def seat(hub, ben, room, home, workspace):
    sign_in(hub, ben)
    return LocalSeat("ben", hub.url, "", home, workspace)


@pytest.fixture
def loop(seat, programs, capsys):
    def start(*behaviours, name="codex", footprint=None, **settings):
        harness = catalogue()[name]
        choice = installer.Choice(installer.Folder.at(seat.workspace), (harness,), True, False)
        installer.wire(choice, agent_id="ben", url=seat.url)
        stand_in = StandIn(programs, harness.program, *behaviours)
        return Loop(seat, harness, stand_in, capsys, Settings(**settings), footprint)

    return start


def waits(said, state):
    return [int(it) for it in re.findall(rf"state={state} reason=\S+ next=(\d+)s", said)]


@pytest.mark.parametrize("name", ["codex", "cursor", "abstractcode", "abstractcode-tui"])
def test_a_session_is_resumed_across_drivers_and_then_rotated(loop, ana, ben, room, home, name):
    turns = []
    for _ in range(3):
        driving = loop(name=name, session_rotate=2)
        ask(ana, room, "ben")
        turns += re.findall(r"status=ok .*kind=(\w+) .*session=(\S+)", driving.run(4))
        assert owed(ben) == []
    assert [kind for kind, _ in turns] == ["boot", "wake", "boot"]
    assert turns[0][1] == turns[1][1] != turns[2][1]
    if name == "abstractcode":
        assert (home / "drive-ben.abstractcode.reception.state.json").read_text() == "turn\n"


@pytest.mark.parametrize(
    ("name", "behaviour", "why"),
    [
        ("codex", "crash", "stage=harness reason=nonzero-exit"),
        ("codex", "limited", "stage=infrastructure reason=provider-failure"),
        ("codex", "nothing", "stage=mcp-use reason=no-agora-tool-call"),
        ("abstractcode-tui", "nothing", "stage=reception reason=debt-remains"),
    ],
)
def test_a_turn_that_gets_nowhere_backs_off_and_keeps_its_wake(
    loop, ana, ben, room, name, behaviour, why
):
    driving = loop(behaviour, name=name)
    asked = ask(ana, room, "ben")
    said = driving.run(13)
    assert waits(said, "backoff") == [60, 120, 240, 480, 900, 900]
    assert said.count(why) == driving.turns == 6 and owed(ben) == [asked["id"]]
    driving.stand_in.behave("answer", *["answer"] * 6, behaviour)
    said = driving.run(1)
    assert "reason=held-wake" in said and "recovered" in said and owed(ben) == []
    ask(ana, room, "ben")
    assert waits(driving.run(3), "backoff") == [60]


def test_a_rate_limit_keeps_the_session_and_a_crash_drops_it(loop, ana, room):
    driving = loop("answer", "limited", "crash", "answer")
    for passes in (2, 6):
        ask(ana, room, "ben")
        driving.run(passes)
    assert ["resume" in it["argv"] for it in driving.stand_in.calls] == [False, True, True, False]


def test_no_model_is_called_while_the_hub_is_down(loop, hub, ana, ben, room):
    driving = loop()
    ask(ana, room, "ben")
    hub.stop()
    assert waits(driving.run(17), "backoff") == [1, 2, 4, 8, 16, 32, 60, 60] and not driving.turns
    hub.start()
    driving.run(6)
    assert owed(ben) == [] and driving.turns == 1


def test_a_turn_that_ends_by_itself_leaves_no_children(loop):
    driving = loop("leave_children")
    driving.driver.run_once()
    assert not driving.stand_in.survivors


def test_a_debt_that_a_restore_brings_back_is_answered_again(loop, hub, ana, ben, room, tmp_path):
    driving = loop()
    ask(ana, room, "ben")
    with undone(hub, tmp_path / "snapshot"):
        driving.run(2)
        assert owed(ben) == []
    assert owed(ben)
    driving.run(4)
    assert owed(ben) == [] and driving.turns == 2


def test_a_rotated_key_is_taken_from_the_home(loop, hub, ana, ben, room):
    driving = loop()
    driving.run(1)
    config.cache_key(hub.url, "ben", ben.post("/me/rotate-key")["api_key"])
    ask(ana, room, "ben")
    assert "status=ok" in driving.run(2)


def test_idle_and_needless_wakes_cost_no_turn(loop, ana, ben, room):
    driving = loop()
    ana.say(room, "anyone?", status="open")
    assert waits(driving.run(3), "armed") == [1200] * 3
    asked = ask(ana, room, "ben")
    assert "AGORA_WAKE" in driving.run(1)
    ana.post(f"/channels/{room}/messages/{asked['id']}/retract")
    assert "wake-noop" in driving.run(3) and not driving.turns


def test_a_debt_that_a_turn_left_rings_again_only_when_it_escalates(loop, hub, ana, room):
    driving = loop("look")
    ask(ana, room, "ben")
    assert "reason=debt-remains" in driving.run(3)
    for _ in range(3):
        hub.advance(301)
        driving.run(3)
    assert driving.turns == 1
    hub.advance(3600)
    driving.run(2)
    assert driving.turns == 2


def test_a_spent_budget_parks_until_it_frees(loop, ana, ben, room):
    driving = loop(turn_budget=1)
    ask(ana, room, "ben")
    driving.run(2)
    ask(ana, room, "ben")
    assert waits(driving.run(4), "parked") == [3600, 2400, 1200] and driving.turns == 1
    driving.run(1)
    assert owed(ben) == []


def test_a_parked_broadcast_delays_no_dm(loop, boss, ana, room):
    boss.post(f"/channels/{room}/join")
    driving = loop("look", broadcast_budget=0)
    boss.say(room, "Somebody ship it", status="open")
    assert "state=parked reason=broadcast-budget" in driving.run(2)
    ana.post("/dms/ben/messages", body="hello")
    assert "status=ok" in driving.run(2)


def test_a_claim_excuses_the_debt_and_is_worked_on_until_it_stalls(loop, ana, ben, room):
    driving = loop("claim", "look")
    key = f"claim:msg-{ask(ana, room, 'ben')['seq']}"
    assert "status=ok" in driving.run(2)
    said = driving.run(5)
    assert re.findall(rf"row=room/{key}@1 strikes=(\d)", said) == ["0", "1", "2"]
    assert waits(said, "armed") == [20, 20, 20, 1200, 1200] and "reason=no-receipt" in said
    assert said.count("initiative=retired") == 1
    work = driving.stand_in.calls[1]["argv"]
    assert work[-1].startswith("AGORA WORK CHUNK") and "resume" not in work


def test_a_parked_claim_resumes_when_the_row_it_waits_on_moves(loop, ana, ben, room):
    driving, store = loop("look"), f"/channels/{room}/store"
    ana.put(f"{store}/plan", value=1)
    target = {"channel": room, "key": "plan", "at_version": 1}
    value = {"owner": "ben", "status": "parked", "waiting_on": target}
    value |= {"blocked_on": "external", "needs": "a plan"}
    ben.put(f"{store}/claim:a", value=value)
    assert "state=chunk" not in driving.run(2)
    ana.put(f"{store}/plan", value=2)
    assert "state=chunk" in driving.run(2)


@pytest.mark.parametrize("initiative", [False, True])
def test_initiative_is_one_turn_and_only_if_asked_for(loop, ana, room, initiative):
    driving = loop(initiative=initiative)
    ask(ana, room, "ben")
    assert driving.run(8).count("initiative-lane") == initiative


def test_what_no_retry_can_mend_ends_the_driver(loop, ana, ben, room):
    driving = loop("no_model")
    ask(ana, room, "ben")
    with pytest.raises(Failure, match=r"`gpt-0` does not exist.*--model"):
        driving.run(2)
    ben.post("/me/rotate-key")
    with pytest.raises(Failure, match="no longer takes this seat's key"):
        driving.run(2)


@pytest.mark.parametrize("name", catalogue())
def test_every_adapter_passes_the_structural_probes(seat, programs, monkeypatch, name):
    monkeypatch.setattr(our_programs, "check_mcp_server", lambda: "")
    harness = catalogue()[name]
    StandIn(programs, harness.program)
    probes = Probes(seat, harness, harness.options()).run(live=False)
    assert "FAIL" not in [probe.status for probe in probes]
    assert [probe.limitation for probe in probes[:9] if probe.limitation] == {
        "cursor": ["evidence=exit-code-only"],
        "abstractcode-tui": [
            *("tool-reach=unverified", "identity=process-scoped", "evidence=exit-code-only")
        ],
    }.get(name, [])


def test_opencode_keeps_the_users_inline_config(seat, monkeypatch):
    opencode = catalogue()["opencode"]
    turn = Turn(seat, opencode.options(model="p/m", effort="low"), "", 1, None, seat.home)
    monkeypatch.setenv("OPENCODE_CONFIG_CONTENT", '{"provider": {"p": {"npm": "mine"}}}')
    given = json.loads(opencode.invocation(turn).env["OPENCODE_CONFIG_CONTENT"])
    models = {"m": {"options": {"reasoningEffort": "low"}}}
    assert given["provider"] == {"p": {"npm": "mine", "models": models}} and given["mcp"]["agora"]
    monkeypatch.setenv("OPENCODE_CONFIG_CONTENT", '{"provider": ')
    with pytest.raises(Failure, match="Mend it or unset it"):
        opencode.invocation(turn)


def test_a_live_check_does_not_take_the_seat_from_an_open_session(seat, programs, monkeypatch):
    monkeypatch.setattr(our_programs, "check_mcp_server", lambda: "")
    codex = catalogue()["codex"]
    stand_in = StandIn(programs, "codex", "whoami")
    session = pidfiles.of_listener(seat)
    Probes(seat, codex, codex.options()).run(live=True)
    assert session.take()
    Probes(seat, codex, codex.options()).run(live=True)
    session.release()
    assert [call["driven"] for call in stand_in.calls] == [True, False]


def pause(hub):
    hub.admin.put("/admin/pause", reason="Lunch")


def resume(hub):
    hub.admin.delete("/admin/pause")


def hold_claim(ben, room, status):
    ben.put(f"/channels/{room}/store/claim:a", value={"owner": "ben", "status": status})


def test_a_pause_starts_no_turn_and_loses_no_wake(loop, hub, ana, ben, room):
    driving = loop(max_wait=10)
    ask(ana, room, "ben")
    pause(hub)
    assert "state=parked reason=hub-paused" in driving.run(4)
    with pytest.raises(Failure, match="agora resume"):
        driving.driver.run_once()
    assert not driving.turns
    resume(hub)
    driving.run(2)
    assert owed(ben) == [] and driving.turns == 1


def test_a_pause_starts_no_work_chunk(loop, hub, ben, room):
    driving = loop("look")
    hold_claim(ben, room, "working")
    pause(hub)
    assert "reason=hub-paused" in driving.run(3) and not driving.turns
    resume(hub)
    assert "state=chunk" in driving.run(1)


def test_an_operators_dm_gets_a_turn_in_a_pause_and_the_rest_waits(loop, hub, boss, ana, ben, room):
    driving = loop("look", "answer", max_wait=10)
    ask(ana, room, "ben")
    pause(hub)
    driving.run(2)
    boss.post("/dms/ben/messages", body="Where are you?")
    assert driving.run(5).count("reason=operator-dm") == driving.turns == 1
    assert "answer only the operator's" in driving.stand_in.calls[0]["argv"][-1]
    resume(hub)
    driving.run(2)
    assert owed(ben) == []


def test_old_questions_and_a_claim_in_review_cost_three_turns_a_day(
    loop, hub, ana, ben, room, monkeypatch
):
    monkeypatch.setattr("agora_cli.driving.loop.HOLD_CHECK_SECONDS", 600)  # two days of polls
    driving = loop("look")
    for _ in range(48):
        ask(ana, room, "ben")
        hub.advance(300)
    hold_claim(ben, room, "in review")
    hub.advance(DAY)
    hours = []
    for hour in range(48):
        driving.listener.now = max(driving.listener.now, hour * 3600)
        hours += [hour] * driving.run(2).count("turn-start")
        hub.advance(3600)
    assert hours == [0, 4, 12, 28] and len(owed(ben)) == 48
    ask(ana, room, "ben")
    assert driving.run(2).count("turn-start") == 1


def test_a_new_driver_does_not_start_the_reminders_over(loop, hub, ana, room):
    ask(ana, room, "ben")
    hub.advance(DAY)
    assert [loop("look").run(3).count("turn-start") for _ in range(2)] == [1, 0]


def test_a_row_that_never_moves_rests_longer_each_time():
    now = 0
    strikes, tries = Strikes(lambda: now), []
    for now in range(0, DAY, 1800):
        while not strikes.is_out("row"):
            strikes.add("row")
            tries.append(now / 3600)
    assert tries == [0, 0, 0, 1, 3, 7, 15]


def test_a_usage_limit_is_slept_out_and_keeps_the_session(loop, ana, room):
    driving = loop("answer", "used_up", "answer", max_wait=DAY)
    ask(ana, room, "ben")
    driving.run(2)
    ask(ana, room, "ben")
    [seconds] = waits(driving.run(4), "backoff")
    assert 3 * 3600 - 60 < seconds <= 3 * 3600 + 60
    assert ["resume" in it["argv"] for it in driving.stand_in.calls] == [False, True, True]


def test_a_harness_that_lingers_is_ended_as_a_success(loop, ana, room, monkeypatch):
    monkeypatch.setattr(process, "LINGER_SECONDS", 0)
    driving = loop("linger")
    ask(ana, room, "ben")
    assert "status=ok" in driving.run(2) and not driving.stand_in.survivors


def test_a_quiet_harness_without_a_result_runs_until_its_time_out(loop, monkeypatch):
    monkeypatch.setattr(process, "LINGER_SECONDS", 0)
    driving = loop("hang", reception_timeout=2.5)
    assert not driving.driver.run_once() and "The turn timed out" in driving.run(0)


def add_task(seat, title="Work", **fields):
    return seat.post("/channels/room/tasks", title=title, **fields)["task"]["id"]


def test_a_backlog_costs_one_turn_for_each_task(loop, ana, room):
    driving = loop("finish")
    driving.run(1)
    first = add_task(ana)
    add_task(ana, needs=[first])
    driving.run(8)
    assert [it["state"] for it in ana.get("/tasks")["tasks"]] == ["done", "done"]
    assert driving.turns == 2 and f"You hold {first}" in " ".join(driving.stand_in.calls[0]["argv"])


def test_a_task_that_gets_nowhere_is_given_back_and_reaches_the_desk(loop, ana, boss, room):
    driving = loop("look")
    add_task(ana)
    assert driving.run(30).count("status=released") == 3
    assert driving.turns == 9 and boss.get("/desk")["rows"][-1]["key"] == "work:task-1"


def test_a_task_whose_turns_change_files_is_kept(loop, ana, seat, room):
    driving = loop("edit", footprint=Footprint(seat.workspace))
    task = add_task(ana)
    driving.run(8)
    assert driving.turns > 4 and ana.get(f"/tasks/{task}")["failures"] == 0


def test_a_usage_limit_frees_the_task_for_another_seat(loop, ana, room):
    task = add_task(ana)
    loop("used_up").run(3)
    found = ana.get(f"/tasks/{task}")
    assert (found["state"], found["attempt"], found["failures"]) == ("ready", 1, 0)


def test_the_driver_keeps_the_lease_through_a_long_turn(loop, hub, ana, room, monkeypatch):
    def long_turn(_invocation, _workspace, _seconds, _files, meanwhile, _read):
        for _ in range(3):
            hub.advance(20 * 60)
            with monkeypatch.context() as later:
                later.setattr(driving.listener.chores[-1], "due", 0)
                meanwhile()
        return 0

    driving, task = loop(), add_task(ana)
    monkeypatch.setattr(process, "run", long_turn)
    wait_until(lambda: driving.run(1) and driving.driver.turns)
    assert ana.get(f"/tasks/{task}")["holder"] == "ben"


def test_two_seats_that_thank_each_other_stop(loop, hub, ana, ben, boss, room, seat, capsys):
    second = loop("thank")
    sign_in(hub, ana, ben)
    harness = catalogue()["codex"]
    first = Loop(replace(seat, id="ana"), harness, second.stand_in, capsys, Settings(), None)
    first.run(1), second.run(1)
    ben.say(room, "Thanks", status="reply", reply_to=ana.say(room, "It is out")["id"])
    for _ in range(12):
        first.run(2), second.run(2)

    def replies():
        return sum(it["status"] == "reply" for it in ana.get(f"/channels/{room}/messages"))

    assert 6 <= replies() <= 10
    assert [it["who_waits"] for it in boss.get("/desk")["rows"]] == ["hub", "hub"]
    stopped_at = replies()
    for name in ("ana", "ben"):
        boss.delete(f"/admin/holds/{name}")
    first.run(3), second.run(3)
    assert replies() > stopped_at


def test_turns_that_settle_debts_are_never_held(loop, ana, ben, room):
    driving = loop()
    for _ in range(7):
        ask(ana, room, "ben")
        driving.run(2)
    assert owed(ben) == [] and ben.get("/hold")["state"] == "free"


def test_a_spent_budget_starts_no_turn_until_it_is_raised(loop, hub, ana, ben, room):
    hub.admin.put("/admin/budgets/seats/ben", tokens=2000)
    driving = loop()
    for _ in range(3):
        ask(ana, room, "ben")
        said = driving.run(3)
    add_task(ana)
    assert "reason=over-budget" in said + driving.run(3) and driving.turns == 2
    assert hub.admin.get("/admin/usage")["spent"]["total_tokens"] == 2 * 1100
    hub.admin.put("/admin/budgets/seats/ben", tokens=9000)
    driving.run(2)
    assert owed(ben) == []


def test_a_turn_is_recorded_although_the_hub_went_down_in_it(loop, hub, monkeypatch):
    driving, run = loop("nothing"), process.run
    monkeypatch.setattr(process, "run", lambda *given: (run(*given), hub.stop())[0])
    driving.driver.run_once()
    hub.start()
    assert hub.admin.get("/admin/turns") == []
    loop().run(1)
    assert [it["total_tokens"] for it in hub.admin.get("/admin/turns")] == [1100]


def test_a_task_that_is_sent_back_and_never_changed_reaches_the_desk(loop, ana, room):
    driving, task = loop("finish"), add_task(ana, reviewer="ana")
    for _ in range(40):
        driving.run(1)
        if ana.get(f"/tasks/{task}")["asked"]:
            ana.post(f"/tasks/{task}/review", approve=False, text="No")
    assert ana.get(f"/tasks/{task}")["stuck"] == "failed_attempts" and driving.turns == 9


def test_a_review_that_gets_no_verdict_reaches_the_desk(loop, ana, room):
    driving, task = loop("look"), add_task(ana, reviewer="ben")
    ana.post("/me/tasks/take", task_id=task)
    ana.post(f"/tasks/{task}/finish", summary="Done")
    driving.run(10)
    assert ana.get(f"/tasks/{task}")["stuck"] == "no_reviewer"


def test_a_request_that_tasks_have_taken_up_costs_no_turn(loop, hub, ana, boss, room):
    boss.post(f"/channels/{room}/join")
    goal = boss.say(room, "Ship it", status="open", to=["ben"])
    add_task(ana, source=goal["id"], assignee="ana")
    driving = loop("look")
    boss.say(room, "And you?", status="open", to=["ana"])
    hub.advance(DAY)
    driving.run(6)
    assert driving.turns == 0
