"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb("up", Group.HUB, "Run the hub in this terminal", "agora up", "agora_cli.hosting.up.Up"),
)
