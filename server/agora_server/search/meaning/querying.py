"""What meaning adds to one search, or why it adds nothing."""

from dataclasses import dataclass

from agora_server.core.embedding.endpoint import EndpointError, InputRefused
from agora_server.core.embedding.similarity import Vector
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.search.meaning import filling, inputs, status, vectors
from agora_server.search.meaning.models import Model
from agora_server.search.words.query import Query
from agora_server.search.words.scope import Scope
from agora_server.search.words.selecting import Neighbours

QUERY_SECONDS = 2


@dataclass(frozen=True)
class Meaning:
    coverage: float | None
    obstacle: str | None = None
    embedded: tuple[Model, Vector] | None = None

    @property
    def notice(self) -> str | None:
        if self.obstacle is None:
            return None
        return f"Searched by words only: {self.obstacle}. No hit does not prove that there is none."

    def neighbours(self, tx: Tx, scope: Scope) -> Neighbours | None:
        return vectors.nearest(tx, *self.embedded, scope) if self.embedded else None


def plan(tx: Tx, query: Query) -> Meaning | Model:
    """The model to embed the query with, if it is to be embedded."""
    now = status.standing(tx)
    if not query.wants_meaning or (now.model is None and query.mode != "semantic"):
        return Meaning(now.coverage)
    return now.model if now.model and not now.obstacle else Meaning(now.coverage, now.obstacle)


async def embed(hub: RunningHub, model: Model, query: Query) -> Vector | EndpointError:
    runtime = hub.context.memory.embedding
    texts = [inputs.of_query(model.name, query.text)]
    try:
        (vector,) = await filling.embed(runtime, model, texts, QUERY_SECONDS)
    except InputRefused as refusal:
        return refusal  # one seat's odd query suspends nothing for the others
    except EndpointError as error:
        if not (link := runtime.links[model.id]).error:
            link.fail(error, hub.clock.steady())
            runtime.wake()
        return error
    return vector


def using(tx: Tx, model: Model, embedded: Vector | EndpointError) -> Meaning:
    now = status.standing(tx)
    if isinstance(embedded, EndpointError):
        return Meaning(now.coverage, f"the query could not be embedded, as {embedded.cause}")
    if now.model is None or now.model.id != model.id:
        return Meaning(now.coverage, "the embedding model was changed during the search")
    return Meaning(now.coverage, embedded=(model, embedded))
