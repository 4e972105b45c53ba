"""In the checkout that a team was started from, verbs act as its operator, on its channel."""

from pathlib import Path
from typing import NamedTuple

from agora import config
from agora_cli.harnesses.seat import repository_root
from agora_cli.reception import state_files


class TeamDefaults(NamedTuple):
    channel: str
    operator: str


def here() -> TeamDefaults | None:
    """It reads what `agora team up` saved in the home, never a file of the repository."""
    root = repository_root(Path.cwd().resolve())
    files = sorted((config.home() / "teams").glob("*/site.json"), key=lambda it: it.stat().st_mtime)
    for site in map(state_files.read_object, reversed(files)):
        if root and site.get("checkout") == str(root):
            return TeamDefaults(site["team"]["channel"], site["team"]["operator"])
    return None
