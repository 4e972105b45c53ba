"""What a turn is given, and what is said of its reach, with stand-ins for the harnesses."""

import itertools
import json
import os
import signal
import sys
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from agora.protocol.notify import notify_file_name
from agora_cli.driving import abilities, prompts, startup
from agora_cli.driving.git import Repository
from agora_cli.driving.journal import Journal
from agora_cli.driving.plan import Plan
from agora_cli.driving.runner import Job, Runner
from agora_cli.driving.session import Session
from agora_cli.harnesses.adapters import catalogue, drivable, named
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.harnesses.turns import Turn
from agora_cli.reception import local_status
from agora_cli.reception.stopping import Stopped
from testkit.cli import agora, agora_here, sign_in
from testkit.hub import wait_until
from testkit.reception import StandIn
from testkit.repositories import git, last_commit, repository

pytest_plugins = ["testkit.reception_fixtures"]


@pytest.fixture
def seat(home, workspace):
    return LocalSeat("ben", "http://127.0.0.1:1", "", home, workspace)


def argv(seat, name, *extra, session=None):
    harness = named(name)
    options = harness.options(model="m", extra=extra)
    turn = Turn(seat, options, "Go", 1, session, seat.home / "x", instructions="Ours")
    return harness.invocation(turn).argv


def test_an_unwired_seat_hears_of_each_mission_once(hub, ben, home, workspace, programs):
    sign_in(hub, ben, admin=False)
    codex, stand_in = named("codex"), StandIn(programs, "codex", "whoami")
    seat = LocalSeat("ben", hub.url, "", home, workspace)
    runner = Runner(seat, codex, codex.options(), Journal(seat))
    task = Job("wake", prompts.RECEPTION, Session(seat, codex, "reception", 0), 60)
    for mission in ("Parse", "Parse", "Lex", "Lex"):
        hub.admin.put("/admin/agents/ben/mission", mission=mission)
        assert runner.run(task).fault is None
    calls = [call["argv"] for call in stand_in.calls]
    [given] = [word for word in calls[0] if word.startswith("developer_instructions=")]
    assert "You are `ben`" in given and tomllib.loads(given).popitem()[1].endswith("Parse")
    assert [words[-1].endswith(("Parse", "Lex")) for words in calls] == [False, False, True, False]
    assert not list(workspace.iterdir())


def test_two_drivers_share_a_process_and_stop_one_by_one(
    hub, ana, ben, room, home, workspace, programs, tmp_path
):
    stand_in, codex = StandIn(programs, "codex", "edit"), named("codex")
    repository(workspace, {"a": "1"})
    before = (Path.cwd(), dict(os.environ), signal.getsignal(signal.SIGTERM))
    stops = {"ana": threading.Event(), "ben": threading.Event()}
    of_other_tests = set(threading.enumerate())

    def sockets():
        own = set(threading.enumerate()) - of_other_tests
        return [it.name for it in own if it.name.startswith("socket-")]

    def drive(name):
        seat = LocalSeat(name, hub.url, "", home, tmp_path / name, mcp_profile="core")
        tree = Repository.around(seat.workspace)
        plan = Plan(seat, codex, codex.options(), debounce=0, commit_to=tree)
        with startup.started(plan, Journal(seat), stops[name]) as driver:
            driver.run_once()
            while True:
                driver.step()

    sign_in(hub, ana, ben, admin=False)
    for name in stops:
        git(workspace, "worktree", "add", "-b", name, tmp_path / name)
        (home / notify_file_name(name)).unlink()  # so it listens over the socket
    with ThreadPoolExecutor() as pool:
        running = {name: pool.submit(drive, name) for name in stops}
        try:
            wait_until(lambda: all(last_commit(workspace, it) == (it, {"made"}) for it in stops))
            stops["ana"].set()
            assert isinstance(running["ana"].exception(30), Stopped)
            assert [local_status.driver(hub.url, it) for it in stops] == ["-", "driving"]
            wait_until(lambda: sockets() == ["socket-ben"])
        finally:
            for stop in stops.values():
                stop.set()
    wait_until(lambda: not sockets())
    assert before == (Path.cwd(), dict(os.environ), signal.getsignal(signal.SIGTERM))
    assert all('AGORA_MCP_PROFILE = "core"' in " ".join(it["argv"]) for it in stand_in.calls)
    assert not git(tmp_path / "ben", "status", "--short", "--ignored")


def test_drive_needs_no_setup_and_leaves_the_folder_alone(hub, ben, workspace, programs):
    sign_in(hub, ben, admin=False)
    StandIn(programs, "codex", "look")
    assert "Pass --harness NAME and --as ID" in agora_here("drive", code=1).err
    ran = agora("drive", "codex", "--as", "ben", "--url", hub.url, "--once", cwd=workspace)
    assert "event=turn_end status=ok" in ran.out and not list(workspace.iterdir())


@pytest.mark.parametrize(
    ("listed", "chosen"),
    [({"old": 9, "new": 1}, "new"), ({"new": 1, "gpt-5.4": 9}, "gpt-5.4"), ({}, "gpt-5.4")],
)
def test_codex_keeps_its_pin_only_while_it_is_listed(programs, listed, chosen):
    StandIn(programs, "codex")
    common = {"visibility": "list", "supported_reasoning_levels": []}
    models = [common | {"slug": slug, "priority": rank} for slug, rank in listed.items()]
    (programs / "codex.help").write_text(json.dumps({"models": models}))
    assert named("codex").options().model == chosen


def test_a_model_that_is_not_listed_is_named_before_any_turn(hub, ben, workspace, programs):
    sign_in(hub, ben, admin=False)
    StandIn(programs, "codex", "look")
    listed = [{"slug": "new", "supported_reasoning_levels": []}]
    (programs / "codex.help").write_text(json.dumps({"models": listed}))
    words = ("drive", "codex", "--as", "ben", "--url", hub.url, "--once", "--model", "old")
    before_the_turn = agora(*words, cwd=workspace).out.partition("turn-start")[0]
    assert "codex does not list old. Pass --model: new." in before_the_turn


@pytest.mark.parametrize("name", catalogue())
def test_the_users_flags_win_over_ours(seat, programs, name):
    harness = named(name)
    own = [word for it in ("--model", *harness.level_flags) for word in (it, "theirs")]
    options = harness.options(model="ours", extra=own)
    words = harness.invocation(Turn(seat, options, "Go", 1, None, seat.home / "x")).argv
    last_values = dict(itertools.pairwise(words))
    assert options.model == "theirs" and {last_values[it] for it in own[::2]} == {"theirs"}
    if name == "opencode":  # it makes a list of a flag that comes twice
        assert words.count("--model") == words.count("--agent") == 1
    if harness.level_flags:
        StandIn(programs, harness.program)
        assert abilities.of_turn(seat, harness, options, commits=False).edit.answer == "unknown"


def test_a_model_and_an_effort_in_codexs_config_flag_are_the_ones_in_use():
    extra = ("--config", "model=theirs", "--config", 'model_reasoning_effort="low"')
    options = named("codex").options(extra=extra)
    assert (options.model, options.effort) == ("theirs", "low")


def test_the_users_arguments_and_settings_reach_codex(seat):
    (file := Path.home() / ".codex/config.toml").parent.mkdir()
    file.write_text(
        'developer_instructions = "Mine"\nsandbox_workspace_write.writable_roots=["/c"]'
    )
    extra = ("--add-dir", "/d", "--config", "model_reasoning_effort=low")
    words = argv(seat, "codex", *extra, session="earlier")
    assert words[-3:] == ["resume", "earlier", "Go"]
    assert [it for it in words if it.startswith("model_reasoning_effort")][-1] == extra[-1]
    assert 'developer_instructions="Mine\\n\\nOurs"' in words
    profile = tomllib.loads(next(it for it in words if it.startswith("permissions.")))
    paths = profile["permissions"]["agora"]["filesystem"]
    assert paths["/c"] == paths["/d"] == "write"


def test_the_users_settings_for_claude_are_added_to_ours(seat):
    (seat.workspace / ".agora").mkdir()
    words = argv(seat, "claude", "--settings", '{"permissions": {"deny": ["WebFetch"]}}')
    assert words.count("--settings") == 1
    ours = {f"Read(/{seat.home}/keys.json)", f"Edit(/{seat.workspace}/.agora/**)"}
    assert {"WebFetch", *ours} <= set(json.loads(words[-2])["permissions"]["deny"])


@pytest.mark.parametrize(
    ("name", "level", "commits", "answers", "remedy"),
    [
        ("codex", "read", False, "no yes no", "--permissions write"),
        ("codex", "write", False, "yes yes no", "--commit"),
        ("codex", "all", False, "yes yes no", "Set user.name"),
        ("pi", "write", True, "yes no driver", "--permissions all"),
        ("cursor", "write", False, "yes unknown unknown", "--commit"),
        pytest.param(
            *("claude", "write", False, "yes no no", "Install bubblewrap and socat"),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Its sandbox is built in."),
        ),
    ],
)
def test_what_a_turn_lacks_comes_with_a_remedy(
    seat, programs, name, level, commits, answers, remedy
):
    git(repository(seat.workspace, {"a": "1"}), "config", "user.useConfigOnly", "true")
    harness = named(name)
    StandIn(programs, harness.program)
    can = abilities.of_turn(seat, harness, harness.options(level), commits=commits)
    assert [it.answer for it in can] == answers.split()
    assert remedy in " ".join(it.detail for it in can)


@pytest.mark.parametrize("asked", ["abstractcode", "abstractcode-tui"])
def test_abstractcodes_adapter_is_chosen_by_what_its_program_offers(asked, programs):
    StandIn(programs, "abstractcode")
    (programs / "abstractcode.help").write_text("--state-file --workspace-mode --permission-mode")
    assert drivable(asked) is named(asked)
    (programs / "abstractcode.help").write_text("--workspace --workspace-mode --permissions")
    assert (drivable(asked).name, drivable(asked).program) == ("abstractcode-tui", "abstractcode")
