"""The named nox sessions, one module each, and what they share."""

import re
from pathlib import Path

import nox

ROOT = Path(__file__).parents[2]

SHARED = ROOT.parent / "shared"
"""Reference material that is not part of the project: recordings of the peer, and its installer."""

DIFFERENCES = ROOT / "docs" / "moving-from-agorahub.md"
MOST_DIFFERENT = 0.04

NODE_22 = "nodejs=22"
NPM_OPTIONS = ("--ignore-scripts", "--no-audit", "--no-fund")


def install(session: nox.Session, *more: str) -> None:
    """The project in editable form, with its extras and development tools, at pinned versions."""
    # The tests start hundreds of processes, and each would compile the project anew.
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    groups = nox.project.dependency_groups(nox.project.load_toml(ROOT / "pyproject.toml"), "dev")
    # Compiling every module takes half of the install's time, and a session imports few of them.
    options = ("-q", "--no-compile", "-c", "constraints.txt")
    session.install(*options, "-e", ".[acp,notify,postgres,semantic,conformance]", *groups, *more)


def tool(session: nox.Session, module: str, *arguments: str) -> None:
    """Run a package of `tools/`."""
    session.run("python", "-m", module, *arguments, env={"PYTHONPATH": str(ROOT / "tools")})


def peer(session: nox.Session) -> str:
    """The path of agorahub's `agora`, which is installed on first use."""
    if not SHARED.is_dir():
        session.error(f"This session needs the reference material in {SHARED}.")
    return str(
        session.run(str(SHARED / "tools/peer"), external=True, silent=True, stderr=None)
    ).strip()


def from_conda(session: nox.Session, package: str, prefix: Path) -> Path:
    """The folder of its programs. It needs micromamba."""
    if not prefix.exists():
        create = ("micromamba", "create", "-q", "-y", "-p", str(prefix), "-c", "conda-forge")
        session.run(*create, package, external=True)
    return prefix / "bin"


def replay_command(session: nox.Session, agora: str, *also_skipped: str) -> list[str]:
    """Plays all the recordings but the few that the manual lists as differences."""
    recordings = SHARED / "recordings"
    listed = set(re.findall(r"[a-z]+/\d+\.json", DIFFERENCES.read_text(encoding="utf-8")))
    total = len(list(recordings.glob("*/*.json")))
    if not total:
        session.error(f"This session needs the recordings in {recordings}.")
    if len(listed) > MOST_DIFFERENT * total:
        session.error(f"{len(listed)} of {total} recordings are listed as differences.")
    skipped = Path(session.cache_dir, f"{session.name}-skipped.txt")
    skipped.write_text("\n".join([*listed, *also_skipped]))
    return [
        *("python", str(SHARED / "tools/replay"), "--hub", agora),
        *("--jobs", "4", "--skip", str(skipped), str(recordings)),
    ]
