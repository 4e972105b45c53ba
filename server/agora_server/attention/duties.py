"""Whom a row obliges. `grant` is the seat's live delegation, which matters for operators' rows."""

from agora_generated.models.messages import Kind, Status
from agora_server.records.debts import Proviso
from agora_server.records.grants import Grant
from agora_server.records.rows import Row
from agora_server.records.threads import Thread


def is_instruction(row: Row) -> bool:
    return row.kind is Kind.message and not row.is_retracted and not row.answers


def carries(row: Row, grant: Grant | None) -> bool:
    """A reporting delegate answers for whatever an operator says within its scope."""
    reports = grant is not None and grant.reports_in(row.channel)
    return reports and row.from_operator and is_instruction(row)


def is_directive(row: Row, seat_id: str, grant: Grant | None) -> bool:
    """It is not a question, yet this seat owes it a reply."""
    if row.status not in (Status.reply, Status.fyi) or row.sender == seat_id:
        return False
    if not row.from_operator:
        is_aimed = row.status is Status.reply and seat_id in row.to
        return is_aimed and row.parent_sender != seat_id and is_instruction(row)
    if seat_id in row.to:
        return is_instruction(row)
    since = grant.reporting_since if grant else None
    return since is not None and since <= row.created_at and carries(row, grant)


def is_live_directive(thread: Thread, seat_id: str, grant: Grant | None) -> bool:
    unanswered = not thread.standing.sealed and not thread.replied(seat_id)
    return unanswered and is_directive(thread.row, seat_id, grant)


def owed_by_name(thread: Thread, seat_id: str) -> Proviso | None:
    """On what terms the seat owes an open question that names it. None if it does not."""
    row = thread.row
    if seat_id == row.sender or seat_id not in thread.awaited:
        return None
    if not thread.replied(seat_id):
        return Proviso.none
    if thread.asks and all(ask.named and seat_id not in ask.named for ask in thread.pending):
        return None
    return Proviso.none if row.from_operator and seat_id in row.to else Proviso.unclaimed


def has_more_to_say(thread: Thread, seat_id: str) -> bool:
    """A seat goes on owing a question that it has answered while others have not."""
    return not thread.replied(seat_id) or any(
        seat_id in (ask.named or [seat_id]) and seat_id not in thread.standing.settled_by(ask.id)
        for ask in thread.open_asks
    )
