"""A tool is a function of a seat. Its docstring and its signature are what a model is shown."""

import inspect
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, NonNegativeInt, create_model

from agora_mcp.core.arguments import Schema, abridged, compact, parsed
from agora_mcp.core.lists import Rows
from agora_mcp.core.results import Answer, shown
from agora_mcp.core.seat import ServedSeat

Action = Callable[..., Awaitable[Answer | Rows]]


class Effect(Enum):
    """What a call does to the hub: whether it can destroy, and whether a repeat changes nothing."""

    reads = None
    adds = (False, False)
    sets = (False, True)
    replaces = (True, False)
    removes = (True, True)

    @property
    def annotations(self) -> ToolAnnotations:
        if self.value is None:
            return ToolAnnotations(read_only_hint=True)
        destructive, idempotent = self.value
        # A model pays for each byte, so a false that is MCP's default is left out.
        return ToolAnnotations(destructive_hint=destructive, idempotent_hint=idempotent or None)


@dataclass(frozen=True)
class Tool:
    name: str
    action: Action
    effect: Effect
    core: bool
    unlisted: Collection[str]
    """Rare arguments, which the `core` profile takes but does not list."""
    paged: bool
    """It takes an `offset`, which the action never sees."""

    @property
    def description(self) -> str:
        return " ".join((self.action.__doc__ or "").split())

    @cached_property
    def schema(self) -> Schema:
        return compact(self._parameters)

    @cached_property
    def core_schema(self) -> Schema:
        return abridged(self.schema, self.unlisted)

    async def call(self, seat: ServedSeat, given: dict[str, Any]) -> list[str]:
        arguments = parsed(self._parameters, self.schema, given)
        offset = arguments.pop("offset") if self.paged else None
        answer = await self.action(seat, **arguments)
        if isinstance(answer, Rows):
            answer = await answer.from_the_start(seat, offset or 0)
        return shown(answer, self.name, offset)

    @cached_property
    def _parameters(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.action).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
        }
        if self.paged:
            fields["offset"] = (NonNegativeInt, 0)
        return create_model(self.name, __config__=ConfigDict(allow_inf_nan=False), **fields)


def tool(
    effect: Effect, *, core: bool = False, unlisted: Collection[str] = (), paged: bool = False
) -> Callable[[Action], Tool]:
    return lambda action: Tool(action.__name__, action, effect, core, unlisted, paged)
