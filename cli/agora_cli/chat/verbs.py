"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb(
        "chat",
        Group.MESSAGES,
        "Follow the hub live, and take part",
        "agora chat --as ana --channel ship",
        "agora_cli.chat.chat.Chat",
    ),
)
