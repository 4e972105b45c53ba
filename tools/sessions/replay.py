"""Conversations recorded on agorahub, played against our hub."""

import re
from pathlib import Path

import nox

from sessions import ROOT, SHARED, install

DIFFERENCES = ROOT / "docs" / "moving-from-agorahub.md"
MOST_DIFFERENT = 0.04


@nox.session(tags=["ci"])
def replay(session: nox.Session) -> None:
    """Every recording passes, but the few that the manual lists as differences."""
    recordings = SHARED / "recordings"
    listed = set(re.findall(r"[a-z]+/\d+\.json", DIFFERENCES.read_text(encoding="utf-8")))
    total = len(list(recordings.glob("*/*.json")))
    if not total:
        session.error(f"This session needs the recordings in {recordings}.")
    if len(listed) > MOST_DIFFERENT * total:
        session.error(f"{len(listed)} of {total} recordings are listed as differences.")
    install(session)
    session.run(
        *("python", str(SHARED / "tools/replay"), "--hub", str(Path(session.bin, "agora"))),
        *("--jobs", "4", "--skip", str(DIFFERENCES), *session.posargs, str(recordings)),
    )
