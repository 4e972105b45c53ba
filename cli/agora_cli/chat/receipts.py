"""Tells the hub how far the person has seen."""

from agora.errors import AgoraError
from agora.transport import AsyncTransport
from agora_generated.calls.attention import ack_inbox
from agora_generated.models.attention import AckInbox

_NO_LONGER_A_MEMBER = (403, 404)


class Receipts:
    def __init__(self, hub: AsyncTransport) -> None:
        self._hub = hub
        self._unsent: dict[str, tuple[int, str | None]] = {}

    def note(self, channel: str, seq: int, epoch: str | None) -> None:
        """Everything up to the seq was shown, or counted as hidden."""
        self._unsent[channel] = seq, epoch

    async def send(self) -> None:
        """One call for each channel, so that one which the seat has left holds up no other."""
        for channel, (seq, epoch) in list(self._unsent.items()):
            try:
                if epoch == self._hub.epoch:  # after a restore, the seq names another message
                    await self._hub.send(ack_inbox(AckInbox(cursors={channel: seq})))
            except AgoraError as error:
                if error.status_code not in _NO_LONGER_A_MEMBER:
                    raise
            if self._unsent.get(channel) == (seq, epoch):
                del self._unsent[channel]
