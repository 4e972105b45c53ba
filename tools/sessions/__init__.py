"""The named nox sessions, one module each, and what they share."""

from pathlib import Path

import nox

ROOT = Path(__file__).parents[2]

SHARED = ROOT.parent / "shared"
"""Reference material that is not part of the project: recordings of the peer, and its installer."""


def install(session: nox.Session, *more: str) -> None:
    """The project in editable form, with its extras and development tools, at pinned versions."""
    groups = nox.project.dependency_groups(nox.project.load_toml(ROOT / "pyproject.toml"), "dev")
    session.install("-q", "-c", "constraints.txt", "-e", ".[semantic,conformance]", *groups, *more)


def tool(session: nox.Session, module: str, *arguments: str) -> None:
    """Run a package of `tools/`."""
    session.run("python", "-m", module, *arguments, env={"PYTHONPATH": str(ROOT / "tools")})
