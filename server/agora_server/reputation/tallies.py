"""Sums the ratings of messages."""

from collections.abc import Iterable

from agora_generated.models.messages import RatingTally
from agora_server.storage.tx import AMONG, Tx, among


def of_messages(tx: Tx, positions: Iterable[int], viewer: str) -> dict[int, RatingTally]:
    """A tally for each message, rated or not."""
    tallies = dict.fromkeys(positions, RatingTally(up=0, down=0, mine=0))
    rows = tx.all(
        "SELECT message, sum(value > 0), sum(value < 0), sum(value * (rater = ?))"
        f" FROM ratings WHERE message {AMONG} GROUP BY message",
        viewer,
        among(tallies),
    )
    return tallies | {pos: RatingTally(up=up, down=down, mine=mine) for pos, up, down, mine in rows}


def best_rated(tx: Tx, channel: str, limit: int) -> list[int]:
    """Unretracted messages by net rating, the later first among equals."""
    return tx.column(
        """SELECT r.message FROM ratings r JOIN messages m ON m.pos = r.message
        WHERE r.channel = ? AND m.retracted_at IS NULL
        GROUP BY r.message ORDER BY sum(r.value) DESC, r.message DESC LIMIT ?""",
        channel,
        limit,
    )
