"""The answers that a seat has now used, or read: a post's `consumes`, an ack's `answers_read`."""

from collections.abc import Collection, Iterable

from agora.protocol.names import parse_seq_reference
from agora_generated import limits
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import debts, log, members, receipts
from agora_server.records.rows import Row


def consume(tx: Tx, seat_id: str, channel: str, given: object) -> list[str]:
    """Records a receipt on each answer meant, and returns the ids that the references name."""
    if not isinstance(given, list) or not 0 < len(given) <= limits.CONSUMES:
        detail = f"`consumes` must list 1 to {limits.CONSUMES} message ids or channel#seq."
        raise Refusal(Code.invalid_consumes, detail)
    named = [_resolve(tx, seat_id, channel, str(reference).strip()) for reference in given]
    for pos in {pos for _, answers in named for pos in answers}:
        receipts.record(tx, seat_id, log.at(tx, pos))
    return list(dict.fromkeys(row.id for row, _ in named))


def note_read(tx: Tx, seat_id: str, channels: Collection[str], ids: Iterable[str]) -> None:
    """Records a receipt on those that are unread answers to the seat, in these channels."""
    for message_id in ids:
        row = log.find(tx, message_id)
        if row and row.channel in channels and row.pos in debts.unread_answers(tx, seat_id, row):
            receipts.record(tx, seat_id, row)


def _resolve(tx: Tx, seat_id: str, here: str, reference: str) -> tuple[Row, list[int]]:
    place = parse_seq_reference(reference, here)
    row = log.find_by_seq(tx, *place) if place else log.find(tx, reference)
    if row and members.is_member(tx, row.channel, seat_id):
        answers = debts.unread_answers(tx, seat_id, row)
        if answers or (row.is_question and row.sender == seat_id) or _is_read(tx, seat_id, row):
            return row, answers
    # The same words whether or not it exists, so that private channels cannot be probed.
    raise Refusal(
        Code.invalid_consumes,
        f"{reference[:100]!r} is not an answer to you, nor a question of yours. "
        "Name the reply itself, by its id or as channel#seq.",
    )


def _is_read(tx: Tx, seat_id: str, reply: Row) -> bool:
    """An answer is read before it is used, and so has left `to_consume` by then."""
    is_to_the_seat = reply.parent_sender == seat_id != reply.sender
    return is_to_the_seat and bool(receipts.held(tx, seat_id, [reply.pos]))
