"""`agora budget`."""

from agora.protocol.amounts import money, token_count
from agora.protocol.names import seat_name
from agora.spend import budget_cost, budget_tokens
from agora_cli.commands.base import StaffVerb, table_or
from agora_cli.core import output
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.options import flag, option
from agora_generated.calls import usage
from agora_generated.models import usage as wire

_LIFTED = -1
_STATES = {"low": output.caution, "spent": output.bad}


def _tokens_or_none(word: str) -> int:
    return _LIFTED if word == "none" else token_count(word)


def _money_or_none(word: str) -> float:
    return _LIFTED if word == "none" else money(word)


class Budget(StaffVerb):
    """Show the budgets, or set one for a seat or for all the seats in a channel.

    A budget counts from when it is first set or last reset. At 80% the operators are warned. Once
    it is spent they are asked, and its seats finish their turns and start no other. A limit that
    you don't name stays as it is. Some harnesses give no cost, so always limit tokens.
    """

    team = option("--team", "CHANNEL", "The budget that this channel's seats share")
    tokens = option("--tokens", "N", "Of all kinds: 500k, 20M or none", kind=_tokens_or_none)
    cost = option("--cost", "USD", "In US dollars: 25, 0.50 or none", kind=_money_or_none)
    reset = flag("--reset", "Count from nothing again")
    remove = flag("--remove", "Have no budget")

    def main(self, seat: str | None = None) -> None:
        is_set = self.tokens is not None or self.cost is not None or self.reset
        name = self.team or seat_name(seat or "")
        if seat and self.team:
            raise UsageError("name a SEAT or a --team, not both.")
        if (is_set or self.remove) and not name:
            raise UsageError("it needs a SEAT or --team CHANNEL.")
        if is_set and self.remove:
            raise UsageError("--remove goes without --tokens, --cost and --reset.")
        self.require("usage")
        budgets = self.send(usage.list_budgets())
        if name:
            scope = "team" if self.team else "seat"
            budgets = [it for it in budgets if (it.scope, it.name) == (scope, name)]
        if is_set:
            self.show(self._set(name, budgets[0] if budgets else None), lambda it: _show([it]))
        elif name and not budgets:
            raise Failure(f"The {scope} {name} has no budget. `agora budget` lists those that do.")
        elif self.remove:
            self._remove(name)
        else:
            self.show(budgets, _show)

    def _set(self, name: str, old: wire.Budget | None) -> wire.Budget:
        tokens = old.tokens if old and self.tokens is None else self.tokens
        cost = old.cost if old and self.cost is None else self.cost
        wanted = wire.SetBudget(
            tokens=None if tokens == _LIFTED else tokens,
            cost=None if cost == _LIFTED else cost,
            reset=bool(self.reset),
        )
        if wanted.tokens is None and wanted.cost is None:
            raise Failure("That leaves no limit. Give --tokens or --cost, or pass --remove.")
        put = usage.set_team_budget if self.team else usage.set_seat_budget
        return self.send(put(name, wanted))

    def _remove(self, name: str) -> None:
        remove = usage.remove_team_budget if self.team else usage.remove_seat_budget
        self.show(self.send(remove(name)), f"removed the budget of {name}")


def _show(budgets: list[wire.Budget]) -> None:
    empty = "no budget is set. Set one with `agora budget SEAT --tokens 20M`."
    table_or(empty, ("budget", "state", "tokens", "cost", "since"), [*map(_row, budgets)])


def _row(budget: wire.Budget) -> tuple[object, ...]:
    return (
        f"{budget.scope} {budget.name}",
        _STATES.get(budget.state, str)(budget.state),
        budget_tokens(budget),
        budget_cost(budget),
        output.date(budget.since),
    )
