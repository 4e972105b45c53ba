"""The blocking and the async way to take the steps that `BaseTransport` decides on."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cached_property
from typing import Any, Self

import httpx

from agora.transport._attempts import BaseTransport, Outcome
from agora.transport._pages import Reading
from agora_generated.runtime import AnswerT, Call


class Transport(BaseTransport):
    """Blocking, and safe to share between threads. `key` is None for an open operation."""

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(**self._http_options())

    def send(self, call: Call[AnswerT], *, idempotency_key: str | None = None) -> AnswerT:
        """The call's answer, as its generated model. A long list is fetched page by page."""
        answer: AnswerT = self._read(call, idempotency_key).answer()
        return answer

    def send_json(self, call: Call[Any], *, idempotency_key: str | None = None) -> Any:
        """The call's answer as the hub sent it: dicts and lists, not validated."""
        return self._read(call, idempotency_key).json()

    @contextmanager
    def stream(self, call: Call[Any]) -> Iterator[Iterator[bytes]]:
        """The bytes of an answer that may not fit in memory."""
        response = self._exchange(call, None, streamed=True)
        try:
            yield response.iter_bytes()
        except httpx.RequestError as error:
            raise self._unreachable(error) from error
        finally:
            response.close()

    def close(self) -> None:
        if http := vars(self).pop("_http", None):
            http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, call: Call[Any], idempotency_key: str | None) -> Reading:
        reading = Reading(call)
        while reading.due:
            reading.add(self._exchange(reading.due, idempotency_key))
        return reading

    def _exchange(
        self, call: Call[Any], idempotency_key: str | None, *, streamed: bool = False
    ) -> httpx.Response:
        steps = self._steps(call, idempotency_key)
        step = next(steps)
        try:
            while True:
                if isinstance(step, httpx.Request):
                    step = steps.send(self._attempt(step, streamed))
                else:
                    time.sleep(step)
                    step = next(steps)
        except StopIteration as done:
            response: httpx.Response = done.value
            return response

    def _attempt(self, request: httpx.Request, streamed: bool) -> Outcome:
        try:
            response = self._http.send(request, stream=streamed)
            if not response.is_success:
                response.read()
        except httpx.RequestError as error:
            return error
        return response


class AsyncTransport(BaseTransport):
    """`Transport` for asyncio. Use it within one event loop."""

    @cached_property
    def _http(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(**self._http_options())

    async def send(self, call: Call[AnswerT], *, idempotency_key: str | None = None) -> AnswerT:
        """The call's answer, as its generated model. A long list is fetched page by page."""
        answer: AnswerT = (await self._read(call, idempotency_key)).answer()
        return answer

    async def send_json(self, call: Call[Any], *, idempotency_key: str | None = None) -> Any:
        """The call's answer as the hub sent it: dicts and lists, not validated."""
        return (await self._read(call, idempotency_key)).json()

    @asynccontextmanager
    async def stream(self, call: Call[Any]) -> AsyncIterator[AsyncIterator[bytes]]:
        """The bytes of an answer that may not fit in memory."""
        response = await self._exchange(call, None, streamed=True)
        try:
            yield response.aiter_bytes()
        except httpx.RequestError as error:
            raise self._unreachable(error) from error
        finally:
            await response.aclose()

    async def close(self) -> None:
        if http := vars(self).pop("_http", None):
            await http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _read(self, call: Call[Any], idempotency_key: str | None) -> Reading:
        reading = Reading(call)
        while reading.due:
            reading.add(await self._exchange(reading.due, idempotency_key))
        return reading

    async def _exchange(
        self, call: Call[Any], idempotency_key: str | None, *, streamed: bool = False
    ) -> httpx.Response:
        import asyncio  # the blocking transport's users should not pay for it

        steps = self._steps(call, idempotency_key)
        step = next(steps)
        try:
            while True:
                if isinstance(step, httpx.Request):
                    step = steps.send(await self._attempt(step, streamed))
                else:
                    await asyncio.sleep(step)
                    step = next(steps)
        except StopIteration as done:
            response: httpx.Response = done.value
            return response

    async def _attempt(self, request: httpx.Request, streamed: bool) -> Outcome:
        try:
            response = await self._http.send(request, stream=streamed)
            if not response.is_success:
                await response.aread()
        except httpx.RequestError as error:
            return error
        return response
