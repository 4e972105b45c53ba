"""Records turns, charges them to budgets, and counts those that move nothing."""

from dataclasses import replace

from agora.protocol.names import is_dm
from agora_generated.models.usage import RecordTurn, SetBudget, TurnRecord
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line
from agora_server.core.events import Changed
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import brakes, channels, spending_limits, turns
from agora_server.records.spending_limits import Budget, Scope


def record(tx: Tx, seat_id: str, turn_id: str, turn: RecordTurn) -> TurnRecord:
    if first := turns.find(tx, seat_id, turn_id):
        return first
    budgets.spend_change(tx, seat_id)
    recorded = turns.add(tx, seat_id, turn_id, _cleaned(turn))
    for budget in spending_limits.covering(tx, seat_id):
        spending_limits.put(tx, budget.charged(recorded.total_tokens, recorded.cost))
    _count_for_the_loop_breaker(tx, recorded, turn.loop_limit)
    tx.emit(Changed("usage"))
    return recorded


def _cleaned(turn: RecordTurn) -> RecordTurn:
    texts = turn.model_dump(include={"cause", "channel", "task", "harness", "model"})
    lines = {name: text and clean_line(text, len(text), name) for name, text in texts.items()}
    if is_dm(lines["channel"] or ""):  # operators read these, and may not know of others' DMs
        lines |= {"channel": None, "task": None}
    return turn.model_copy(update=lines)


def _count_for_the_loop_breaker(tx: Tx, turn: TurnRecord, limit: int) -> None:
    brake = brakes.of(tx, turn.seat)
    if turn.moved or not limit:
        brakes.put(tx, replace(brake, unmoved_turns=0, looping_since=None))
    elif turn.moved is False and turn.outcome == "ok":
        count = brake.unmoved_turns + 1
        since = (brake.looping_since or tx.now) if count >= limit else None
        brakes.put(tx, replace(brake, unmoved_turns=count, looping_since=since))


def set_budget(tx: Tx, scope: Scope, name: str, wanted: SetBudget) -> Budget:
    if wanted.tokens is None and wanted.cost is None:
        detail = "A budget needs `tokens`, `cost` or both. To have no limit, remove it."
        raise Refusal(Code.out_of_range, detail)
    budget = spending_limits.find(tx, scope, name)
    if budget is None or wanted.reset:
        spending_limits.remove(tx, scope, name)
        budget = Budget(scope, name, tx.now)
    return spending_limits.put(tx, replace(budget, tokens=wanted.tokens, cost=wanted.cost))


def check_team(tx: Tx, channel: str) -> None:
    if is_dm(channel):
        raise Refusal(Code.direct_channel, "A direct channel is not a team. Name a channel.")
    channels.get(tx, channel)
