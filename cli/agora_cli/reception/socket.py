"""Hears the hub's WebSocket, through the SDK's feed, which runs in a thread of its own."""

import asyncio
import contextlib
import os
import queue
import threading
import time
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from agora import config
from agora.errors import AgoraError, Error, HubUnreachable
from agora.protocol.notify import notify_line
from agora.push import Feed
from agora.transport import NO_RETRIES, AsyncTransport
from agora_cli.core.seat_hub import SeatHub
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.reception import state_files

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 5.0
NEW_KEY_SECONDS = 3.0

_Place = dict[str, Any]


class Socket:
    name = "ws"

    def __init__(self, seat: LocalSeat, hub: SeatHub, copy: Path | None = None) -> None:
        self.place_file = seat.file("listen", "cursors")
        self._seat, self._hub, self._copy = seat, hub, copy
        saved = state_files.read_object(self.place_file)
        self.place: _Place | None = saved if self._is_usable(saved) else None
        self._heard: queue.SimpleQueue[tuple[str, _Place] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None
        self._tried, self._ready = threading.Event(), threading.Event()
        self._closed: Future[None] = Future()
        self._append("")

    def wait_until_ready(self, seconds: float) -> bool:
        """However short the time, one attempt is given the chance to end."""
        deadline = time.monotonic() + seconds
        self._start()
        self._tried.wait(LONGEST_RETRY_SECONDS)
        ready = self._ready.wait(min(deadline - time.monotonic(), threading.TIMEOUT_MAX))
        self._raise_error()
        return ready

    def read(self, seconds: float) -> list[str]:
        self._start()
        lines: list[str] = []
        with contextlib.suppress(queue.Empty):
            while heard := self._heard.get(timeout=0 if lines else seconds):
                line, self.place = heard
                lines.append(line)
        self._append("".join(lines))
        if not lines:
            self._raise_error()
        return lines

    def skip_to_end(self) -> None:
        if not self._copy:  # which must get every line
            with contextlib.suppress(Error):
                self.place = self._heads()

    def close(self) -> None:
        self._closed.set_result(None)

    def _is_usable(self, saved: _Place) -> bool:
        cursors = saved.get("cursors")
        whole = isinstance(cursors, dict) and all(type(seq) is int for seq in cursors.values())
        url = config.current_url(str(saved.get("url")), self._seat.id)
        return whole and config.same_hub(url, self._hub.url)

    def _place(self, cursors: dict[str, int], epoch: str | None) -> _Place:
        return {"url": self._hub.url, "epoch": epoch, "cursors": cursors}

    def _heads(self) -> _Place:
        return self._place(self._hub.heads(), self._hub.epoch)

    def _append(self, text: str) -> None:
        if self._copy:
            descriptor = os.open(self._copy, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                file.write(text)

    def _start(self) -> None:
        if self._thread is None:
            name = f"socket-{self._seat.id}"
            self._thread = threading.Thread(target=self._run, name=name, daemon=True)
            self._thread.start()

    def _raise_error(self) -> None:
        """The next read starts afresh."""
        if error := self._error:
            self._error = self._thread = None
            raise error

    def _run(self) -> None:
        try:
            self._keep_trying()
        except Exception as error:  # noqa: BLE001 - raised again in the listener's thread
            self._error = error
            self._heard.put(None)
            self._tried.set()
            self._ready.set()

    def _keep_trying(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._closed.done():
            key = self._hub.key
            try:
                key = self._hub.key = key or config.seat_key(self._hub.follow(), self._seat.id)
                self.place = self.place or self._heads()
                asyncio.run(self._follow(self.place))
            except (HubUnreachable, asyncio.CancelledError):
                pass
            except AgoraError as error:
                if error.status_code < 500 and not self._key_was_rotated(key, error):
                    raise
            self._tried.set()
            time.sleep(pause)
            pause = min(pause * 2, LONGEST_RETRY_SECONDS)

    def _key_was_rotated(self, key: str | None, error: AgoraError) -> bool:
        """The hub closes the socket a moment before `agora rotate-key` stores the new key."""
        if not (self._ready.is_set() and error.status_code in (401, 403)):
            return False
        deadline = time.monotonic() + NEW_KEY_SECONDS
        while not (renewed := self._hub.renew_key(key)) and time.monotonic() < deadline:
            time.sleep(0.1)
        return renewed

    async def _follow(self, start: _Place) -> None:
        async with AsyncTransport(
            self._hub.follow(), self._hub.key, retries=NO_RETRIES
        ) as transport:
            feed = Feed(transport, since=start["cursors"], epoch=start.get("epoch"))
            watcher = asyncio.create_task(self._note_ready(feed))
            following = asyncio.current_task()
            assert following

            def end(_: object = None) -> None:
                if following.cancel():  # and again, as one that meets a connect can get lost
                    following.get_loop().call_later(FIRST_RETRY_SECONDS, end)

            asyncio.wrap_future(self._closed).add_done_callback(end)
            try:
                async for envelope in feed:
                    self._heard.put((notify_line(envelope), self._place(feed.cursors, feed.epoch)))
            finally:
                watcher.cancel()

    async def _note_ready(self, feed: Feed) -> None:
        await feed.connected.wait()
        self._ready.set()
        self._tried.set()
