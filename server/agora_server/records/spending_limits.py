"""The budgets of seats and teams, each with a running sum of what it has counted."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Literal

from agora.protocol.amounts import dollars
from agora_generated import limits
from agora_generated.models import usage as wire
from agora_server.core.events import Wake
from agora_server.core.tx import Tx
from agora_server.records import members
from agora_server.records.seats import SeatDeleted

Scope = Literal["seat", "team"]
COST_DIGITS = 9
"""Sums of money are rounded to this, so that ten turns of $0.10 reach a limit of $1."""


@dataclass(frozen=True)
class Budget:
    scope: Scope
    name: str
    since: float
    tokens: int | None = None
    cost: float | None = None
    spent_tokens: int = 0
    spent_cost: float = 0
    turns: int = 0
    turns_without_tokens: int = 0
    turns_without_cost: int = 0
    spent_at: float | None = None

    def has_reached(self, percent: int) -> bool:
        pairs = ((self.spent_tokens, self.tokens), (self.spent_cost, self.cost))
        return any(
            limit is not None and round(spent * 100 - limit * percent, COST_DIGITS) >= 0
            for spent, limit in pairs
        )

    @property
    def state(self) -> Literal["ok", "low", "spent"]:
        if self.has_reached(100):
            return "spent"
        return "low" if self.has_reached(limits.BUDGET_WARNING_PERCENT) else "ok"

    @property
    def is_blind(self) -> bool:
        """Some turn gave no figure that it limits."""
        missed = ((self.tokens, self.turns_without_tokens), (self.cost, self.turns_without_cost))
        return all(turns for limit, turns in missed if limit is not None)

    @property
    def title(self) -> str:
        return f"The budget of {'the team in ' if self.scope == 'team' else ''}{self.name}"

    @property
    def figures(self) -> str:
        parts = []
        if self.tokens is not None:
            parts.append(f"{self.spent_tokens:,} of {self.tokens:,} tokens")
        if self.cost is not None and self.known_cost is not None:
            parts.append(f"{dollars(self.spent_cost)} of {dollars(self.cost)}")
        return ", ".join(parts) or "no cost is allowed"

    @property
    def command(self) -> str:
        return f"agora budget {'--team ' if self.scope == 'team' else ''}{self.name}"

    @property
    def remedy(self) -> str:
        higher = []
        if self.tokens is not None and self.spent_tokens >= self.tokens * self._low:
            higher.append(f"--tokens {max(self.tokens + self.spent_tokens, 1)}")
        if self.cost is not None and self.spent_cost >= self.cost * self._low - 10**-COST_DIGITS:
            higher.append(f"--cost {max(self.cost + self.spent_cost, 0.01):.2f}")
        return (
            f"Raise it, as with `{self.command} {' '.join(higher)}`, "
            f"or count from nothing with `{self.command} --reset`."
        )

    @property
    def _low(self) -> float:
        return limits.BUDGET_WARNING_PERCENT / 100

    @property
    def known_cost(self) -> float | None:
        return None if 0 < self.turns == self.turns_without_cost else self.spent_cost

    def charged(self, tokens: int | None, cost: float | None) -> "Budget":
        return replace(
            self,
            spent_tokens=self.spent_tokens + (tokens or 0),
            spent_cost=round(self.spent_cost + (cost or 0), COST_DIGITS),
            turns=self.turns + 1,
            turns_without_tokens=self.turns_without_tokens + (tokens is None),
            turns_without_cost=self.turns_without_cost + (cost is None),
        )

    def as_wire(self) -> wire.Budget:
        return wire.Budget(
            scope=self.scope,
            name=self.name,
            tokens=self.tokens,
            cost=self.cost,
            since=self.since,
            spent_tokens=None if 0 < self.turns == self.turns_without_tokens else self.spent_tokens,
            spent_cost=self.known_cost,
            turns=self.turns,
            turns_without_tokens=self.turns_without_tokens,
            turns_without_cost=self.turns_without_cost,
            state=self.state,
        )


@dataclass(frozen=True)
class BudgetChanged:
    """A fact, whose reactions `reactions.py` lists. `budget` is None once it is removed."""

    scope: Scope
    name: str
    budget: Budget | None


_COLUMNS = ", ".join(field.name for field in fields(Budget))


def find(tx: Tx, scope: Scope, name: str) -> Budget | None:
    return next(iter(_select(tx, "scope = ? AND name = ?", scope, name)), None)


def every(tx: Tx) -> list[Budget]:
    return _select(tx, "TRUE")


def all_spent(tx: Tx) -> list[Budget]:
    return _select(tx, "spent_at IS NOT NULL")


def covering(tx: Tx, seat_id: str) -> list[Budget]:
    where = """scope = 'seat' AND name = ?1
        OR scope = 'team' AND name IN (SELECT channel FROM members WHERE seat = ?1)"""
    return _select(tx, where, seat_id)


def put(tx: Tx, budget: Budget) -> Budget:
    was_spent = budget.spent_at is not None
    spent_at = (budget.spent_at or tx.now) if budget.state == "spent" else None
    budget = replace(budget, spent_at=spent_at)
    _delete(tx, budget.scope, budget.name)
    tx.add_row("budgets", asdict(budget))
    if was_spent != (spent_at is not None):
        _wake_drivers(tx, budget.scope, budget.name)
    tx.signal(BudgetChanged(budget.scope, budget.name, budget))
    return budget


def remove(tx: Tx, scope: Scope, name: str) -> bool:
    """False if there is none."""
    if removed := _delete(tx, scope, name):
        _wake_drivers(tx, scope, name)
        tx.signal(BudgetChanged(scope, name, None))
    return removed


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    remove(tx, "seat", deleted.seat)


def _delete(tx: Tx, scope: Scope, name: str) -> bool:
    return tx.run("DELETE FROM budgets WHERE scope = ? AND name = ?", scope, name) > 0


def _wake_drivers(tx: Tx, scope: Scope, name: str) -> None:
    tx.emit(Wake([name] if scope == "seat" else members.ids(tx, name)))


def _select(tx: Tx, where: str, *values: object) -> list[Budget]:
    sql = f"SELECT {_COLUMNS} FROM budgets WHERE {where} ORDER BY scope, name"
    return [Budget(*row) for row in tx.all(sql, *values)]
