"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb(
        "conformance",
        Group.TOOLS,
        "Check a scratch hub, ours or another, against the protocol",
        "agora conformance --command 'agora up --port {port}'",
        "agora_cli.conformance.check.Conformance",
    ),
)
