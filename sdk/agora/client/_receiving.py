"""Push into `inbox`, polling, and acks."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from agora.client._base import Base, listed
from agora.client._handed import Handed
from agora.client.inbox import Inbox
from agora.errors import AgoraError
from agora.transport import AsyncTransport
from agora_generated.calls import attention, service
from agora_generated.models.attention import AckInbox, Envelope

if TYPE_CHECKING:
    from agora.push import Feed

log = logging.getLogger("agora")


class Receiving(Base):
    def __init__(self, transport: AsyncTransport, agent_id: str | None) -> None:
        super().__init__(transport, agent_id)
        self.inbox = Inbox()
        self._handed = Handed()
        self._subscribed: set[str] = set()
        self._since: dict[str, int] = {}
        self._feed: Feed | None = None
        self._reader: asyncio.Task[None] | None = None

    @property
    def cursors(self) -> dict[str, int]:
        """The highest seq seen in each channel."""
        seen = self._feed.cursors if self._feed else dict(self._since)
        return seen | {c: max(seq, seen.get(c, 0)) for c, seq in self._handed.highest.items()}

    async def connect(
        self, channels: Iterable[str] = (), since: Mapping[str, int] | None = None
    ) -> None:
        """Start push. On return, what is unread is in `inbox`, as far as that has room.

        Every channel that the seat is in is delivered, whether `channels` names it or not.
        Where `since` gives a seq, delivery starts after it instead.
        """
        from agora.push import Feed  # programs that only post should not load websockets

        if self._reader and not self._reader.done():
            await self.subscribe(channels, since)
            return
        if self.agent_id is None or self.hub_protocol is None:
            await self.whoami()
        self._subscribed.update(listed(channels))
        self._feed = feed = self._feed or Feed(self.transport)
        await feed._replay(self._since | dict(since or {}))
        self._since = {}
        feed._on_epoch = self._notice_restore
        self.inbox._on_drain = self._handed.add_drained
        self.inbox._fail(None)
        await self._start_reading(feed)
        if feed.connected.is_set():
            for channel in sorted(self._subscribed - feed.cursors.keys()):
                log.warning("%s is not in %r, so gets nothing from it yet", self.agent_id, channel)

    async def subscribe(
        self, channels: Iterable[str], since: Mapping[str, int] | None = None
    ) -> None:
        """Replay channels not named before from their `since`, now or on `connect`."""
        new = set(listed(channels)) - self._subscribed
        self._subscribed |= new
        starts = {channel: seq for channel, seq in (since or {}).items() if channel in new}
        if self._feed and starts:
            await self._feed._replay(starts)
        else:
            self._since |= starts

    async def close(self) -> None:
        """Stop push and close the connections. What waits in `inbox` stays there."""
        await self._stop_reading()
        await self.transport.close()

    async def check_inbox(self, wait: float = 0.0) -> list[Envelope]:
        """Ask the hub what is unread, waiting up to `wait` seconds. It bypasses `inbox`."""
        envelopes = await self.send(attention.check_inbox(wait=wait or None))
        self._notice_restore(self.transport.epoch)
        self._handed.add_polled(envelopes)
        return envelopes

    async def ack(self, cursors: Mapping[str, int]) -> None:
        """Mark everything up to these seqs as seen. Call it after handling, never before."""
        if not isinstance(cursors, Mapping):
            raise TypeError("ack() needs {channel: seq}. To ack it all, use ack_all_delivered().")
        if not cursors:
            return
        if self._handed.epoch and not (self._feed and self._feed.connected.is_set()):
            await self.send(service.check_health())  # with no socket, a restore goes unnoticed
            self._notice_restore(self.transport.epoch)
        safe = self._handed.safe(cursors)
        await self.send(attention.ack_inbox(AckInbox.model_construct(cursors=safe)))
        self._handed.acked(safe)

    async def ack_all_delivered(self) -> None:
        """Ack what `inbox` and `check_inbox` have handed over: for where showing is handling."""
        from agora.push._window import window_end

        cursors = dict(self._handed.drained)
        for channel, seqs in list(self._handed.polled.items()):
            with self._unless_left(channel):
                shown = await window_end(self.transport, channel, seqs) or max(seqs)
                cursors[channel] = max(shown, cursors.get(channel, 0))
        for channel, seq in cursors.items():
            with self._unless_left(channel):
                await self.ack({channel: seq})

    @contextlib.contextmanager
    def _unless_left(self, channel: str) -> Iterator[None]:
        """A channel that the seat has left must not fail every later ack."""
        try:
            yield
        except AgoraError as error:
            if error.status_code not in (403, 404):
                raise
            self._handed.forget(channel)

    async def _start_reading(self, feed: "Feed") -> None:
        full = asyncio.Event()
        self._reader = reader = asyncio.create_task(self._read(feed, full))
        ready = [asyncio.create_task(event.wait()) for event in (feed.connected, full)]
        try:
            await asyncio.wait([reader, *ready], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            await self._stop_reading()
            raise
        finally:
            for waiting in ready:
                waiting.cancel()
        if reader.done() and self.inbox._failure:
            raise self.inbox._failure

    async def _stop_reading(self) -> None:
        if reader := self._reader:
            self._reader = None
            reader.cancel()
            await asyncio.wait([reader])

    async def _read(self, feed: "Feed", full: asyncio.Event) -> None:
        try:
            async with contextlib.aclosing(aiter(feed)) as envelopes:
                async for envelope in envelopes:
                    if envelope.sender != self.agent_id:
                        self.inbox.deliver(envelope)
                    if self.inbox._is_full():
                        full.set()
                        await self.inbox._room()
        except Exception as error:  # noqa: BLE001 - raised again in the program, by the inbox
            self.inbox._fail(error)

    def _notice_restore(self, epoch: str | None) -> None:
        """What is queued may be gone from the hub. The feed offers again whatever is not."""
        if self._handed.enter(epoch) and self._feed:
            self._feed._position.forget(envelope.id for envelope in self.inbox._clear())
