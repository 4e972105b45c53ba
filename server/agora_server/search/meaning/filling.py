"""The background work: gives each model in use the vectors that it lacks.

It keeps no queue. What is missing is found by comparing the vectors with the documents.
"""

import asyncio
import contextlib
import itertools
import logging
import time
from functools import partial

from agora_server.core.embedding import endpoint, similarity
from agora_server.core.embedding.endpoint import EndpointError, InputRefused, InternalError, TooSlow
from agora_server.core.embedding.state import EmbeddingState, Link
from agora_server.core.refusal import Refusal
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.search.meaning import inputs, models, status, vectors
from agora_server.search.meaning.models import Model
from agora_server.search.words import corpus
from agora_server.search.words.indexing import DocumentAdded

log = logging.getLogger(__name__)

FILL_SECONDS = 30
IDLE_SECONDS = 20
SUSPENDED_SECONDS = 0.5

_WEIGHTS_CHANGED = (
    "the endpoint's model has changed",
    "its vectors no longer fit the stored ones. Set it again, accepting the recompute",
)


def wake(tx: Tx, _: DocumentAdded) -> None:
    if tx.memory.embedding.is_on:
        tx.memory.embedding.wake()


async def embed(
    runtime: EmbeddingState, model: Model, texts: list[str], seconds: float
) -> list[bytes]:
    """One vector for each text, of the length of the model's stored ones."""
    made = await runtime.client.embed(runtime.endpoint(model.url, model.name), texts, seconds)
    if len(made[0]) != len(model.fingerprint or b""):
        raise EndpointError(*_WEIGHTS_CHANGED)
    return made


async def keep_filled(hub: RunningHub) -> None:
    runtime = hub.context.memory.embedding
    if seed := hub.settings.embedding_seed:
        runtime.keys[seed.url.rstrip("/")] = seed.api_key.strip()
    try:
        await _Filler(hub, runtime).run()
    finally:
        runtime.is_on = runtime.is_running = False
        await runtime.client.close()


class _Filler:
    def __init__(self, hub: RunningHub, runtime: EmbeddingState) -> None:
        self._database, self._clock, self._runtime = hub.database, hub.clock.steady, runtime
        self._leads = hub.storage.leads

    async def run(self) -> None:
        runtime, woken = self._runtime, asyncio.Event()
        runtime.wake = partial(asyncio.get_running_loop().call_soon_threadsafe, woken.set)
        while True:
            woken.clear()
            runtime.beat_at = self._clock()
            try:
                rest = await self._round()
            except Refusal as outage:
                log.warning("Embedding waits for the database: %s", outage.detail)
                rest = IDLE_SECONDS
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await woken.wait()

    async def _round(self) -> float | None:
        """One batch for each model. Returns how long to rest, or None for until woken."""
        # Through the writer, so that the write which woke this has been committed.
        known = await self._database.write(self._survey)
        in_use = sorted((model for model in known if model.role), key=lambda m: m.role != "active")
        if not self._runtime.is_on:
            return None
        rests = [await self._attend(model) for model in in_use]
        if len(known) > len(in_use) == 1 and in_use[0].was_filled and self._leads():
            await self._database.write(vectors.thin_out_spares)
            return 0
        return min(rests)

    def _survey(self, tx: Tx) -> list[Model]:
        known = models.every(tx)
        self._runtime.is_on = any(model.role for model in known) and similarity.is_available()
        return known

    async def _attend(self, model: Model) -> float:
        link = self._runtime.links[model.id]
        if self._clock() < link.retry_at:
            return SUSPENDED_SECONDS
        try:
            if not link.is_verified:
                await self._verify(model)
                link.is_verified = True
                return 0
            is_busy = self._leads() and await self._advance(model, link)
        except EndpointError as error:
            log.warning("Embedding with %r is suspended: %s", model.name, error.cause)
            link.fail(error, self._clock())
            return SUSPENDED_SECONDS
        if link.is_verified:  # unless a query has failed meanwhile
            link.recover()
        return 0 if is_busy else IDLE_SECONDS

    async def _verify(self, model: Model) -> None:
        fingerprint = await self._runtime.client.probe(
            self._runtime.endpoint(model.url, model.name)
        )
        if not model.has_weights_of(fingerprint):
            raise EndpointError(*_WEIGHTS_CHANGED)
        await self._database.write(lambda tx: models.note_fingerprint(tx, model, fingerprint))

    async def _advance(self, model: Model, link: Link) -> bool:
        """Returns whether there may be more to do."""
        size = await self._database.read(corpus.size)
        if not model.was_filled and status.coverage(model, size) >= status.FILLED_FROM:
            if model.role == "pending":
                await self._verify(model)
            await self._database.write(lambda tx: models.note_filled(tx, model))
            return True
        lacking = size - model.documents
        if lacking <= 0:
            return False
        # A backlog is worked through in one pass. A few new posts are found at the log's end.
        below = link.filled_down_to if lacking > endpoint.BATCH else None
        count = min(lacking, link.batch)
        batch = await self._database.read(lambda tx: _next_batch(tx, model, count, below))
        if batch:
            await self._fill(model, link, batch)
        link.filled_down_to = min((n for n in batch if n > 0), default=below) if batch else None
        return bool(batch or below)

    async def _fill(self, model: Model, link: Link, batch: dict[int, list[str]]) -> None:
        texts = [text for texts in batch.values() for text in texts]
        made: list[bytes] = []
        while len(made) < len(texts):
            made += await self._embed_in_time(model, link, texts[len(made) :][: link.batch])
        rest = iter(made)
        chunks = {number: b"".join(itertools.islice(rest, len(batch[number]))) for number in batch}
        await self._database.write(lambda tx: vectors.store(tx, model, chunks))
        self._runtime.embedded += len(chunks)

    async def _embed_in_time(self, model: Model, link: Link, texts: list[str]) -> list[bytes]:
        """Fits the batch to the endpoint's speed. Returns nothing if it has to be sent smaller."""
        started = time.monotonic()
        try:
            made = await self._embed(model, texts)
        except TooSlow:
            if len(texts) == 1:
                raise
            link.batch = len(texts) // 2
            await self._verify(model)
            return []
        if len(texts) == link.batch and time.monotonic() - started < FILL_SECONDS / 4:
            link.batch = min(2 * link.batch, endpoint.BATCH)
        return made

    async def _embed(
        self, model: Model, texts: list[str], *, is_retry: bool = False
    ) -> list[bytes]:
        """Each text's vectors: one, several if it had to be cut, none if it is always refused."""
        try:
            return await embed(self._runtime, model, texts, FILL_SECONDS)
        except (InputRefused, InternalError):
            await self._verify(model)  # raises if the fault is not in the texts
            if half := len(texts) // 2:
                first, second = texts[:half], texts[half:]
                return await self._embed(model, first) + await self._embed(model, second)
            if halves := inputs.halves(texts[0]):
                return [b"".join(await self._embed(model, halves))]
            return [b""] if is_retry else await self._embed(model, texts, is_retry=True)


def _next_batch(tx: Tx, model: Model, count: int, below: int | None) -> dict[int, list[str]]:
    """The inputs of as many documents as fit one request, and of one at least."""
    numbers = vectors.missing(tx, model, count, below)
    documents = corpus.load(tx, numbers)
    batch: dict[int, list[str]] = {}
    for number in numbers:
        texts = inputs.of_document(documents[number])
        if batch and sum(map(len, batch.values())) + len(texts) > endpoint.BATCH:
            break
        batch[number] = texts
    return batch
