"""The live frames that wait for one socket."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from agora_generated import limits
from agora_generated.models.attention import Envelope
from agora_generated.models.push import EnvelopeFrame


@dataclass(frozen=True, slots=True)
class Push:
    """An envelope frame, rendered once for all the sockets that get it."""

    channel: str
    seq: int
    message_id: str
    is_tombstone: bool
    text: str

    @classmethod
    def of(cls, envelope: Envelope) -> "Push":
        text = EnvelopeFrame(type="envelope", envelope=envelope).model_dump_json()
        return cls(envelope.channel, envelope.seq, envelope.id, envelope.retracted, text)


@dataclass(frozen=True)
class Ending:
    reason: str
    may_resume: bool


RESUBSCRIBE = Ending("resubscribe", may_resume=True)


class Outbox:
    """It never skips a row: when it is full, it ends, and the client resumes from its cursors."""

    def __init__(self, key_hash: str = "") -> None:
        self.key_hash = key_hash
        self.ended: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self.shortcut: Callable[[str], bool] = lambda _: False
        """Sends a frame with no wait, if it can. It is tried when none is queued before it."""
        self._queue: OrderedDict[str, Push] = OrderedDict()  # by message id
        self._size = 0
        self._filled = asyncio.Event()
        self._highest_sent: dict[str, int] = {}

    def put(self, push: Push) -> None:
        if self.ended.done() or self._is_repeat(push):
            return
        if not self._queue and self.shortcut(push.text):
            self._note_sent(push)
            return
        # A message retracted while it waits goes out as its tombstone, in its own place.
        if retracted := self._queue.get(push.message_id):
            self._size -= len(retracted.text)
        self._queue[push.message_id] = push
        self._size += len(push.text)
        self._filled.set()
        if self._size > limits.SOCKET_QUEUE_BYTES:
            self.end(Ending("too-slow", may_resume=True))

    def end(self, ending: Ending) -> None:
        self._keep([])
        if not self.ended.done():
            self.ended.set_result(ending)

    def drop_channel(self, channel: str) -> None:
        self._keep([push for push in self._queue.values() if push.channel != channel])

    def mark_sent(self, channel: str, seq: int) -> None:
        """Backlog has covered the channel up to here, so live rows need not repeat it."""
        self._highest_sent[channel] = max(seq, self._highest_sent.get(channel, 0))

    async def wait(self) -> None:
        await self._filled.wait()

    def take(self) -> str | None:
        """The next frame to send, if there is one."""
        while self._queue:
            _, push = self._queue.popitem(last=False)
            self._size -= len(push.text)
            if not self._is_repeat(push):
                self._note_sent(push)
                return push.text
        self._filled.clear()
        return None

    def _is_repeat(self, push: Push) -> bool:
        return not push.is_tombstone and push.seq <= self._highest_sent.get(push.channel, 0)

    def _note_sent(self, push: Push) -> None:
        if not push.is_tombstone:
            self._highest_sent[push.channel] = push.seq

    def _keep(self, pushes: list[Push]) -> None:
        self._queue = OrderedDict((push.message_id, push) for push in pushes)
        self._size = sum(len(push.text) for push in pushes)
