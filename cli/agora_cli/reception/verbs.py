"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb(
        "listen",
        Group.RECEPTION,
        "Print a wake line when a message arrives",
        "agora listen --as api --once --important-only",
        "agora_cli.reception.listen.Listen",
    ),
    Verb(
        "drive",
        Group.RECEPTION,
        "Run a seat unattended, one harness turn for each wake",
        "agora drive --permissions read",
        "agora_cli.reception.driving.drive.Drive",
    ),
    Verb(
        "harness-check",
        Group.RECEPTION,
        "Check that a harness can be driven",
        "agora harness-check codex --live",
        "agora_cli.reception.driving.check.HarnessCheck",
    ),
    Verb(
        "hook",
        Group.RECEPTION,
        "Answer a harness's hook with what the seat owes",
        "agora hook Stop --as api",
        "agora_cli.reception.hook.Hook",
    ),
)
