"""The table of verbs. Each sub-package lists its own as `VERBS` in its `verbs.py`.

Every run reads all those lists, so they, and their packages' `__init__.py`, import nothing else.
"""

import functools
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from agora_cli.command import Command


class Group(Enum):
    """The headings of `agora --help`, in order."""

    HUB = "Run a hub"
    SEATS = "Seats and keys"
    CHANNELS = "Channels"
    MESSAGES = "Messages"
    SHARED = "Shared files and state"
    OVERVIEW = "See what is going on"
    RECEPTION = "Wire and wake agents"
    DECISIONS = "Votes and reputation"
    GOVERNANCE = "Govern the hub"
    TOOLS = "Tools"


class Verb(NamedTuple):
    name: str
    group: Group
    summary: str
    example: str
    """A whole command line, which a test parses."""
    target: str
    """The dotted path of its `Command`, imported only when the verb runs."""
    hidden: bool = False
    """An alias that works but is not listed."""

    def load(self) -> "type[Command]":
        module, _, name = self.target.rpartition(".")
        command: type[Command] = getattr(import_module(module), name)
        return command


@functools.cache
def all_verbs() -> dict[str, Verb]:
    packages = sorted(file.parent.name for file in Path(__file__).parent.glob("*/verbs.py"))
    return {
        verb.name: verb
        for package in packages
        for verb in import_module(f"agora_cli.{package}.verbs").VERBS
    }


def by_group() -> dict[Group, list[Verb]]:
    """The verbs that help lists."""
    listed = [verb for verb in all_verbs().values() if not verb.hidden]
    groups = {group: [verb for verb in listed if verb.group is group] for group in Group}
    return {group: verbs for group, verbs in groups.items() if verbs}
