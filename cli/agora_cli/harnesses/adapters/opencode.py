"""opencode."""

import json
from collections.abc import Sequence
from typing import Any, ClassVar

from agora_cli.harnesses import texts
from agora_cli.harnesses.edits import Edits
from agora_cli.harnesses.entries import Default, Entry, OwnFile, Setting
from agora_cli.harnesses.harness import Harness
from agora_cli.harnesses.seat import Seat
from agora_cli.harnesses.turns import Invocation, Level, Transcript, Turn, dig, flag

_TOOL_PREFIX = "agora_"
_AGENT = "agora-seat"

# The shell is not confined to the workspace, and a sub-agent has permissions of its own.
_UNCONFINED = ("bash", "task", "webfetch", "websearch", "external_directory")
_PERMISSIONS: dict[Level, dict[str, str]] = {
    "read": dict.fromkeys((*_UNCONFINED, "edit"), "deny"),
    "write": dict.fromkeys(_UNCONFINED, "deny") | {"edit": "allow"},
    "all": {"*": "allow", "external_directory": "allow"},
}


class Opencode(Harness):
    name = program = "opencode"
    help_arguments = ("run", "--help")
    install = "npm install -g opencode-ai"
    reception = "a plugin adds asks to prompts and tool results; nothing wakes an idle session"
    skills = ".agents/skills"
    rule_files = ("AGENTS.md", "CLAUDE.md")
    levels: ClassVar[dict[Level, str]] = {
        "read": "no edits, shell or web",
        "write": "edits in the workspace; no shell or web",
        "all": "everything allowed",
    }
    efforts = ("none", "minimal", "low", "medium", "high", "xhigh")
    takes_provider = True
    needs_model_for = ("--provider", "--reasoning-effort")

    def server(self, seat: Seat) -> Setting:
        return Setting(_config_file(seat), ("mcp", "agora"), _server(seat, seat.mcp_env))

    def settings(self, seat: Seat) -> Sequence[Entry]:
        file = _config_file(seat)
        # `permission` may be one word for all tools, which is the user's choice to keep.
        if isinstance(Setting(file, ("permission",), None).current(Edits(seat.workspace)), str):
            return []
        return [Default(file, ("permission", "agora*"), "allow")]

    def hooks(self, seat: Seat) -> Sequence[Entry]:
        plugin = texts.filled("opencode-plugin.js", COMMAND=seat.command("hook"))
        return [OwnFile(".opencode/plugin/agora.js", plugin)]

    def invocation(self, turn: Turn) -> Invocation:
        seat, options = turn.seat, turn.options
        # An agent's rules come after all others, so no config file can widen them.
        agent = {
            "mode": "primary",
            "permission": _PERMISSIONS[options.permissions] | {"agora*": "allow"},
        }
        config: dict[str, object] = {
            "mcp": {"agora": _server(seat, seat.turn_mcp_env)},
            "agent": {_AGENT: agent},
        }
        if options.effort:
            provider, _, model = str(options.qualified_model).partition("/")
            effort = {"options": {"reasoningEffort": options.effort}}
            config["provider"] = {provider: {"models": {model: effort}}}
        return Invocation(
            [
                *(self.program, "run", *options.extra, "--dir", str(seat.workspace)),
                *("--title", f"agora {seat.id}", "--agent", _AGENT, "--format", "json"),
                *flag("--model", options.qualified_model),
                *flag("--session", turn.session),
                turn.prompt,
            ],
            env={"OPENCODE_CONFIG_CONTENT": json.dumps(config)},
        )

    def read_event(self, event: dict[str, Any], transcript: Transcript) -> None:
        transcript.session = event.get("sessionID") or transcript.session
        match event:
            case {"type": "tool_use", "part": {"tool": str(tool), "state": {"status": status}}}:
                if tool.startswith(_TOOL_PREFIX):
                    transcript.called(tool.removeprefix(_TOOL_PREFIX), status == "completed")
            case {"type": "step_finish"}:
                transcript.finished = dig(event, "part", "reason") != "tool-calls"
            case {"type": "error", "error": error}:
                transcript.error = f"{dig(error, 'name')}: {dig(error, 'data', 'message')}"


def _config_file(seat: Seat) -> str:
    commented = (seat.workspace / "opencode.jsonc").exists()
    plain = (seat.workspace / "opencode.json").exists()
    return "opencode.jsonc" if commented and not plain else "opencode.json"


def _server(seat: Seat, env: dict[str, str]) -> dict[str, object]:
    command = [seat.mcp_program]
    return {
        "type": "local",
        "command": command,
        "enabled": True,
        "timeout": 90000,
        "environment": env,
    }


HARNESS = Opencode()
