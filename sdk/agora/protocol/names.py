"""The forms of ids and names."""

import re

from agora_generated import limits

HUB = "hub"
"""The sender of system rows. It is not a seat."""

COMMONS = "commons"
HUB_ALERTS = "hub-alerts"
DM_PREFIX = "dm:"
CHARTER_PATH = "channel/charter.md"

AGENT_ID_FORM = (
    f"1 to {limits.AGENT_ID_CHARS} of a-z, 0-9, _ and -, with a letter or digit at each end, "
    "no --, and not 'hub' or 'all'"
)

_AGENT_ID = re.compile(r"[a-z0-9]([a-z0-9_-]*[a-z0-9])?")
_WORK_ID = re.compile(r"([a-z0-9][a-z0-9_.-]*)-([0-9]+)")
_SEQ_REFERENCE = re.compile(r"(?:(.*)#)?([0-9]{1,15})", re.DOTALL)
_BALLOT_REFERENCE = re.compile(r"#?([0-9]{1,15})@(.+)")


def is_agent_id(text: str) -> bool:
    return (
        len(text) <= limits.AGENT_ID_CHARS
        and _AGENT_ID.fullmatch(text) is not None
        and "--" not in text
        and text not in (HUB, "all")
    )


def seat_name(word: str) -> str:
    """`@ana`, as messages write it, is `ana`."""
    return word.strip().removeprefix("@")


def is_dm(channel: str) -> bool:
    return channel.startswith(DM_PREFIX)


def dm_channel_name(agent_a: str, agent_b: str) -> str:
    return DM_PREFIX + "--".join(sorted((agent_a, agent_b)))


def dm_peer(channel: str, agent_id: str) -> str:
    """The party of a direct channel that is not `agent_id`."""
    first, _, second = channel.removeprefix(DM_PREFIX).partition("--")
    return second if first == agent_id else first


def parse_work_id(text: str) -> tuple[str, str] | None:
    """`pkg-12` gives ("pkg", "12")."""
    found = _WORK_ID.fullmatch(text)
    return (found[1], found[2]) if found else None


def parse_seq_reference(text: str, here: str) -> tuple[str, int] | None:
    """The channel and seq that `ops#5`, `5@ops`, `#5` or `5` names. None for anything else."""
    if found := _SEQ_REFERENCE.fullmatch(text):
        return found[1] or here, int(found[2])
    found = _BALLOT_REFERENCE.fullmatch(text)
    return (found[2], int(found[1])) if found else None
