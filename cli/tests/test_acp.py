"""The Agent Client Protocol adapter, with a scripted agent."""

import importlib.util
import json
import shlex
import sys
from pathlib import Path

import pytest

import testkit
from agora_cli.core.failures import Failure
from agora_cli.driving import prompts
from agora_cli.driving.journal import Journal
from agora_cli.driving.probes import Probes
from agora_cli.driving.runner import Job, Runner
from agora_cli.driving.session import Session
from agora_cli.driving.verdicts import Then
from agora_cli.harnesses import programs as our_programs
from agora_cli.harnesses.acp.permissions import Policy, ToolCall
from agora_cli.harnesses.adapters import drivable, named
from agora_cli.harnesses.seat import LocalSeat
from testkit.cli import agora, sign_in
from testkit.hub import PATIENCE_SECONDS

pytest_plugins = ["testkit.reception_fixtures"]


class Agent:
    def __init__(self, seat, folder):
        self.seat, self._script, self._heard = seat, folder / "a script", folder / "a script.heard"
        program = Path(testkit.__file__).with_name("acp_agent.py")
        self.command = shlex.join([sys.executable, "-IS", str(program), str(self._script)])
        self.harness = drivable("acp", self.command)

    def follow(self, script):
        self._script.write_text(json.dumps(script))
        self._heard.write_text("")

    def turn(self, script, **options):
        self.follow(script)
        seat, harness = self.seat, self.harness
        session = Session(seat, harness, "reception", 0)
        task = Job("wake", prompts.RECEPTION, session, PATIENCE_SECONDS * 3)
        return Runner(seat, harness, harness.options(**options), Journal(seat)).run(task)

    @property
    def heard(self):
        messages = map(json.loads, self._heard.read_text().splitlines())
        return {it.get("method", it["id"]): it.get("params", it.get("result")) for it in messages}


@pytest.fixture
def agent(hub, ben, home, workspace, tmp_path):
    sign_in(hub, ben, admin=False)
    return Agent(LocalSeat("ben", hub.url, "", home, workspace), tmp_path)


def started(name, **fields):
    return {"sessionUpdate": "tool_call", "toolCallId": name, "title": name, **fields}


def test_a_conversation_is_resumed_or_begun_again_with_its_instructions(agent):
    first = agent.turn({"tools": ["whoami", "read_message"]})
    assert first.transcript.tools == {"whoami": True, "read_message": False}
    assert agent.heard["initialize"]["protocolVersion"] == 1
    assert agent.turn({}).transcript.tools == {}
    assert "session/new" not in agent.heard and agent.heard["session/load"]["sessionId"] == "s"
    assert "You are `ben`" not in str(agent.heard["session/prompt"])
    lost = {"error": {"code": -32002, "message": "No such session"}}
    again = agent.turn({"session/load": lost, "session/new": {"sessionId": "t"}}).transcript
    assert again.session == "t" and "No such session" in again.warnings[0]
    assert "You are `ben`" in str(agent.heard["session/prompt"])


def test_requests_are_answered_once_and_what_was_not_asked_is_reported(agent):
    edit = started("edit", kind="edit", locations=[{"path": "notes.md"}])
    script = {
        "updates": [edit, started("rm", kind="execute", status="completed")],
        "requests": [{"toolCallId": "edit"}, {"toolCallId": "run", "kind": "execute"}],
    }
    seen = agent.turn(script).transcript
    answers = [agent.heard[it]["outcome"]["optionId"] for it in ("edit", "run")]
    assert answers == ["allow_once", "reject_once"] and seen.refused == ["execute"]
    assert len(seen.warnings) == 1 and "did not ask to execute" in seen.warnings[0]


def test_a_model_that_the_agent_lacks_is_not_replaced_by_another(agent):
    setting = {"id": "m", "name": "M", "type": "select", "category": "model", "currentValue": "a"}
    setting["options"] = [{"value": "a", "name": "A"}]
    script = {"session/new": {"sessionId": "s", "configOptions": [setting]}}
    fault = agent.turn(script, model="b").fault
    assert fault.then is Then.GIVE_UP and "It has: a." in fault.detail
    assert "session/prompt" not in agent.heard


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ({"initialize": {"protocolVersion": 2}}, "speaks version 2"),
        ({"session/new": {"error": {"code": -32000, "message": "Who?"}}}, "not logged in: Who?"),
        ({"session/prompt": "Out of memory"}, "Out of memory"),
        ({"session/prompt": {"stopReason": "refusal"}}, "stopped early: refusal"),
    ],
)
def test_a_failed_turn_names_its_cause(agent, script, said):
    assert said in agent.turn(script).fault.detail


def test_the_live_check_fails_an_agent_that_only_claims_a_call(agent, workspace):
    claim = started("mcp__agora__whoami", status="completed")
    agent.follow({"initialize": {"protocolVersion": 1}, "updates": [claim]})
    words = ("acp", "--as", "ben", "--agent-command", agent.command, "--live", "--json")
    report = json.loads(agora("harness-check", *words, cwd=workspace, code=1).out)
    failed = [it for it in report["probes"] if it["status"] == "FAIL"]
    assert [it["capability"] for it in failed] == ["live-turn"]
    assert {"continuity=none", "test=unknown"} <= set(report["limitations"])


def test_the_check_fails_a_program_that_is_no_agent(agent, programs, monkeypatch):
    monkeypatch.setattr(our_programs, "check_mcp_server", lambda: "")
    harness = drivable("acp", "sh -c 'echo Usage; echo Unknown flag >&2'")
    probes = Probes(agent.seat, harness, harness.options()).run(live=False)
    [failed] = [it.detail for it in probes if it.status == "FAIL"]
    assert "did not answer in the Agent Client Protocol" in failed and "Unknown flag" in failed


def at(kind, *paths):
    return {"kind": kind, "locations": [{"path": path} for path in paths]}


def of_server(name):
    return {"_meta": {"gemini-cli": {"mcp": {"server_name": name}}}}


@pytest.mark.parametrize(
    ("call", "lowest"),
    [
        ({"title": "mcp__agora__whoami"}, "read"),
        ({"title": "anything", **of_server("agora")}, "read"),
        ({"title": "whoami (agora MCP Server)", **of_server("other")}, "all"),
        ({"title": "agora_whoami", "kind": "execute"}, "all"),
        ({"title": "mcp__other__whoami"}, "all"),
        (at("read", "src/a.py"), "read"),
        (at("read", ".git/config"), "read"),
        (at("read", "state/keys.json"), "all"),
        (at("search", "."), "all"),
        (at("read", "~/.ssh/id"), "all"),
        (at("edit", "src/a.py"), "write"),
        (at("delete", ".gitignore"), "write"),
        (at("edit"), "all"),
        (at("move", "a", "../b"), "all"),
        (at("edit", "out/a"), "all"),
        (at("edit", "hooks/pre-commit"), "all"),
        (at("edit", "sub/.Gemini/settings.json"), "all"),
        (at("edit", ".env"), "all"),
        (at("edit", "a\0"), "all"),
        (at("edit", "a") | {"content": [{"type": "diff", "path": "/etc/hosts"}]}, "all"),
        (at("execute", "a"), "all"),
        (at("fetch", "a"), "all"),
        (at("switch_mode"), "all"),
    ],
)
def test_the_lowest_level_that_grants_a_request(call, lowest, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "out").symlink_to(tmp_path)
    (folder / "hooks").symlink_to(".git/hooks")
    levels = ["read", "write", "all"]
    granting = [
        it for it in levels if Policy(it, folder, folder / "state").allows(ToolCall.of(call))
    ]
    assert granting == levels[levels.index(lowest) :]


def test_a_workspace_inside_the_home_can_be_edited(tmp_path):
    policy = Policy("write", tmp_path / "worktrees/ben", tmp_path)
    assert policy.allows(ToolCall.of(at("edit", "a.py")))
    assert not policy.allows(ToolCall.of(at("read", "../../keys.json")))


@pytest.mark.parametrize(
    ("name", "command", "said"),
    [
        ("acp", None, "needs the command"),
        ("acp", "agent 'acp", "No closing quotation"),
        ("codex", "codex-acp", "pass --harness acp"),
        ("gemni", None, "acp, gemini"),
    ],
)
def test_a_wrong_choice_names_the_remedy(name, command, said):
    with pytest.raises(Failure, match=said):
        drivable(name, command)


def test_setup_and_a_missing_extra_name_the_remedy(monkeypatch):
    with pytest.raises(Failure, match="agora drive --as ID --harness gemini"):
        named("gemini")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(Failure, match=r"pip install .*\[acp\]"):
        drivable("gemini")
