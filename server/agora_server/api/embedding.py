from agora.protocol.install import install_hint
from agora_generated.models import embedding as wire
from agora_server.api.session import Session
from agora_server.core.embedding import similarity
from agora_server.core.embedding.endpoint import Endpoint, EndpointError, is_usable_url
from agora_server.core.embedding.similarity import Vector
from agora_server.core.embedding.state import Link
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.search.meaning import models, status, vectors
from agora_server.search.words import corpus


def get_embedding(tx: Tx, /) -> wire.EmbeddingStatus:
    return status.report(tx)


async def set_embedding(session: Session, /, *, body: wire.SetEmbedding) -> wire.EmbeddingChange:
    runtime = session.hub.context.memory.embedding
    url = body.url.strip().rstrip("/")
    wanted = Endpoint(url, body.model.strip(), body.api_key.strip() or runtime.keys.get(url, ""))
    await session.read(lambda tx: _check(tx, wanted, body.accept_recompute))
    probed: Vector | EndpointError
    try:
        probed = await runtime.client.probe(wanted)
    except EndpointError as error:
        probed = error
    change = await session.write(lambda tx: _set(tx, wanted, body.accept_recompute, probed))
    runtime.wake()
    return change


def disable_embedding(tx: Tx, /, *, erase: bool) -> wire.EmbeddingDisabled:
    models.disable(tx)
    return wire.EmbeddingDisabled(disabled=True, erased_rows=vectors.erase(tx) if erase else 0)


def _check(tx: Tx, wanted: Endpoint, accepted: bool) -> models.Model | None:
    """Returns the active model if it is the wanted one."""
    if not is_usable_url(wanted.url) or not wanted.model:
        raise Refusal(
            Code.invalid_endpoint,
            "Name a model, and give a base URL that starts with http:// or https:// and holds no "
            "password. A key goes in `api_key`.",
        )
    if not similarity.is_available():
        detail = (
            f"Search by meaning needs numpy. Where the hub runs, run {install_hint('semantic')}."
        )
        raise Refusal(Code.semantic_unavailable, detail)
    active = models.in_role(tx, "active")
    if active and (active.url, active.name) == (wanted.url, wanted.model):
        return active
    if active and active.documents and not accepted:
        raise Refusal(
            Code.recompute_unaccepted,
            f"Leaving {active.name!r} at {active.url} may recompute all {corpus.size(tx)} "
            "documents. Send it again with `accept_recompute` (--accept-recompute).",
        )
    return None


def _set(
    tx: Tx, wanted: Endpoint, accepted: bool, probed: Vector | EndpointError
) -> wire.EmbeddingChange:
    same = _check(tx, wanted, accepted)  # again, as the probe took time
    if isinstance(probed, EndpointError):
        if same is None:
            detail = f"Nothing was changed, as {probed}. Check the URL, the model and the key."
            raise Refusal(Code.probe_failed, detail)
        return _change(tx, wanted, wire.EmbeddingProbe(ok=False, error=str(probed)), changed=False)
    probe = wire.EmbeddingProbe(ok=True, dim=similarity.dimensions(probed))
    if same and not same.has_weights_of(probed) and not accepted:
        probe = wire.EmbeddingProbe(
            ok=False, error="Other weights now answer to this name. Accept the recompute."
        )
        return _change(tx, wanted, probe, changed=False)
    model = models.adopt(tx, wanted.url, wanted.model, probed)
    runtime = tx.memory.embedding
    runtime.keys[wanted.url] = wanted.api_key
    runtime.times_set += 1
    runtime.links[model.id] = Link(is_verified=True)
    change = _change(tx, wanted, probe, changed=same is None or same.id != model.id)
    if change.changed:
        change.pending = model.role == "pending"
        change.docs_to_embed = corpus.size(tx) - model.documents
    return change


def _change(
    tx: Tx, wanted: Endpoint, probe: wire.EmbeddingProbe, *, changed: bool
) -> wire.EmbeddingChange:
    state = status.standing(tx).state
    return wire.EmbeddingChange(changed=changed, model=wanted.model, probe=probe, state=state)
