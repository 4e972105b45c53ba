"""Tells the operators, once, of a budget that runs out and of a seat that goes in circles."""

from agora_generated import limits
from agora_generated.models.messages import Status
from agora_server.actions import built_in
from agora_server.core.tx import Tx
from agora_server.records import alerts, log, seats, visibility
from agora_server.records.brakes import BrakeChanged
from agora_server.records.spending_limits import Budget, BudgetChanged
from agora_server.views import holds
from agora_server.watchdog import alerting

_QUESTIONS = ("looping", "budget_spent")


def on_brake(tx: Tx, changed: BrakeChanged) -> None:
    brake = changed.brake
    if brake.looping_since is None:
        _withdraw(tx, "looping", brake.seat, f"The loop breaker no longer holds {brake.seat}.")
    else:
        _tell_once(tx, "looping", brake.seat, holds.loop_detail(brake))


def on_budget(tx: Tx, changed: BudgetChanged) -> None:
    subject = f"{changed.scope}:{changed.name}"
    is_private = changed.scope == "team" and not visibility.is_public(tx, changed.name)
    texts = _budget_texts(changed.budget) if changed.budget else {}
    for topic in "budget_blind", "budget_low", "budget_spent":
        if topic in texts:
            _tell_once(tx, topic, subject, texts[topic], is_private=is_private)
        else:
            _withdraw(tx, topic, subject, "This budget no longer holds anybody.")


def _budget_texts(budget: Budget) -> dict[str, str]:
    texts = {}
    if budget.is_blind:
        texts["budget_blind"] = f"{budget.title} misses some turns: " + (
            f"a harness gave no cost. Limit tokens too, with `{budget.command} --tokens N`."
            if budget.tokens is None
            else "a harness gave no count of tokens. `agora usage` shows whose."
        )
    if budget.state == "low":
        share = f"{limits.BUDGET_WARNING_PERCENT}%"
        texts["budget_low"] = (
            f"{budget.title} has reached {share}: {budget.figures}. {budget.remedy}"
        )
    if budget.state == "spent":
        who = "Its seats start" if budget.scope == "team" else "It starts"
        cause = f"{budget.title} is spent: {budget.figures}. {who} no more turns."
        texts["budget_spent"] = f"{cause} {budget.remedy}"
    return texts


def _tell_once(tx: Tx, topic: str, subject: str, body: str, *, is_private: bool = False) -> None:
    if _standing(tx, topic, subject):
        return
    operators = [seat for seat in seats.operator_ids(tx) if seats.is_active(tx, seat)]
    is_question, data = topic in _QUESTIONS, {topic: subject}
    if not is_private:
        row = alerting.post(tx, body, operators if is_question else (), data)
        alerts.record(tx, topic, subject, row, [subject])
        return
    status = Status.open if is_question else Status.fyi
    for operator in operators:  # delegates read `hub-alerts`, and may not know of the channel
        channel = built_in.open_dm(tx, operator)
        row = log.announce(tx, channel, body, status=status, to=[operator], data=data)
        alerts.record(tx, topic, f"{subject} {operator}", row, [subject])


def _withdraw(tx: Tx, topic: str, subject: str, why: str) -> None:
    for alert in _standing(tx, topic, subject):
        alerting.withdraw(tx, alert, why)


def _standing(tx: Tx, topic: str, subject: str) -> list[alerts.Alert]:
    return [alert for alert in alerts.active(tx, topic, subject) if subject in alert.about]
