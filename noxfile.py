"""`nox` runs the checks that need only this repository. `nox -l` lists the other sessions."""

import runpy
import sys
from pathlib import Path

import nox

sys.path.insert(0, str(Path(__file__).with_name("tools")))

from sessions import install, tool

nox.options.sessions = ["check"]
nox.options.reuse_venv = "yes"


@nox.session
def check(session: nox.Session) -> None:
    """Lint, types, import rules, stale generated code, tests, vectors and fuzzing."""
    install(session)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")
    tool(session, "generate", "--check")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def generate(session: nox.Session) -> None:
    """Rewrite openapi.json, generated/, the reference pages and the surface snapshot."""
    install(session)
    tool(session, "generate")
    for page in "cli", "tools", "surface":
        tool(session, f"reference.{page}")


for module in sorted(Path(__file__).with_name("tools").glob("sessions/[!_]*.py")):
    runpy.run_path(str(module))
