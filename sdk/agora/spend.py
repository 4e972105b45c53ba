"""What turns have spent, in words. What no turn gave is `unknown`; what some lack ends with +."""

from collections.abc import Callable

from agora.protocol.amounts import dollars
from agora.protocol.text import counted
from agora_generated.models.usage import Budget, Spend


def figure(value: float | None, lacking: int, written: Callable[[float], str]) -> str:
    """`lacking` is the number of turns that gave no such figure."""
    return "unknown" if value is None else written(value) + ("+" if lacking else "")


def grouped(count: float) -> str:
    return f"{count:,}"


def tokens_of(spend: Spend) -> str:
    return figure(spend.total_tokens, spend.turns_without_tokens, grouped)


def cost_of(spend: Spend) -> str:
    return figure(spend.cost, spend.turns_without_cost, dollars)


def summary(spend: Spend) -> str:
    """Such as `12 turns, 1,234 tokens, $0.40`."""
    tokens = "tokens unknown" if spend.total_tokens is None else f"{tokens_of(spend)} tokens"
    cost = "cost unknown" if spend.cost is None else cost_of(spend)
    return f"{counted(spend.turns, 'turn')}, {tokens}, {cost}"


def budget_tokens(budget: Budget) -> str:
    spent = figure(budget.spent_tokens, budget.turns_without_tokens, grouped)
    return f"{spent}, no limit" if budget.tokens is None else f"{spent} of {budget.tokens:,}"


def budget_cost(budget: Budget) -> str:
    spent = figure(budget.spent_cost, budget.turns_without_cost, dollars)
    return f"{spent}, no limit" if budget.cost is None else f"{spent} of {dollars(budget.cost)}"
