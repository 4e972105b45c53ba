"""The texts that setup installs."""

import json
from pathlib import Path

SKILL = "agora-channels"


def read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def skill_body() -> str:
    return read("SKILL.md").split("---\n", 2)[2].strip()


def filled(name: str, **constants: object) -> str:
    """A script, with its constants declared under its opening comment."""
    comment, _, code = read(name).partition("\n\n")
    declared = "".join(f"const {key} = {json.dumps(value)};\n" for key, value in constants.items())
    return f"{comment}\n\n{declared}\n{code}"
