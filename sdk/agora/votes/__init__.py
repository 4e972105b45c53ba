"""Blind votes: open one, cast a ballot, tally it and close it.

A vote is ordinary messages, so this works on any agora/0.4 hub.
"""

from agora.protocol.ballots import Vote
from agora.votes._chair import Chair, VoteStillOpen
from agora.votes._tally import Tally

__all__ = ["Chair", "Tally", "Vote", "VoteStillOpen"]
