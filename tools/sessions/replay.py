"""Conversations recorded on agorahub, played against our hub."""

from pathlib import Path

import nox

from sessions import install, replay_command


@nox.session(tags=["ci"])
def replay(session: nox.Session) -> None:
    """Every recording passes, but the few that the manual lists as differences."""
    replaying = replay_command(session, str(Path(session.bin, "agora")))
    install(session)
    session.run(*replaying, *session.posargs)
