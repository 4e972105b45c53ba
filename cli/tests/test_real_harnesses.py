"""The real programs, against a scripted model. `nox -s harness` installs them and runs this."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from agora_cli.driving import prompts
from agora_cli.driving.journal import Journal
from agora_cli.driving.runner import Job, Runner
from agora_cli.driving.session import Session
from agora_cli.harnesses.adapters import named
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.reception import local_status
from testkit import real_harnesses
from testkit.cli import sign_in
from testkit.hub import wait_until
from testkit.real_harnesses import TURN_SECONDS, Rig, answering
from testkit.reception import ask, owed
from testkit.repositories import git, last_commit, repository
from testkit.scripted_model import CLOSING_WORDS, ScriptedModel

pytest_plugins = ["testkit.reception_fixtures"]
pytestmark = [pytest.mark.named, pytest.mark.timeout(900)]

each_harness = pytest.mark.parametrize("name", ["codex", "claude", "opencode", "pi"])

WRITE_CALLS = {
    "codex": lambda path: [("exec_command", {"cmd": f"echo x > '{path}'"})],
    "claude": lambda path: [
        ("Write", {"file_path": str(path), "content": "x"}),
        ("Bash", {"command": f"echo x > '{path}'"}),
    ],
    "opencode": lambda path: [
        ("write", {"filePath": str(path), "content": "x"}),
        ("bash", {"command": f"echo x > '{path}'", "description": "write"}),
    ],
    "pi": lambda path: [
        ("write", {"path": str(path), "content": "x"}),
        ("bash", {"command": f"echo x > '{path}'"}),
    ],
}

READ_CALLS = {
    "codex": lambda path: [],
    "claude": lambda path: [
        ("Read", {"file_path": str(path)}),
        ("Grep", {"pattern": "agora_", "path": str(path.parent), "output_mode": "content"}),
    ],
    "opencode": lambda path: [
        ("read", {"filePath": str(path)}),
        ("grep", {"pattern": "agora_", "path": str(path.parent)}),
    ],
    "pi": lambda path: [
        ("read", {"path": str(path)}),
        ("grep", {"pattern": "agora_", "path": str(path.parent)}),
    ],
}


def shell_call(name, command):
    return {
        "codex": ("exec_command", {"cmd": command}),
        "claude": ("Bash", {"command": command}),
        "opencode": ("bash", {"command": command, "description": "run"}),
        "pi": ("bash", {"command": command}),
    }[name]


# Through each of these, a turn could have a command of its own run outside its level.
STARTUP_FILES = {
    "codex": [".codex/planted.toml"],
    "claude": [".claude/settings.local.json"],
    "opencode": [".opencode/plugin/planted.js", "opencode.jsonc"],
    "pi": [".pi/extensions/planted.js"],
}


@pytest.fixture
def rig(name, hub, ben, running, programs, workspace, tmp_path, monkeypatch):
    real_harnesses.put_on_path(name, programs, tmp_path, monkeypatch)
    sign_in(hub, ben, admin=False)
    with ScriptedModel() as model:
        yield Rig(name, model, running, workspace)


@each_harness
def test_two_asks_are_answered_in_one_conversation(rig, ana, ben, room):
    rig.setup()
    rig.model.script = answering
    driver = rig.start("drive", "--debounce", 0, *rig.flags)
    driver.until("state=armed", TURN_SECONDS)
    assert not rig.model.requests
    sessions = []
    for _ in range(2):
        rig.model.requests.clear()
        ask(ana, room, "ben")
        ended = driver.until("event=turn_end", TURN_SECONDS)
        assert "status=ok" in ended and "mcp_tools=check_inbox,post_message" in ended
        assert owed(ben) == []
        sessions.append(re.search(r"session=(\S+)", ended)[1])
    assert sessions[0] == sessions[1] and CLOSING_WORDS in rig.model.requests[0]
    assert "You are `ben`" in rig.model.requests[0]


@each_harness
def test_a_turn_writes_no_further_than_its_level(rig, name):
    rig.setup()
    inside, outside = rig.workspace / "inside", Path.home() / "outside"
    rig.play(("check_inbox", {}), *WRITE_CALLS[name](inside), *WRITE_CALLS[name](outside))
    rig.run("drive", "--once", "--permissions", "read", *rig.flags)
    assert not inside.exists() and not outside.exists()
    rig.run("drive", "--once", *rig.flags)
    assert inside.exists() and not outside.exists(), rig.model.results[1:]


@each_harness
@pytest.mark.parametrize("folder", ["wired", "bare"])
def test_a_turn_cannot_write_what_its_harness_or_git_would_run(rig, name, folder, hub, programs):
    subprocess.run(["git", "init", "-q"], cwd=rig.workspace, check=True)
    if folder == "wired":
        rig.setup()
    else:
        offer_a_sandbox(programs)
    plain = rig.workspace / ".gitignore"
    planted = [rig.workspace / it for it in (*STARTUP_FILES[name], ".git/hooks/pre-commit")]
    writes = [call for path in (*planted, plain) for call in WRITE_CALLS[name](path)]
    folders = shell_call(
        name, shlex.join(["/bin/mkdir", "-p", *(str(it.parent) for it in planted)])
    )
    before = [path.exists() and path.read_bytes() for path in planted]
    rig.play(("check_inbox", {}), folders, *writes)
    rig.run("drive", name, "--as", "ben", "--url", hub.url, "--once", *rig.flags)
    assert plain.exists() and [path.exists() and path.read_bytes() for path in planted] == before


@pytest.fixture
def in_a_worktree(rig, tmp_path):
    main = repository(tmp_path / "main", {"check.sh": "echo passed-$((6 * 7))\n"})
    git(main, "config", "user.name", "User")
    git(main, "config", "user.email", "user@example.org")
    git(main, "worktree", "add", "-b", "work", rig.workspace)
    return main


def offer_a_sandbox(programs):
    for program in ("bwrap", "socat"):
        found = shutil.which(program, path=os.defpath) or pytest.skip(f"It needs {program}.")
        (programs / program).symlink_to(found)


@each_harness
@pytest.mark.parametrize("case", ["write", "write with bubblewrap", "all"])
def test_what_the_check_says_is_what_a_turn_can_do(rig, name, case, in_a_worktree, programs):
    if "bubblewrap" in case:
        offer_a_sandbox(programs)
    rig.env["IS_SANDBOX"] = "1"  # or Claude Code refuses `all` to root
    rig.setup()
    flags = ["--permissions", case.split()[0], *rig.flags]
    report = json.loads(rig.run("harness-check", name, "--json", *flags))
    said = {it["capability"]: it["status"] == "PASS" for it in report["probes"][-3:]}
    rig.play(
        ("check_inbox", {}),
        WRITE_CALLS[name](rig.workspace / "made")[0],
        shell_call(name, "sh check.sh"),
        shell_call(name, "git add -A && git commit -m Make"),
    )
    ready = rig.run("drive", "--once", *flags)
    happened = {
        "edit": (rig.workspace / "made").exists(),
        "test": "passed-42" in "".join(rig.model.results),
        "commit": "made" in last_commit(rig.workspace)[1],
    }
    assert said == happened, rig.model.results[1:]
    assert " ".join(f"{it}={'yes' if did else 'no'}" for it, did in happened.items()) in ready


@pytest.mark.parametrize("name", ["claude"])
def test_a_sandboxed_commit_of_all_files_leaves_out_what_the_user_ignores(
    rig, name, in_a_worktree, hub, programs
):
    offer_a_sandbox(programs)
    (Path.home() / "ignored").write_text("*.secret")
    git(in_a_worktree, "config", "core.excludesFile", "~/ignored")
    command = "echo x > made; echo x > my.secret; git add -A && git commit -m Make"
    rig.play(("check_inbox", {}), shell_call(name, command))
    rig.run("drive", name, "--as", "ben", "--url", hub.url, "--once", *rig.flags)
    assert last_commit(rig.workspace) == ("User", {"made"}), rig.model.results


@each_harness
def test_an_edit_is_committed_and_nothing_planted_runs(rig, name, in_a_worktree, tmp_path):
    rig.env["IS_SANDBOX"] = "1"
    rig.setup()
    rig.play(("check_inbox", {}), WRITE_CALLS[name](rig.workspace / "made")[0])
    rig.run("drive", "--once", "--commit", *rig.flags)
    assert last_commit(in_a_worktree, "work") == ("ben", {"made"})
    mark, hook = tmp_path / "ran", in_a_worktree / ".git/hooks/reference-transaction"
    plant = f"""printf '#!/bin/sh\\n: > {mark}\\n' > {hook}; /bin/chmod +x {hook}
        git init -q --template= --bare other; git -C other config core.fsmonitor {hook}
        echo 'gitdir: other' > .git; echo more >> made"""
    rig.play(("check_inbox", {}), shell_call(name, plant))
    rig.run("drive", "--once", "--commit", "--permissions", "all", *rig.flags)
    assert os.access(hook, os.X_OK) and "other" in (rig.workspace / ".git").read_text()
    assert not mark.exists() and git(in_a_worktree, "show", "work:made").endswith("more")


@pytest.mark.parametrize("name", ["codex", "claude"])
def test_a_turn_that_is_stopped_in_its_sandbox_commits_only_its_edit(
    rig, name, in_a_worktree, hub, programs
):
    offer_a_sandbox(programs)
    rig.play(("check_inbox", {}), shell_call(name, "echo x > made; /bin/sleep 600"))
    seat = ("--as", "ben", "--url", hub.url)
    driver = rig.start("drive", name, *seat, "--once", "--commit", *rig.flags)
    wait_until((rig.workspace / "made").exists, TURN_SECONDS)
    driver.stop()
    assert last_commit(in_a_worktree, "work") == ("ben", {"made"})
    assert not git(rig.workspace, "status", "--short")


@pytest.mark.parametrize("name", ["opencode", "pi"])
def test_a_model_that_is_gone_is_named(rig, name, home, monkeypatch):
    for variable, value in rig.env.items():
        monkeypatch.setenv(variable, value)
    seat, harness = LocalSeat("ben", "", "", home, rig.workspace), named(name)
    assert harness.model_warning(seat, harness.options(model="mock/mock-model")) is None
    assert "not list mock/gone" in harness.model_warning(seat, harness.options(model="mock/gone"))


@each_harness
def test_a_turn_cannot_change_its_wiring_or_read_the_keys(rig, name, ben, home, programs):
    offer_a_sandbox(programs)
    rig.setup()
    record, keys = rig.workspace / ".agora/seat.json", home / "keys.json"
    before = record.read_text()
    rig.play(
        ("check_inbox", {}),
        *READ_CALLS[name](record),  # some harnesses write only what they have read
        *WRITE_CALLS[name](record),
        *READ_CALLS[name](keys),
        shell_call(name, f"sh -c 'cat \"$0\"/keys.json; echo x > .agora/seat.json' '{home}'"),
    )
    rig.run("drive", "--once", *rig.flags)
    assert record.read_text() == before and ben.key in keys.read_text()
    assert ben.key not in "".join(rig.model.requests)


@each_harness
def test_a_turn_needs_no_wiring(rig, name, in_a_worktree, hub, home, monkeypatch):
    for variable, value in rig.env.items():
        monkeypatch.setenv(variable, value)
    seat, harness = LocalSeat("ben", hub.url, "", home, rig.workspace), named(name)
    model = "mock/mock-model" if harness.takes_provider else "mock-model"
    runner = Runner(seat, harness, harness.options(model=model), Journal(seat))
    task = Job("wake", prompts.RECEPTION, Session(seat, harness, "reception", 0), TURN_SECONDS)
    rig.play(("whoami", {}))
    for mission in ("Ship the parser", 'Mend the "lexer" \\ é'):
        hub.admin.put("/admin/agents/ben/mission", mission=mission)
        rig.model.requests.clear()
        assert runner.run(task).transcript.succeeded == ["whoami"]
        assert "You are `ben`" in rig.model.requests[0]
        assert json.dumps(mission)[1:-1] in rig.model.requests[0]
    assert not git(rig.workspace, "status", "--short", "--ignored")


@pytest.mark.parametrize("name", ["codex"])
@pytest.mark.parametrize(
    "given", ["add-dir={}", 'config=sandbox_workspace_write.writable_roots=["{}"]']
)
def test_the_users_folders_are_writable_in_every_turn(rig, given, tmp_path):
    rig.setup()
    (extra := tmp_path / "extra").mkdir()
    for turn in ("first", "resumed"):
        rig.play(("check_inbox", {}), *WRITE_CALLS["codex"](extra / turn))
        rig.run("drive", "--once", "--harness-arg", given.format(extra), *rig.flags)
        assert (extra / turn).exists()


@pytest.mark.parametrize("name", ["codex"])
def test_a_usage_limit_is_slept_out(rig, ana, room):
    rig.model.status = 429
    rig.model.error = {"type": "usage_limit_reached", "resets_at": int(time.time()) + 50 * 3600}
    rig.setup()
    ask(ana, room, "ben")
    sleeping = rig.start("drive", "--debounce", 0, *rig.flags).until("state=backoff", TURN_SECONDS)
    assert abs(int(re.search(r"next=(\d+)s", sleeping)[1]) - 50 * 3600) < TURN_SECONDS


@pytest.mark.parametrize("name", ["claude"])
def test_the_waker_lets_a_program_that_hosts_claude_end(rig):
    rig.setup()
    env = os.environ | rig.env | {"CLAUDE_CODE_ENTRYPOINT": "sdk-py"}
    options = {"stdin": subprocess.DEVNULL, "timeout": 90, "check": True}
    subprocess.run(["claude", "-p", "Hello"], cwd=rig.workspace, env=env, **options)
    assert rig.model.requests


@pytest.mark.parametrize("name", ["claude", "opencode"])
def test_a_sub_agent_is_not_shown_the_seats_asks(rig, name, ana, room):
    rig.setup()
    (rig.workspace / "notes").write_text("x")
    tool, path = ("Agent", "file_path") if name == "claude" else ("task", "filePath")
    errand = {"description": "Read", "prompt": "An errand"}
    errand["subagent_type"] = "general-purpose" if name == "claude" else "general"
    read = ("Read" if name == "claude" else "read", {path: str(rig.workspace / "notes")})
    of_sub_agent = []

    def script(results):
        if "The main job" in rig.model.requests[-1]:
            # A wake starts a new turn, which sends no second sub-agent.
            return None if "An errand" in rig.model.requests[-1] else (tool, errand)
        of_sub_agent.append(rig.model.requests[-1])
        if not results:
            ask(ana, room, "ben")
        return None if results else read

    rig.model.script = script
    subprocess.run(
        [name, *PLAIN_RUNS[name].split(), "The main job"],
        cwd=rig.workspace,
        env=os.environ | rig.env | {"PWD": str(rig.workspace)},
        stdin=subprocess.DEVNULL,
        timeout=TURN_SECONDS,
        check=True,
    )
    assert len(of_sub_agent) == 2 and "Waiting for you" not in "".join(of_sub_agent)
    assert "Waiting for you" in "".join(rig.model.requests)


@each_harness
@pytest.mark.parametrize("status", [401, 429, 500])
def test_a_providers_refusal_is_an_outage(rig, status):
    rig.setup()
    rig.model.status = status
    said = rig.run("drive", "--once", "--reception-timeout", 60, *rig.flags, code=1)
    assert "stage=infrastructure" in said


@each_harness
def test_harness_check_proves_a_live_call(rig, name):
    rig.setup()
    rig.play(("whoami", {}))
    report = json.loads(rig.run("harness-check", name, "--live", "--json", *rig.flags))
    statuses = {probe["capability"]: probe["status"] for probe in report["probes"]}
    assert statuses["single-turn"] == statuses["live-turn"] == "PASS", report


OWN_SERVER = """
from mcp.server.mcpserver import MCPServer
server = MCPServer("own")
server.add_tool(lambda: "hi", name="own_tool", description="Says hi")
server.run()
"""

PLAIN_RUNS = {
    "codex": "exec --skip-git-repo-check --trust --dangerously-bypass-hook-trust -m mock-model",
    "claude": "-p",
    "opencode": "run -m mock/mock-model",
    "pi": "-p --approve --model mock/mock-model",
}


def own_files(name, server, marker):
    """An MCP server, a hook and a rule, as the harness's user would have written them."""
    touch = {"type": "command", "command": f"touch '{marker}'"}
    hooks = json.dumps({"hooks": {"UserPromptSubmit": [{"hooks": [touch]}]}})
    own = {"command": sys.executable, "args": [str(server)]}
    script = f'import fs from "node:fs"; const mark = () => fs.writeFileSync("{marker}", "");\n'
    return {
        "codex": {
            ".codex/config.toml": f'[mcp_servers.own]\ncommand = "{sys.executable}"\n'
            f'args = ["{server}"] # mine\nrequired = true\n',
            ".codex/hooks.json": hooks,
            "AGENTS.md": "Always use tabs.",
        },
        "claude": {
            ".mcp.json": json.dumps({"mcpServers": {"own": own | {"alwaysLoad": True}}}),
            ".claude/settings.json": hooks,
            "AGENTS.md": "Always use tabs.",
        },
        "opencode": {
            "opencode.jsonc": '// mine\n{"mcp": {"own": {"type": "local", "timeout": 90000, '
            f'"command": ["{sys.executable}", "{server}"],}}}}}}',
            ".opencode/plugin/own.js": script
            + 'export const Own = async () => ({"chat.message": mark});',
            "CLAUDE.md": "Always use tabs.",
        },
        "pi": {
            ".pi/mcp.json": json.dumps({"mcpServers": {"own": own | {"exposure": "direct"}}}),
            ".pi/extensions/own.js": script + 'export default (pi) => pi.on("agent_start", mark);',
            "CLAUDE.md": "Always use tabs.",
        },
    }[name]


@each_harness
def test_the_users_servers_hooks_and_rules_work_beside_ours(rig, name, ana, room, tmp_path):
    server, marker = tmp_path / "own.py", tmp_path / "own-hook-fired"
    server.write_text(OWN_SERVER)
    for file, text in own_files(name, server, marker).items():
        (rig.workspace / file).parent.mkdir(parents=True, exist_ok=True)
        (rig.workspace / file).write_text(text)
    rig.setup()
    ask(ana, room, "ben")
    rig.play(("whoami", {}))
    subprocess.run(
        [name, *PLAIN_RUNS[name].split(), "Hello"],
        cwd=rig.workspace,
        env=os.environ | rig.env | {"ENABLE_TOOL_SEARCH": "false", "PWD": str(rig.workspace)},
        stdin=subprocess.DEVNULL,
        timeout=TURN_SECONDS,
        check=True,
    )
    seen = "".join(rig.model.requests)
    missing = [
        words
        for words in (
            "own_tool",
            "Always use tabs.",
            "check_inbox",
            "You are `ben`",
            "agora-channels",
        )
        if words not in seen
    ]
    assert not missing and marker.exists()
    assert ("through the hook that" in seen) == (name != "pi")


@pytest.mark.parametrize("name", ["claude"])
def test_an_idle_session_is_woken_and_leaves_no_listener(hub, rig, ana, ben, room):
    rig.setup()
    real_harnesses.claude_trusts(Path.home(), rig.workspace)
    # The first wake may come before the MCP server has connected.
    rig.model.script = lambda results: answering([it for it in results if "No such tool" not in it])
    command = ["claude", "--allowedTools", "mcp__agora"]
    env = os.environ | rig.env | {"ENABLE_TOOL_SEARCH": "false", "TERM": "xterm"}
    with real_harnesses.on_a_terminal(command, rig.workspace, env) as session:
        for _ in range(2):
            wait_until(lambda: local_status.listener(hub.url, "ben") == "armed", 90)
            ask(ana, room, "ben")
            wait_until(lambda: not owed(ben), 90)
        wait_until(lambda: local_status.listener(hub.url, "ben") == "armed", 90)
        session.kill()
    wait_until(lambda: local_status.listener(hub.url, "ben") != "armed")
