"""The verbs of this package."""

from agora_cli.table import Group, Verb

_SETUP = "agora_cli.harnesses.setup.Setup"

VERBS = (
    Verb(
        "setup",
        Group.RECEPTION,
        "Wire this folder as a seat, for a harness",
        "agora setup api --harness claude",
        _SETUP,
    ),
    *(
        Verb(
            f"setup-{name}",
            Group.RECEPTION,
            f"The older spelling of `setup --harness {name}`",
            f"agora setup-{name} api",
            _SETUP,
            hidden=True,
        )
        for name in ("cursor", "claude", "codex", "abstractcode")
    ),
)
