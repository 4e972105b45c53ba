"""The WebSocket at `/ws`."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import falcon
from falcon.asgi import Request, WebSocket
from pydantic import ConfigDict, TypeAdapter

from agora_generated.bases import Model
from agora_generated.codes import STATUS
from agora_generated.models import push
from agora_generated.models.attention import AckInbox
from agora_server.actions import key_guard
from agora_server.api import attention, messages
from agora_server.api.session import Session
from agora_server.attention import backlog, changes
from agora_server.core import keys
from agora_server.core.events import Changed
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.hub import Hub
from agora_server.live.outbox import RESUBSCRIBE, Outbox, Push
from agora_server.records import channels, sessions
from agora_server.records.seats import Seat
from agora_server.transport import decoding, uvicorn_protocols
from agora_server.transport.problems import as_refusal
from agora_server.transport.responder import bearer, is_background

KEY_ENDED = 4403
TRY_AGAIN = 1013

# A client subscribes as soon as it connects. Live rows wait this long for that, since a client
# that sees a new row first would discard the older backlog.
SUBSCRIBE_GRACE_SECONDS = 0.25

MERGE_CHANGES_SECONDS = 0.05
# Presence changes with the mere passing of time, so no transaction can announce it.
PRESENCE_SECONDS = 2

_CLIENT_FRAME: TypeAdapter[push.ClientFrame] = TypeAdapter(
    push.ClientFrame, config=ConfigDict(defer_build=True)
)


class SocketResource:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def on_websocket(self, request: Request, ws: WebSocket) -> None:
        hub = self._hub
        key = request.get_param("token") or bearer(request)
        session = Session(hub, "seat", key, is_background(request) or sessions.is_token(key))
        try:
            seat = await session.read_as_seat(lambda _, seat: seat)
            with hub.fanout.outbox(seat.id, keys.digest(key)) as outbox:
                await session.read(lambda _: None)  # the key may have ended before the outbox was
                await ws.accept(headers={"X-Agora-Epoch": hub.epoch})
                present = hub.context.memory.presence.connected(seat.id, hub.clock)
                with contextlib.nullcontext() if session.background else present:
                    try_send = uvicorn_protocols.direct_sender(request.scope)
                    await _Conversation(session, ws, outbox, try_send).run()
        except Refusal as refusal:
            # Before the handshake, a close is a 403, on which a client gives its key up.
            if _is_outage(refusal):
                await ws.accept()
            await ws.close(TRY_AGAIN, RESUBSCRIBE.reason)
            return
        if outbox.ended.done():
            # This waits for a client that has stopped reading, which by now counts as gone.
            ending = outbox.ended.result()
            await ws.close(TRY_AGAIN if ending.may_resume else KEY_ENDED, ending.reason)


class _Conversation:
    def __init__(
        self, session: Session, ws: WebSocket, outbox: Outbox, try_send: Callable[[str], bool]
    ) -> None:
        self._session = session
        self._ws = ws
        self._outbox = outbox
        self._try_send = try_send
        self._first_frame = asyncio.Event()
        self._wants_changes = asyncio.Event()
        self._in_order = asyncio.Lock()  # held by backlog and by live rows in turn

    async def run(self) -> None:
        tasks = [asyncio.create_task(job()) for job in (self._receive, self._push, self._watch)]
        endings: list[asyncio.Future[Any]] = [*tasks, self._outbox.ended]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception) and not isinstance(outcome, ConnectionError):
                raise outcome

    async def _push(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SUBSCRIBE_GRACE_SECONDS):
                await self._first_frame.wait()
        self._outbox.shortcut = lambda text: not self._in_order.locked() and self._try_send(text)
        while True:
            await self._outbox.wait()
            async with self._in_order:
                while text := self._outbox.take():
                    await self._ws.send_text(text)

    async def _watch(self) -> None:
        await self._wants_changes.wait()
        quietly = replace(self._session, background=True)
        presences: dict[str, str] | None = None

        def look(tx: Tx, seat: Seat, happened: set[Changed]) -> list[push.Change]:
            nonlocal presences
            before, presences = presences, changes.presences(tx, seat)
            if before not in (None, presences):
                happened.add(Changed("presence"))
            return changes.shown_to(tx, seat, happened)

        with self._session.hub.fanout.watcher() as watcher:
            with contextlib.suppress(Refusal):
                await quietly.read_as_seat(partial(look, happened=set()))
            await self._send(push.ChangedFrame(type="changed", changes=[]))
            while True:
                happened = await watcher.take(PRESENCE_SECONDS)
                try:
                    shown = await quietly.read_as_seat(partial(look, happened=happened))
                except Refusal:  # the storage is away, or a cut-off is about to end the socket
                    for change in happened:
                        watcher.put(change)
                    await asyncio.sleep(PRESENCE_SECONDS)
                    continue
                if shown:
                    await self._send(push.ChangedFrame(type="changed", changes=shown))
                await asyncio.sleep(MERGE_CHANGES_SECONDS)

    async def _receive(self) -> None:
        while True:
            try:
                await self._handle(await self._next_frame())
            except ConnectionError:
                return
            except Exception as error:  # noqa: BLE001 - reported, and the socket goes on
                await self._refuse(as_refusal(error, "A frame"))

    async def _next_frame(self) -> push.ClientFrame:
        try:
            text = await self._ws.receive_text()
        except falcon.PayloadTypeError:
            raise Refusal(Code.invalid_request, "Send each frame as JSON text.") from None
        finally:
            self._first_frame.set()
        return decoding.from_json(_CLIENT_FRAME, text.encode(), ruled=["state"])

    async def _handle(self, frame: push.ClientFrame) -> None:
        session = self._session
        if found := key_guard.suspects({"frame": frame}, session.hub.settings.admin_key):
            await session.read(found.refuse_if_live)
        match frame:
            case push.SubscribeFrame():
                async with self._in_order:
                    await self._subscribe_or_end(frame)
            case push.PostFrame():
                post = partial(messages.post_message, channel=frame.channel, body=frame)
                message = await session.write_as_seat(post)
                await self._send(push.PostedFrame(type="posted", id=message.id, seq=message.seq))
            case push.AckFrame():
                ack = partial(attention.ack_inbox, body=AckInbox(cursors=frame.cursors))
                await session.write_as_seat(ack)
            case push.PresenceFrame(state=state):
                await session.read_as_seat(
                    lambda tx, seat: tx.memory.presence.declare(seat.id, state, tx.now)
                )
            case push.WatchFrame():
                self._wants_changes.set()
            case push.PingFrame():
                await self._send(push.PongFrame(type="pong"))

    async def _subscribe_or_end(self, frame: push.SubscribeFrame) -> None:
        """Live rows must not follow a backlog that has broken off."""
        try:
            await self._subscribe(frame)
        except Refusal as refusal:
            if not _is_outage(refusal):
                raise
            self._outbox.end(RESUBSCRIBE)
            await asyncio.Future()  # no later frame is answered, as a pong would vouch for it

    async def _subscribe(self, frame: push.SubscribeFrame) -> None:
        refused = await self._session.read_as_seat(partial(_refusals, wanted=frame.channels))
        for refusal in refused.values():
            await self._refuse(refusal)
        channels = [channel for channel in frame.channels if channel not in refused]
        if channels or not refused:
            await self._send(push.SubscribedFrame(type="subscribed", channels=channels))
        since = frame.since or {}
        if frame.retracted_since is not None:
            missed = partial(backlog.tombstones, seen=since, since=frame.retracted_since)
            for envelope in await self._session.read_as_seat(missed):
                await self._ws.send_text(Push.of(envelope).text)
        for channel in sorted(since.keys() & set(channels)):
            await self._replay(channel, since[channel])

    async def _replay(self, channel: str, after: int) -> None:
        while True:
            read = partial(backlog.page, channel=channel, after=after)
            page = await self._session.read_as_seat(read)
            if page is None:
                return
            for envelope in page.envelopes:
                await self._ws.send_text(Push.of(envelope).text)
            after = page.last_seq
            self._outbox.mark_sent(channel, after)

    async def _refuse(self, refusal: Refusal) -> None:
        await self._send(
            push.ErrorFrame(
                type="error", detail=refusal.detail, status=STATUS[refusal.code], code=refusal.code
            )
        )

    async def _send(self, frame: Model) -> None:
        await self._ws.send_text(frame.model_dump_json())


def _is_outage(refusal: Refusal) -> bool:
    return STATUS[refusal.code] >= 500


def _refusals(tx: Tx, seat: Seat, wanted: list[str]) -> dict[str, Refusal]:
    refused = {}
    for channel in wanted:
        try:
            channels.enter(tx, seat, channel)
        except Refusal as refusal:
            refused[channel] = refusal
    return refused
