"""Points a scratch copy of a real harness at the scripted model, with a made-up key.

The function named after a harness fills the scratch HOME, and returns the variables and the
`agora drive` flags.
"""

import contextlib
import json
import os
import re
import subprocess
import tempfile
import threading
from pathlib import Path

KEY = "made-up-key"
TURN_SECONDS = 300


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def codex(home, url):
    config = f"""
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        features.plugins = false
        [model_providers.mock]
        name = "mock"
        base_url = "{url}/v1"
        env_key = "MOCK_KEY"
        wire_api = "responses"
        request_max_retries = 0
        stream_max_retries = 0
    """
    _write(home / ".codex/config.toml", config)
    return {"MOCK_KEY": KEY}, ["--model", "mock-model"]


def claude(home, url):
    quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER")
    env = dict.fromkeys((*quiet, "DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING"), "1")
    env |= {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, "CLAUDE_CODE_MAX_RETRIES": "0"}
    return env, []


def claude_trusts(home, workspace):
    """The answers that a user gives in the first interactive session."""
    project = {"hasTrustDialogAccepted": True, "enabledMcpjsonServers": ["agora"]}
    answers = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [KEY]}}
    _write(home / ".claude.json", answers | {"projects": {str(workspace): project}})


def opencode(home, url):
    mock = {"npm": "@ai-sdk/openai-compatible", "models": {"mock-model": {}}}
    mock["options"] = {"baseURL": f"{url}/v1", "apiKey": KEY}
    config = {"autoupdate": False, "share": "disabled", "provider": {"mock": mock}}
    _write(home / ".config/opencode/opencode.json", config)
    off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE")
    env = {f"OPENCODE_DISABLE_{name}": "1" for name in off} | {"npm_config_offline": "true"}
    return env, ["--provider", "mock", "--model", "mock-model"]


def pi(home, url):
    mock = {"baseUrl": f"{url}/v1", "api": "openai-completions", "apiKey": KEY}
    mock["models"] = [{"id": "mock-model", "reasoning": True}]
    _write(home / ".pi/agent/models.json", {"providers": {"mock": mock}})
    _write(home / ".pi/agent/settings.json", {"retry": {"enabled": False}})
    env = {"PI_OFFLINE": "1", "PI_TELEMETRY": "0", "PI_SKIP_VERSION_CHECK": "1"}
    return env, ["--provider", "mock", "--model", "mock-model"]


def gemini(home, url):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "tools": {"useRipgrep": False},
    }
    settings["general"]["maxAttempts"] = 1
    _write(home / ".gemini/settings.json", settings)
    return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}, ["--model", "mock-model"]


def put_on_path(name, programs, tmp_path, monkeypatch):
    for program, folder in ((name, "AGORA_TEST_HARNESSES"), ("node", "AGORA_TEST_NODE")):
        (programs / program).symlink_to(Path(os.environ[folder], program).resolve(strict=True))
    # Short, as Claude Code's sandbox binds sockets in it, whose paths end at 108 bytes.
    monkeypatch.setenv("TMPDIR", tempfile.mkdtemp(prefix="", dir=tmp_path.parent))


class Rig:
    def __init__(self, name, model, running, workspace):
        self.name, self.model, self.workspace, self._running = name, model, workspace, running
        self.env, self.flags = globals()[name](Path.home(), model.url)

    def start(self, *words):
        return self._running(*words, cwd=self.workspace, env=self.env)

    def run(self, *words, code=0):
        process = self.start(*words)
        assert process.wait(TURN_SECONDS) == code, (process.lines, process.errors)
        return "\n".join(process.lines)

    def setup(self):
        self.run("setup", "ben", "--harness", self.name)

    def play(self, *calls):
        self.model.script = lambda results: [*calls, None][min(len(results), len(calls))]


def answering(results):
    """Answers the ask that the inbox shows, so the tool's result has to have reached the model."""
    if not results:
        return "check_inbox", {}
    if len(results) > 1:
        return None
    asked = re.search(r"ANSWER (room#[0-9]+)", results[0])[1]
    reply = {"status": "reply", "reply_to": asked, "answers": ["1"]}
    return "post_message", {"channel": "room", "body": "Yes", **reply}


@contextlib.contextmanager
def on_a_terminal(argv, folder, env):
    """An interactive session. What it shows is printed, for the report of a failed test."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(argv, cwd=folder, env=env, start_new_session=True, **streams)
    os.close(theirs)

    def show():
        with contextlib.suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while shown := screen.read(65536):
                print(shown.decode(errors="replace"), end="")

    threading.Thread(target=show, daemon=True).start()
    try:
        yield process
    finally:
        process.kill()
        process.wait()
