"""What the verbs of this package share."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from agora import config
from agora.protocol.text import did_you_mean
from agora_cli.core import output
from agora_cli.core.access import AdminCommand, SeatCommand, StaffCommand
from agora_cli.core.command import Command
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.options import json_flag

if TYPE_CHECKING:
    from agora_cli.commands.team_defaults import TeamDefaults

T = TypeVar("T")


class Reporting(Command):
    as_json = json_flag()

    def show(self, answer: T, prose: str | Callable[[T], object]) -> None:
        """Prints the answer with `--json`, and otherwise the line, or has the function print."""
        if self.as_json:
            output.say_json(answer)
        elif isinstance(prose, str):
            output.say(prose)
        else:
            prose(answer)


class SeatVerb(SeatCommand, Reporting):
    pass


class TeamVerb(SeatVerb):
    """With no seat named, in a team's checkout, it acts as that team's operator."""

    @cached_property
    def team(self) -> "TeamDefaults | None":
        from agora_cli.commands import team_defaults

        return team_defaults.here()

    @cached_property
    def login(self) -> config.Login:
        found = super().login
        if found.agent_id or found.variable_key or not self.team:
            return found
        return config.locate(self.team.operator, self.url_option)


class AdminVerb(AdminCommand, Reporting):
    pass


class StaffVerb(StaffCommand, Reporting):
    pass


def perform(
    actions: Mapping[str, Callable[..., int | None]], action: str, operands: Sequence[str]
) -> int | None:
    """Calls the action's function, whose parameters are the operands that it takes."""
    if action not in actions:
        hint = did_you_mean(action, actions)
        raise UsageError(f"the action is one of {', '.join(actions)}, not `{action}`.{hint}")
    declared = inspect.signature(actions[action]).parameters.values()
    parameters = [it for it in declared if it.kind is not it.VAR_POSITIONAL]
    if missing := [it.name.upper() for it in parameters[len(operands) :] if it.default is it.empty]:
        raise Failure(f"`{action}` needs {' and '.join(missing)}.")
    if len(parameters) == len(declared) and (extra := operands[len(parameters) :]):
        raise UsageError(f"`{extra[0]}` is a word too many. Put text with spaces in quotes.")
    return actions[action](*operands)


def table_or(empty: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        output.table(header, rows)
    else:
        output.say(empty)
