"""The tools, a module to each subject."""

from types import ModuleType

from agora_mcp._profiles import CORE
from agora_mcp._tool import Tool
from agora_mcp._tools import (
    attachments,
    attachments_inline,
    channels,
    charters,
    files,
    inbox,
    messages,
    moderation,
    posting,
    reputation,
    seats,
    store,
    views,
    votes,
)

SUBJECTS = (
    *(seats, charters, inbox, posting, messages, channels, store, files, attachments),
    *(views, votes, reputation, moderation),
)


def of(subject: ModuleType) -> list[Tool]:
    return [value for value in vars(subject).values() if isinstance(value, Tool)]


def offered(profile: str, *, local: bool) -> dict[str, Tool]:
    """By name. Away from the seat's machine, attachments travel as content and not as paths."""
    subjects = SUBJECTS if local else (*SUBJECTS, attachments_inline)
    tools = {tool.name: tool for subject in subjects for tool in of(subject)}
    return {name: tool for name, tool in tools.items() if tool.core or profile != CORE}
