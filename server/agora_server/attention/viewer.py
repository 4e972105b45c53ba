"""One seat's point of view, for one transaction."""

from collections.abc import Iterator
from functools import cached_property, partial

from agora_server.core.paging import ALL, walk
from agora_server.core.tx import Tx
from agora_server.records import debts, grants, members
from agora_server.records.debts import Debt, Owed
from agora_server.records.grants import Grant
from agora_server.records.pauses import Ages
from agora_server.records.rows import Row


class Viewer:
    """Loads the seat's grant and the pauses only if a rule asks for them."""

    def __init__(self, tx: Tx, seat_id: str) -> None:
        self.tx = tx
        self.id = seat_id
        self.channels = members.memberships_of(tx, seat_id)

    @cached_property
    def grant(self) -> Grant | None:
        return grants.find(self.tx, self.id)

    @cached_property
    def ages(self) -> Ages:
        return Ages(self.tx)

    @cached_property
    def kinds(self) -> set[Debt]:
        return debts.kinds_of(self.tx, self.id)

    def grant_for(self, row: Row) -> Grant | None:
        """A grant bears only on an operator's rows."""
        return self.grant if row.from_operator else None

    def sla_seconds(self, channel: str) -> float:
        return 60 * self.channels[channel].meta.sla_minutes

    def is_late(self, row: Row) -> bool:
        sla = self.sla_seconds(row.channel)
        age = self.tx.now - self.tx.corrected(row.created_at)
        return age > sla and self.ages.since(row.created_at) > sla

    def lateness(self, debt: Owed) -> float:
        """Its age, as a multiple of the channel's response time. Above 1 it is late."""
        return self.ages.since_timer(debt.since) / self.sla_seconds(debt.channel)

    def debts(
        self, kind: Debt, step: int, after: tuple[int, int] = (0, 0), until: float = ALL
    ) -> Iterator[Owed]:
        """Oldest first. They are read as they are used, beginning with `step` of them."""
        if kind not in self.kinds:
            return iter(())
        fetch = partial(debts.of_seat, self.tx, self.id, kind, until)
        return walk(fetch, lambda it: (it.root, it.message), after, step)
