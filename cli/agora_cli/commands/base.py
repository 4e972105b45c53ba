"""What the verbs of this package share."""

import contextlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from agora.errors import AgoraError, Error
from agora_cli import output
from agora_cli.access import AdminCommand, SeatCommand, StaffCommand
from agora_cli.command import Command
from agora_cli.failures import Failure, UsageError, did_you_mean, followed_by
from agora_cli.options import json_flag
from agora_generated.runtime import Call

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
    def send(self, call: Call[T]) -> T:
        """A refusal of a mistyped channel or peer also names the one that was probably meant."""
        try:
            return self.hub.send(call)
        except AgoraError as error:
            if error.status_code in (403, 404) and "Did you mean" not in str(error):
                with contextlib.suppress(Error):
                    if hint := self._near_match(call.path_values):
                        error.detail = followed_by(error.detail, hint)
            raise

    def _near_match(self, named: Mapping[str, object]) -> str:
        from agora_generated.calls.channels import list_channels
        from agora_generated.calls.presence import list_presence

        if "peer" in named:
            typed, known = named["peer"], [it.agent_id for it in self.hub.send(list_presence())]
        elif "channel" in named:
            typed, known = named["channel"], [it.name for it in self.hub.send(list_channels())]
        else:
            return ""
        return "" if typed in known else did_you_mean(str(typed), known)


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
