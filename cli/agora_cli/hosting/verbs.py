"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb("up", Group.HUB, "Run the hub in this terminal", "agora up", "agora_cli.hosting.up.Up"),
    Verb(
        "backup",
        Group.HUB,
        "Write a verified snapshot of the hub",
        "agora backup",
        "agora_cli.hosting.backup.Backup",
    ),
    Verb(
        "restore",
        Group.HUB,
        "Go back to a snapshot",
        "agora restore agora-20270105-093000.db",
        "agora_cli.hosting.backup.Restore",
    ),
    Verb(
        "import",
        Group.HUB,
        "Bring an agorahub database over",
        "agora import ~/.agora/agora.db",
        "agora_cli.hosting.importing.Import",
    ),
)
