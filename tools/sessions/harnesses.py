"""Drives the real harnesses against a scripted model. It needs npm; pi and gemini, micromamba."""

import os
import shutil
from pathlib import Path

import nox

from sessions import NODE_22, from_conda, install

PACKAGES = {
    "codex": "@openai/codex@0.177.3",
    "claude": "@anthropic-ai/claude-code@2.1.358",
    "opencode": "opencode-ai@1.19.5",
    "pi": "@earendil-works/pi-coding-agent@1.10.0",
    "gemini": "@google/gemini-cli@0.72.0",
}
TEAM_TESTS = "cli/tests/test_real_team.py"
TESTS = ("cli/tests/test_real_harnesses.py", "cli/tests/test_real_acp_agents.py", TEAM_TESTS)
IN_CI = "claude"


@nox.session
@nox.parametrize(
    "name", [nox.param(name, id=name, tags=["ci"] if name == IN_CI else []) for name in PACKAGES]
)
def harness(session: nox.Session, name: str) -> None:
    """Install one real harness in a scratch folder, then set it up, drive it and check it."""
    _test(session, [name], *TESTS, "-k", f"{name}]")


@nox.session
def team(session: nox.Session) -> None:
    """Have a team of real codex and real claude land two tasks."""
    _test(session, ["codex", "claude"], TEAM_TESTS, "-k", "land")


def _test(session: nox.Session, names: list[str], *selection: str) -> None:
    install(session)
    # Not `create_tmp`: it moves TMPDIR into this repository, whose trust a harness would then use.
    folder = Path(session.virtualenv.location, "harness")
    node = (
        from_conda(session, NODE_22, folder / "node")
        if {"pi", "gemini"} & {*names}
        else _own_node(session)
    )
    session.run(
        *("npm", "install", "--no-audit", "--no-fund", "--prefix", str(folder)),
        *(PACKAGES[name] for name in names),
        env={"PATH": os.pathsep.join([str(node), os.environ["PATH"]])},
        external=True,
    )
    session.run(
        *("pytest", "-m", "named", *selection),
        *session.posargs,
        env={
            "AGORA_TEST_HARNESSES": str(folder / "node_modules/.bin"),
            "AGORA_TEST_NODE": str(node),
        },
    )


def _own_node(session: nox.Session) -> Path:
    return Path(shutil.which("node") or session.error("Install Node.js and npm first.")).parent
