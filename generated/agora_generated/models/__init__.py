# Generated from spec/ by `nox -s generate`. Do not edit.
"""The wire objects, in a module for each domain. A module is loaded when it is first named."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "attachments",
    "attention",
    "browsing",
    "channels",
    "charters",
    "common",
    "delegation",
    "embedding",
    "files",
    "holds",
    "identity",
    "messages",
    "moderation",
    "oversight",
    "presence",
    "push",
    "reputation",
    "search",
    "service",
    "sessions",
    "space",
    "standing",
    "store",
    "tasks",
    "usage",
    "values",
    "views",
]

if TYPE_CHECKING:
    from agora_generated.models import (
        attachments,
        attention,
        browsing,
        channels,
        charters,
        common,
        delegation,
        embedding,
        files,
        holds,
        identity,
        messages,
        moderation,
        oversight,
        presence,
        push,
        reputation,
        search,
        service,
        sessions,
        space,
        standing,
        store,
        tasks,
        usage,
        values,
        views,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
