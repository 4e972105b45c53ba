"""What a seat owes, reduced to marks: a mark that is new is a reason to ring."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agora_generated.models.attention import OwedReport

RING_AGAIN_SECONDS = 4 * 3600


def marks(report: OwedReport) -> frozenset[str]:
    """The mark of an escalated debt changes on escalation, and every four hours after that."""
    periods = {
        row.id: f"!{max(report.computed_at - row.created_at, 0) // RING_AGAIN_SECONDS:.0f}"
        for row in report.to_answer
        if row.escalated
    }
    return frozenset(debt + periods.get(debt, "") for debt in ids(report))


def ids(report: OwedReport) -> set[str]:
    return {row.id for row in report.to_answer} | {row.answer_id for row in report.to_consume}


def count(report: OwedReport | None) -> int:
    return len(report.to_answer) + len(report.to_consume) if report else 0
