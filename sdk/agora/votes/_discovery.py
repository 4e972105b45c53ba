"""Finds the votes that a seat has opened and not yet seen published."""

from agora.protocol.ballots import Vote, read_vote
from agora.protocol.names import is_dm
from agora.transport import AsyncTransport
from agora.votes import _reading
from agora_generated.calls import messages, search
from agora_generated.models.messages import Message

LOOK_BACK_ROWS = _reading.PAGE - 1
"""How far into a channel's past the first look goes, unless an older vote is still running."""
OLDER_VOTES = 20


class OwnVotes:
    """Only a cache: a new one finds the same votes in the logs. Each row is read once."""

    def __init__(self) -> None:
        self._votes: dict[str, Vote] = {}
        self._read_to: dict[str, int] = {}

    def all(self) -> list[Vote]:
        return list(self._votes.values())

    def add(self, vote: Vote) -> None:
        self._votes[vote.message.id] = vote

    def drop(self, vote: Vote) -> None:
        self._votes.pop(vote.message.id, None)

    async def catch_up(self, hub: AsyncTransport, seat_id: str, now: float) -> None:
        joined = await _reading.joined_channels(hub)
        heads = {room.name: room.last_seq for room in joined if not is_dm(room.name)}
        # A head below the mark means that the hub was restored from a backup.
        self._read_to = {
            name: seq for name, seq in self._read_to.items() if seq <= heads.get(name, -1)
        }
        starts = {
            name: max(head - LOOK_BACK_ROWS, 0)
            for name, head in heads.items()
            if name not in self._read_to
        }
        for root in await _running_before(hub, seat_id, starts, now):
            starts[root.channel] = min(starts[root.channel], root.seq - 1)
        self._read_to |= starts
        for name, head in heads.items():
            since = self._read_to[name]
            for row in await _reading.rows_after(hub, name, since) if since < head else ():
                self._note(row, seat_id)
                self._read_to[name] = row.seq

    def _note(self, row: Message, seat_id: str) -> None:
        if row.sender == seat_id and (opened := read_vote(row)):
            self.add(opened)
        if (parent := self._votes.get(row.reply_to or "")) and parent.is_result(row):
            self.drop(parent)


async def _running_before(
    hub: AsyncTransport, seat_id: str, starts: dict[str, int], now: float
) -> list[Message]:
    """The seat's votes at or before these seqs whose deadlines are still ahead."""
    if not any(starts.values()):
        return []
    report = await hub.send(
        search.search(q="vote", kind="message", sender=seat_id, sort="recent", limit=OLDER_VOTES)
    )
    roots: list[Message] = [
        await hub.send(messages.get_message_by_seq(hit.channel, hit.seq))
        for hit in report.open_threads.hits
        if hit.channel and hit.seq and hit.seq <= starts.get(hit.channel, 0)
    ]
    return [root for root in roots if (vote := read_vote(root)) and (vote.closes_at or 0) > now]
