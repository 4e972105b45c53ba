"""The benchmark. `docs/performance.md` gives the method."""

import tempfile
from pathlib import Path

import nox

from sessions import ROOT, tool


@nox.session
def bench(session: nox.Session) -> None:
    """Time this hub or any other. `-- --vs OTHER/agora` compares two; `-- --help` has more."""
    _install_as_a_user(session)
    tool(session, "bench", *session.posargs)


@nox.session
def scale(session: nox.Session) -> None:
    """Seed 100,000 and 1,000,000 messages, and check that time and memory stay flat."""
    _install_as_a_user(session)
    tool(session, "bench.scale", *session.posargs)


@nox.session(name="bench-postgres")
def bench_postgres(session: nox.Session) -> None:
    """Time two processes on PostgreSQL, at 100,000 and 1,000,000 messages."""
    _install_as_a_user(session, ".[postgres]")
    kept = ("--keep", str(Path(tempfile.gettempdir(), "agora-bench-postgres")))
    tool(session, "testkit.postgres", *kept, "python", "-m", "bench.postgres", *session.posargs)


@nox.session
def neglect(session: nox.Session) -> None:
    """Check that reads, posts and the watchdog cost the same at 1,000 and 10,000 open questions."""
    _install_as_a_user(session)
    tool(session, "bench.neglect", *session.posargs)


@nox.session
def backlog(session: nox.Session) -> None:
    """Check that taking and listing tasks cost the same at 1,000 and at 10,000."""
    _install_as_a_user(session)
    tool(session, "bench.backlog")


@nox.session
def neighbour(session: nox.Session) -> None:
    """Time a bystander's posts and reads while one seat floods, uploads or retracts."""
    _install_as_a_user(session)
    tool(session, "bench.neighbour", *session.posargs)


@nox.session
def soak(session: nox.Session) -> None:
    """Check that memory, descriptors and the log stay flat for 30 minutes, or `-- --minutes N`."""
    _install_as_a_user(session)
    tool(session, "bench.soak", *session.posargs)


@nox.session(name="console-speed")
def console_speed(session: nox.Session) -> None:
    """Time the console's pages on 100,000 messages. Needs Chromium."""
    _install_as_a_user(session)
    tool(session, "bench.console")


@nox.session(name="idle-team")
def idle_team(session: nox.Session) -> None:
    """Time a team's start, and weigh twenty idle seats."""
    _install_as_a_user(session)
    tool(session, "bench.team")


def _install_as_a_user(session: nox.Session, project: str = ".") -> None:
    """Compiled and without the extras, since both bear on start-up."""
    group = nox.project.dependency_groups(nox.project.load_toml(ROOT / "pyproject.toml"), "bench")
    session.install("-q", "-c", "constraints.txt", project, *group)
