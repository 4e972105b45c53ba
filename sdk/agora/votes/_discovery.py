"""Finds the votes that a seat has opened and not yet seen published."""

from agora.protocol.ballots import Vote, read_vote
from agora.protocol.names import is_dm
from agora.transport import AsyncTransport
from agora.votes import _reading
from agora_generated.models.messages import Message

LOOK_BACK_ROWS = _reading.PAGE - 1
"""How far into a channel's past the first look goes. The hub closes an older vote by itself."""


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

    async def catch_up(self, hub: AsyncTransport, seat_id: str) -> None:
        joined = await _reading.joined_channels(hub)
        heads = {room.name: room.last_seq for room in joined if not is_dm(room.name)}
        # A head below the mark means that the hub was restored from a backup.
        self._read_to = {
            name: seq for name, seq in self._read_to.items() if seq <= heads.get(name, -1)
        }
        for name, head in heads.items():
            since = self._read_to.get(name, max(head - LOOK_BACK_ROWS, 0))
            for row in await _reading.rows_after(hub, name, since) if since < head else ():
                self._note(row, seat_id)
                self._read_to[name] = row.seq

    def _note(self, row: Message, seat_id: str) -> None:
        if row.sender == seat_id and (opened := read_vote(row)):
            self.add(opened)
        if (parent := self._votes.get(row.reply_to or "")) and parent.is_result(row):
            self.drop(parent)
