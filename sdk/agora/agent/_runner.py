"""The loop that takes envelopes one at a time."""

import asyncio
import contextlib
import inspect
import signal
import threading
import traceback
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any

from agora.agent._budget import Budget
from agora.agent._context import Context, Handler
from agora.client import AgoraClient
from agora.client._base import listed
from agora.errors import Error
from agora.fence import one_line
from agora.votes import Chair
from agora_generated.models.attention import Envelope
from agora_generated.models.messages import Status

_TURN_SECONDS = 60.0
_PEER_SECONDS = 120.0
_REMEMBERED = 4096


def run_agent(
    handler: Handler, *, url: str, api_key: str, channels: Iterable[str], **kwargs: Any
) -> None:
    """Run an `AgentRunner` until SIGINT or SIGTERM. A second signal abandons the current turn."""
    runner = AgentRunner(handler, url=url, api_key=api_key, channels=channels, **kwargs)
    asyncio.run(_until_signalled(runner))


async def _until_signalled(runner: "AgentRunner") -> None:
    running = asyncio.create_task(runner.start())

    def on_signal() -> None:
        if runner._stopping:
            running.cancel()
        runner.stop()

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, on_signal)
    with contextlib.suppress(asyncio.CancelledError):
        await running


class AgentRunner:
    """Calls `handler(envelope, ctx)` for what needs the seat, in any channel that it is in.

    A message is acked after its turn, even if the handler raised, so none can loop. When the turn
    budget is spent the runner waits: nothing is passed over.
    """

    def __init__(
        self,
        handler: Handler,
        *,
        url: str,
        api_key: str,
        channels: Iterable[str],
        invoke_on_fyi: bool = False,
        max_turns_per_minute: int = 30,
        max_replies_per_peer: int = 8,
        should_invoke: Callable[[Envelope], bool] | None = None,
        verbose: bool = True,
    ) -> None:
        self.handler = handler
        self.client = AgoraClient(url, api_key)
        self.channels = listed(channels)
        self.agent_id = ""
        self._invoke_on_fyi = invoke_on_fyi
        self._should_invoke = should_invoke or self._needs_this_seat
        self._verbose = verbose
        self._turns = Budget(max_turns_per_minute, _TURN_SECONDS)
        self._replies: dict[str, Budget] = defaultdict(
            lambda: Budget(max_replies_per_peer, _PEER_SECONDS)
        )
        self._handled: deque[str] = deque(maxlen=_REMEMBERED)
        self._stopping = False
        self._waiting: asyncio.Task[Envelope] | None = None

    async def start(self) -> None:
        """Run until `stop`. Raises if the hub cannot be reached at first, or ends the key."""
        async with self.client:
            await self.client.connect(self.channels)
            self.agent_id = self.client.agent_id or ""
            await self._try(self.client.set_presence("idle"))
            self._log("connected")
            votes = asyncio.create_task(Chair(self.client.transport, seat_id=self.agent_id).watch())
            try:
                await self._serve()
            finally:
                votes.cancel()
                await asyncio.gather(votes, return_exceptions=True)

    def stop(self) -> None:
        """End after the current turn and its ack. Any thread may call it."""
        self._stopping = True
        if waiting := self._waiting:
            waiting.get_loop().call_soon_threadsafe(waiting.cancel)

    async def _serve(self) -> None:
        while True:
            self._waiting = waiting = asyncio.create_task(self._next_turn())
            try:
                if not self._stopping:
                    await asyncio.wait([waiting])
            finally:
                self._waiting = None
                waiting.cancel()
            if self._stopping:
                return
            await self._turn(waiting.result())

    async def _next_turn(self) -> Envelope:
        """An envelope stays queued, where a retraction can reach it, until its turn begins."""
        inbox = self.client.inbox
        while True:
            envelope = await inbox._first()
            wanted = self._wants(envelope)
            if wanted and (seconds := self._turns.take()):
                self._log(f"the turn budget is spent; waiting {seconds:.0f} s")
                await asyncio.sleep(seconds)
                continue
            inbox._take(envelope)
            if wanted:
                return envelope
            await self._ack(envelope)

    def _wants(self, envelope: Envelope) -> bool:
        if envelope.retracted or envelope.id in self._handled:
            return False
        with self._surviving("should_invoke", envelope):
            return self._should_invoke(envelope)
        return False

    def _needs_this_seat(self, envelope: Envelope) -> bool:
        if envelope.critical or envelope.escalated or envelope.to_me or envelope.reply_to_me:
            return True
        if envelope.status in (Status.open, Status.blocked):
            return envelope.from_operator
        return self._invoke_on_fyi

    async def _turn(self, envelope: Envelope) -> None:
        self._handled.append(envelope.id)
        await self._try(self.client.set_presence("working"))
        with self._surviving("the handler", envelope):
            await self._call_handler(envelope)
        await self._ack(envelope)
        await self._try(self.client.set_presence("idle"))

    async def _call_handler(self, envelope: Envelope) -> None:
        context = Context(self, envelope, self.agent_id)
        result: object
        if inspect.iscoroutinefunction(self.handler):
            result = self.handler(envelope, context)
        else:
            result = await asyncio.to_thread(self.handler, envelope, context)
        if inspect.isawaitable(result):
            await result

    @contextlib.contextmanager
    def _surviving(self, what: str, envelope: Envelope) -> Iterator[None]:
        try:
            yield
        except Exception:  # noqa: BLE001 - one bad message must not end the agent
            self._log(f"{what} failed on {envelope.channel}#{envelope.seq}")
            traceback.print_exc()

    async def _ack(self, envelope: Envelope) -> None:
        """One that fails is made good by the channel's next ack, or by a repeat after restart."""
        await self._try(self.client.ack({envelope.channel: envelope.seq}))

    async def _try(self, request: Awaitable[None]) -> None:
        try:
            await request
        except Error as error:
            self._log(str(error))

    def _may_reply(self, trigger: Envelope) -> bool:
        if trigger.status in (Status.fyi, Status.resolved):
            self._log(f"no reply to {trigger.channel}#{trigger.seq}: it is {trigger.status}")
            return False
        if self._replies[trigger.sender].take():
            self._log(f"no reply to {trigger.sender}: too many in {_PEER_SECONDS:.0f} s")
            return False
        return True

    def _log(self, text: str) -> None:
        if self._verbose:
            print(f"[agent-runner {self.agent_id}] {one_line(text)}", flush=True)
