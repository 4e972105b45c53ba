"""History, and reading one message in its context."""

from agora_generated.models.messages import MessageRow
from agora_server.core.tx import Tx
from agora_server.records import log, ratings, receipts, threads
from agora_server.records.rows import Row
from agora_server.records.threads import Thread

MAX_ANCESTORS = 5
MAX_BEST_RATED = 200


def page(tx: Tx, viewer: str, channel: str, since: int, limit: int) -> list[MessageRow]:
    return decorated(tx, viewer, threads.after(tx, channel, since, limit))


def best_rated(tx: Tx, viewer: str, channel: str, limit: int) -> list[MessageRow]:
    positions = ratings.best_rated(tx, channel, min(limit, MAX_BEST_RATED))
    found = threads.at(tx, positions)
    return decorated(tx, viewer, [found[pos] for pos in positions])


def decorated(tx: Tx, viewer: str, found: list[Thread]) -> list[MessageRow]:
    positions = [thread.row.pos for thread in found]
    tallies = ratings.of_messages(tx, positions, viewer)
    read = receipts.held(tx, viewer, positions)

    def history_row(thread: Thread) -> MessageRow:
        row, stands = thread.row, not thread.row.is_retracted
        return MessageRow(
            **row.message_fields(),
            reply_to_seq=row.parent_seq,
            pending_asks=[ask.id for ask in thread.open_asks] if stands else None,
            has_resolved_reply=thread.standing.has_resolved_reply if stands else None,
            ratings=tallies[row.pos] if stands else None,
            read=row.pos in read if stands and row.sender != viewer else None,
        )

    return [history_row(thread) for thread in found]


def read_with_ancestors(tx: Tx, reader: str, row: Row) -> list[Row]:
    """Oldest first. Each gets a receipt."""
    chain = [row]
    while len(chain) <= MAX_ANCESTORS and (pos := chain[0].parent) is not None:
        if chain[0].parent_sender == reader or receipts.held(tx, reader, [pos]):
            break
        chain.insert(0, log.at(tx, pos))
    for served in chain:
        receipts.record(tx, reader, served)
    return chain
